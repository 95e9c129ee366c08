"""Texts of an exact number of tokens. What they say does not affect the time to score them."""

import random
from functools import cache

from tokenizers import Tokenizer

from bench.jobs import PROMPTS
from bench.model_files import model_file

WORDS = " ".join(PROMPTS).lower().split()
WORDS_IN_A_SENTENCE = 12


@cache
def tokenizer_of(model: str) -> Tokenizer:
    return Tokenizer.from_file(str(model_file(model, "tokenizer.json")))


def count_tokens(model: str, text: str) -> int:
    return len(tokenizer_of(model).encode(text).ids)


def text_of_length(model: str, tokens: int, opening: str) -> str:
    """Random words follow the opening, which is also their seed, so no window comes twice."""
    chance = random.Random(opening)
    sentences = (
        " ".join(chance.choices(WORDS, k=WORDS_IN_A_SENTENCE))
        for _ in range(tokens // WORDS_IN_A_SENTENCE + 1)
    )
    tokenizer = tokenizer_of(model)
    text: str = tokenizer.decode(tokenizer.encode(f"{opening} {'. '.join(sentences)}").ids[:tokens])
    if count_tokens(model, text) != tokens:
        raise SystemExit(f"The text after {opening!r} cannot be cut to {tokens} tokens.")
    return text
