"""Tokenizers small enough to commit."""

import json
import math
import re
from collections import Counter
from string import ascii_lowercase

from tokenizers import AddedToken, Tokenizer, models, pre_tokenizers, trainers
from transformers import (
    BertTokenizer,
    GemmaTokenizer,
    GPT2Tokenizer,
    PreTrainedTokenizerBase,
    RobertaTokenizer,
    XLMRobertaTokenizer,
)

# With end of text that makes 301 entries: not a multiple of any vector width.
LEARNED_ENTRIES = 300
ROBERTA_SPECIALS = ["<s>", "<pad>", "</s>", "<unk>"]

SENTENCES = [
    "The ferry leaves the harbour when the tide is in.",
    "She opened the window and the rain came in.",
    "There are other words for the same thing, and then there are none.",
    "He thinks that the garden is greener in the morning.",
    "We met at the station and walked to the river together.",
    "The keys are on the table, under the letter that she wrote.",
    "It is raining in the north and snowing in the hills.",
    "They were singing, and the whole street was listening.",
    "One more café, one more thé, and then the night train to 東京.",
]


def learn_merges() -> tuple[list[str], list[tuple[str, str]]]:
    """The entries in order, bytes first, and the merges that make the rest."""
    learner = Tokenizer(models.BPE())
    learner.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    learner.train_from_iterator(
        SENTENCES,
        trainers.BpeTrainer(vocab_size=LEARNED_ENTRIES, initial_alphabet=alphabet, show_progress=False),
    )
    learned = json.loads(learner.to_str())["model"]
    return sorted(learned["vocab"], key=learned["vocab"].get), [(a, b) for a, b in learned["merges"]]


def numbered(entries: list[str]) -> dict[str, int]:
    return {entry: index for index, entry in enumerate(dict.fromkeys(entries))}


def byte_level_bpe() -> PreTrainedTokenizerBase:
    """Laid out as GPT-2's is: the bytes, then the merges, then end of text."""
    entries, merges = learn_merges()
    return GPT2Tokenizer(vocab=numbered([*entries, "<|endoftext|>"]), merges=merges)


def roberta_bpe() -> PreTrainedTokenizerBase:
    entries, merges = learn_merges()
    vocabulary = numbered([*ROBERTA_SPECIALS, *entries, "<mask>"])
    return RobertaTokenizer(vocab=vocabulary, merges=merges, mask_token=space_eating_mask())


def bpe_with_byte_fallback() -> PreTrainedTokenizerBase:
    merges = [("▁", "t"), ("h", "e"), ("▁t", "he"), ("i", "n"), ("▁", "in"), ("e", "r"), ("▁", "▁")]
    specials = ["<pad>", "<eos>", "<bos>", "<unk>", "<mask>"]
    entries = [
        *specials,
        *(f"<0x{byte:02X}>" for byte in range(256)),
        *"▁.,",
        *ascii_lowercase,
        *map("".join, merges),
    ]
    return GemmaTokenizer(vocab=numbered(entries), merges=merges, add_bos_token=True)


def space_eating_mask() -> AddedToken:
    return AddedToken("<mask>", lstrip=True, normalized=False, special=True)


def word_piece() -> PreTrainedTokenizerBase:
    """Counted, not trained, like `unigram`: those two trainers give another result on each run."""
    words = sorted(set(re.findall("[a-z]+", " ".join(SENTENCES).lower())))
    endings = [f"##{ending}" for ending in [*ascii_lowercase, "ing", "ed", "er"]]
    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    return BertTokenizer(vocab=numbered([*specials, *".,!?'東京", *ascii_lowercase, *endings, *words]))


def unigram() -> PreTrainedTokenizerBase:
    text = "▁" + " ".join(SENTENCES).replace(" ", "▁")
    counts = Counter([*text, *re.findall("▁[A-Za-z]+", text), *re.findall("ing|er|ed", text)])
    pieces = [(piece, round(math.log(count / counts.total()), 4)) for piece, count in counts.most_common()]
    vocabulary = [*((special, 0.0) for special in ROBERTA_SPECIALS), *pieces, ("<mask>", 0.0)]
    return XLMRobertaTokenizer(vocab=vocabulary, mask_token=space_eating_mask())


def tokenizer_for(model_type: str) -> PreTrainedTokenizerBase:
    makers = {"bert": word_piece, "distilbert": word_piece, "roberta": roberta_bpe, "xlm-roberta": unigram}
    makers |= dict.fromkeys(["gemma2", "gemma3_text"], bpe_with_byte_fallback)
    return makers.get(model_type, byte_level_bpe)()
