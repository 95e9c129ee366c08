"""How many of BLiMP's agreement pairs `transformers` gets right. No sentence of theirs is kept."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch

from causal_scorer import CausalScorer

BATCH_SIZE = 32


def sentence_logprobs(scorer: CausalScorer, sentences: Sequence[str]) -> dict[str, float]:
    """Batches have one length, so they need no padding."""
    by_length = defaultdict(list)
    for sentence in sentences:
        token_ids = scorer.start_ids("auto") + scorer.encode(sentence)
        by_length[len(token_ids)].append((sentence, token_ids))
    totals: dict[str, float] = {}
    for group in by_length.values():
        for begin in range(0, len(group), BATCH_SIZE):
            texts, rows = zip(*group[begin : begin + BATCH_SIZE], strict=True)
            inputs = torch.tensor(rows)
            logprobs = scorer.reference.model(inputs[:, :-1]).logits.log_softmax(-1)
            totals.update(
                zip(texts, logprobs.gather(2, inputs[:, 1:, None]).sum((1, 2)).tolist(), strict=True)
            )
    return totals


def blimp_accuracy(model_id: str, table: Path) -> dict[str, object]:
    with table.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    logprobs = sentence_logprobs(CausalScorer(model_id), [row["sentence"] for row in rows])
    margins: defaultdict[str, float] = defaultdict(float)
    for row in rows:
        margins[row["pair"]] += logprobs[row["sentence"]] * (1 if row["grammatical"] == "yes" else -1)
    return {
        "pairs": len(margins),
        "right": sum(margin > 0 for margin in margins.values()),
        "smallest_margin": min(map(abs, margins.values())),
    }
