"""minicons, on batches of sentences of about one length."""

from collections.abc import Callable
from functools import cache
from typing import Any

import torch
from minicons import scorer

from bench.jobs import START_TOKEN, SentencesJob
from bench.peers.with_transformers import set_up

__all__ = ["masked_sentences", "sentences", "set_up"]

SENTENCES_AT_A_TIME = 32
MASKED_SENTENCES_AT_A_TIME = 4  # Each is read once for every token.


@cache
def load(kind: str, name: str) -> Any:
    model = getattr(scorer, kind)(name, "cpu", dtype="float32")
    # It still uses this name, which `transformers` 5 has dropped.
    model.tokenizer.batch_encode_plus = model.tokenizer.__call__
    return model


def in_batches(model: Any, texts: list[str], size: int, score: Callable[[list[str]], Any]) -> list[float]:
    lengths = map(len, model.tokenizer(texts).input_ids)
    ordered = [text for _, text in sorted(zip(lengths, texts, strict=True))]
    with torch.inference_mode():
        sums = [each for first in range(0, len(texts), size) for each in score(ordered[first : first + size])]
    sum_of = dict(zip(ordered, sums, strict=True))
    return [sum_of[text] for text in texts]


def total(logprobs: Any) -> float:
    return float(logprobs.sum())


def sentences(job: SentencesJob, texts: list[str]) -> list[float]:
    model = load("IncrementalLMScorer", job.model)
    model.tokenizer.bos_token = START_TOKEN
    return in_batches(
        model, texts, SENTENCES_AT_A_TIME, lambda batch: model.sequence_score(batch, total, bos_token=True)
    )


def masked_sentences(job: SentencesJob, texts: list[str]) -> list[float]:
    model = load("MaskedLMScorer", job.model)
    return in_batches(
        model,
        texts,
        MASKED_SENTENCES_AT_A_TIME,
        lambda batch: model.sequence_score(batch, total, PLL_metric="within_word_l2r"),
    )
