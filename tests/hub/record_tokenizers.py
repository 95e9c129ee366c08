"""Writes tokenizer_cases.json: tiny tokenizers, and what AutoTokenizer makes of them and of GPT-2's.

Needs transformers 5. Run it from anywhere, with no arguments.
"""

import json
import tempfile
from pathlib import Path

from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors
from transformers import AutoTokenizer

END = "<|endoftext|>"
TEXTS = [
    "the cat",
    " the  cat ",
    "we met\nin 東京",
    "a real Ġ and ▁",
    "Tea 🫖 “hot” 鬱",
    "cafe\u0301\r\nthe\x00cat",
    f"files end in {END} here",
    "<s>the [SEP] cats<pad> naïve",
]


def bpe(letters, merges, **options):
    spellings = [*letters, *("".join(pair) for pair in merges)]
    return Tokenizer(models.BPE({spelling: i for i, spelling in enumerate(spellings)}, merges, **options))


def byte_level():
    merges = [("t", "h"), ("th", "e"), ("Ġ", "the"), ("Ġ", "c"), ("a", "t"), ("Ġc", "at"), ("æ", "Ŀ")]
    tokenizer = bpe(sorted(pre_tokenizers.ByteLevel.alphabet()), merges)
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.ByteLevel(trim_offsets=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens([END])
    return tokenizer


def byte_level_with_extras():
    tokenizer = byte_level()
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.add_tokens(["naïve"])
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"{END} $A", special_tokens=[(END, tokenizer.token_to_id(END))]
    )
    tokenizer.enable_truncation(3)
    tokenizer.enable_padding(length=40)
    return tokenizer


def byte_fallback():
    letters = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), *"▁theca"]
    tokenizer = bpe(letters, [("t", "h"), ("th", "e"), ("▁", "the")], unk_token="<unk>", byte_fallback=True)
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
    tokenizer.decoder = decoders.Sequence(
        [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", 1, 0)]
    )
    tokenizer.add_special_tokens(["<unk>", "<s>", "</s>"])
    return tokenizer


def metaspace():
    pieces = [("<unk>", 0.0), ("▁the", -1.0), ("the", -2.0), ("▁", -3.0), ("cat", -2.0)]
    tokenizer = Tokenizer(models.Unigram(pieces, unk_id=0))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Metaspace()
    return tokenizer


def word_piece():
    spellings = ["[UNK]", "[CLS]", "[SEP]", "the", "cat", "##s"]
    tokenizer = Tokenizer(models.WordPiece({s: i for i, s in enumerate(spellings)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.decoder = decoders.WordPiece()
    tokenizer.add_special_tokens(spellings[:3])
    return tokenizer


TOKENIZERS = {
    make.__name__: json.loads(make().to_str())
    for make in (byte_level, byte_level_with_extras, byte_fallback, metaspace, word_piece)
}
GPT2 = {"config.json": {"model_type": "gpt2"}}
PLAIN = {"tokenizer_class": "PreTrainedTokenizerFast"}
PAD = {"content": "<pad>", "special": True, "lstrip": False, "rstrip": True, "normalized": False}


def config(**settings):
    return {"tokenizer_config.json": settings}


OLDER_MAP = {
    "special_tokens_map.json": {"eos_token": {"content": "<pad>"}, "additional_special_tokens": ["<s>"]}
}
CASES = {
    "gpt2_defaults": ("byte_level", GPT2),
    "gpt2_by_class": ("byte_level", config(tokenizer_class="GPT2TokenizerFast")),
    "gpt2_prefix_space": ("byte_level", GPT2 | config(add_prefix_space=True)),
    "gpt2_add_bos_token": ("byte_level", GPT2 | config(add_bos_token=True)),
    "gpt2_without_bos": ("byte_level", GPT2 | config(bos_token=None)),
    "gpt2_new_specials": ("byte_level", GPT2 | config(pad_token="<pad>", bos_token="<s>")),
    "gpt2_older_map": ("byte_level", GPT2 | config(eos_token=END) | OLDER_MAP),
    "gpt2_newer_list": ("byte_level", GPT2 | config(added_tokens_decoder={"264": PAD}) | OLDER_MAP),
    "gpt2_with_extras": ("byte_level_with_extras", GPT2),
    "plain_with_extras": ("byte_level_with_extras", config(**PLAIN)),
    "plain_beside_gpt2": ("byte_level_with_extras", GPT2 | config(**PLAIN)),
    "byte_fallback": ("byte_fallback", config(**PLAIN, bos_token="<s>", eos_token="</s>")),
    "metaspace": ("metaspace", config(**PLAIN)),
    "word_piece": ("word_piece", config(**PLAIN)),
}


def observe(model):
    tokenizer = AutoTokenizer.from_pretrained(model)
    bare = tokenizer.encode("the", add_special_tokens=False)
    framed = tokenizer.encode("the")
    start = framed.index(bare[0])
    return {
        "bos": tokenizer.bos_token_id,
        "eos": tokenizer.eos_token_id,
        "before_text": framed[:start],
        "after_text": framed[start + len(bare) :],
        "as_tokens": [tokenizer.encode(text, add_special_tokens=False) for text in TEXTS],
        "as_text": [
            tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True) for text in TEXTS
        ],
    }


def record(name, files):
    with tempfile.TemporaryDirectory() as folder:
        for file, content in (files | {"tokenizer.json": TOKENIZERS[name]}).items():
            Path(folder, file).write_text(json.dumps(content), encoding="utf-8")
        return {"tokenizer": name, "files": files, "expected": observe(folder)}


def one_a_line(entries):
    lines = (
        f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in entries.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}"


if __name__ == "__main__":
    parts = {
        "texts": json.dumps(TEXTS, ensure_ascii=False),
        "tokenizers": one_a_line(TOKENIZERS),
        "cases": one_a_line({name: record(*case) for name, case in CASES.items()}),
        "real_gpt2": one_a_line(observe("openai-community/gpt2")),
    }
    body = ",\n".join(f'"{name}": {part}' for name, part in parts.items())
    Path(__file__).with_name("tokenizer_cases.json").write_text("{\n" + body + "\n}\n", encoding="utf-8")
