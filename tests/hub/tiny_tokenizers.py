"""Tiny tokenizers of each kind, as tokenizer.json spells them."""

import json
import struct
from collections.abc import Sequence
from typing import Any

from tokenizers import AddedToken, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

END = "<|endoftext|>"
BYTES = sorted(pre_tokenizers.ByteLevel.alphabet())
BYTE_MERGES = [("t", "h"), ("th", "e"), ("Ġ", "the"), ("Ġ", "c"), ("a", "t"), ("Ġc", "at"), ("æ", "Ŀ")]
# Whether these apply depends on where a class splits words.
SEAM_MERGES = [
    ("Ġ", "Ġ"),
    ("Ċ", "Ċ"),
    ("č", "Ċ"),
    ("1", "2"),
    ("'", "S"),
    ("Ã", "©"),
    ("Ċ", "the"),
    ("Ġ", "<"),
]
WORD_PIECES = [
    "[PAD]",
    "[UNK]",
    "[CLS]",
    "[SEP]",
    "[MASK]",
    "the",
    "cat",
    "##s",
    "cafe",
    "café",
    "Tea",
    "東",
    "##京",
]


def bpe(letters: Sequence[str], merges: list[tuple[str, str]], **options: Any) -> Tokenizer:
    spellings = [*letters, *("".join(pair) for pair in merges)]
    return Tokenizer(models.BPE({spelling: i for i, spelling in enumerate(spellings)}, merges, **options))


def with_byte_steps(tokenizer: Tokenizer) -> Tokenizer:
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.ByteLevel(trim_offsets=False)
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer


def byte_level() -> Tokenizer:
    tokenizer = with_byte_steps(bpe(BYTES, BYTE_MERGES))
    tokenizer.add_special_tokens([END])
    return tokenizer


def byte_level_with_extras() -> Tokenizer:
    tokenizer = byte_level()
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.add_tokens(["naïve"])
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"{END} $A", special_tokens=[(END, tokenizer.token_to_id(END))]
    )
    tokenizer.enable_truncation(3)
    tokenizer.enable_padding(length=40)
    return tokenizer


def byte_level_with_seams() -> Tokenizer:
    """No class splits as this file does, and only the file lets `hot` skip the merges."""
    letters = ["<s>", "<pad>", "</s>", "<unk>", "hot", *BYTES]
    tokenizer = with_byte_steps(bpe(letters, BYTE_MERGES + SEAM_MERGES, ignore_merges=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Punctuation(), pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)]
    )
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.add_special_tokens(
        [
            *letters[:4],
            "<|im_start|>",
            "<|im_end|>",
            AddedToken(END, rstrip=True),
            AddedToken("<mask>", lstrip=True),
        ]
    )
    tokenizer.add_tokens([AddedToken(tag, normalized=False) for tag in ("<think>", "</think>")])
    return tokenizer


def byte_fallback() -> Tokenizer:
    """As older Llama files are: the normalizer adds the first space."""
    letters = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), *"▁theca"]
    merges = [("t", "h"), ("th", "e"), ("▁", "the"), ("▁", "a"), ("▁", "▁")]
    tokenizer = bpe(letters, merges, unk_token="<unk>", byte_fallback=True)
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
    tokenizer.decoder = decoders.Sequence(
        [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", 1, 0)]
    )
    tokenizer.add_special_tokens(["<unk>", "<s>", "</s>"])
    return tokenizer


def metaspace() -> Tokenizer:
    pieces = [("<unk>", 0.0), ("▁the", -1.0), ("the", -2.0), ("▁", -3.0), ("cat", -2.0)]
    tokenizer = Tokenizer(models.Unigram(pieces, unk_id=0))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Metaspace()
    return tokenizer


def character_map() -> bytes:
    """SentencePiece's double-array trie, with one rule: `T` becomes `t`."""
    units = [0] * 512
    units[0] = 256 << 10  # The root's children are at 256 ^ their byte.
    units[256 ^ ord("T")] = ord("T") | 1 << 8 | 1 << 10  # It has a value, at its own index ^ 1.
    units[256 ^ ord("T") ^ 1] = 1 << 31  # The replacement at offset 0.
    return struct.pack("<513I", 4 * len(units), *units) + b"t\0"


def unigram_with_character_map() -> Tokenizer:
    specials = ["<s>", "<pad>", "</s>", "<unk>"]
    pieces = [(piece, -2.0) for piece in ("▁the", "the", "▁", "cat", "▁a", "▁tea", "tea", "hot", "東京")]
    tokenizer = Tokenizer(models.Unigram([(special, 0.0) for special in specials] + pieces, unk_id=3))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Precompiled(character_map()), normalizers.Replace("h", "")]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.add_special_tokens([*specials, AddedToken("<mask>", lstrip=True)])
    return tokenizer


def word_piece() -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece({s: i for i, s in enumerate(WORD_PIECES)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.decoder = decoders.WordPiece()
    tokenizer.add_special_tokens(WORD_PIECES[:5])
    return tokenizer


TOKENIZERS: dict[str, Any] = {
    make.__name__: json.loads(make().to_str())
    for make in (
        byte_level,
        byte_level_with_extras,
        byte_level_with_seams,
        byte_fallback,
        metaspace,
        unigram_with_character_map,
        word_piece,
    )
}
