"""A byte-level BPE small enough to commit."""

import json

from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from transformers import GPT2Tokenizer, PreTrainedTokenizerBase

# With end of text that makes 301 entries: not a multiple of any vector width.
LEARNED_ENTRIES = 300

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


def train_byte_level_bpe() -> PreTrainedTokenizerBase:
    """Laid out as GPT-2's is: the bytes, then the merges, then end of text."""
    learner = Tokenizer(models.BPE())
    learner.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    learner.train_from_iterator(
        SENTENCES,
        trainers.BpeTrainer(vocab_size=LEARNED_ENTRIES, initial_alphabet=alphabet, show_progress=False),
    )
    learned = json.loads(learner.to_str())["model"]
    vocabulary = {**learned["vocab"], "<|endoftext|>": len(learned["vocab"])}
    return GPT2Tokenizer(vocab=vocabulary, merges=[tuple(pair) for pair in learned["merges"]])
