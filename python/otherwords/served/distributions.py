"""What the program asks of a distribution, by the same definitions as its own engine's."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import torch

BLOCK_ROWS = 32
LEAST_LOGPROB = -1e30  # JSON has no infinity.


def log_probabilities(logits: torch.Tensor) -> torch.Tensor:
    """In float64, which some devices lack."""
    logprobs = logits.float().cpu().double().log_softmax(-1)
    if logprobs.isnan().any():
        raise ValueError(
            "the model gave logits that are not numbers, as 16-bit weights can; load it in float32"
        )
    return logprobs


def likeliest(row: torch.Tensor, count: int) -> list[tuple[int, float]]:
    """The lower id first among equals, and no token that is impossible."""
    if count == 0:
        return []
    bar = row.topk(min(count, len(row))).values[-1].clamp(min=LEAST_LOGPROB)
    ids = (row >= bar).nonzero()[:, 0]
    values, order = row[ids].sort(descending=True, stable=True)
    return list(zip(ids[order[:count]].tolist(), values[:count].tolist(), strict=True))


def sets_of(request: Mapping[str, Any]) -> list[torch.Tensor]:
    return [torch.tensor(ids, dtype=torch.long) for ids in request["sets"]]


class Describer:
    def __init__(self, request: Mapping[str, Any]) -> None:
        self._top_k: int = request["top_k"]
        self._spread: bool = request["spread"]
        self._sets = sets_of(request)

    def describe(self, logits: torch.Tensor, given: Sequence[int] | None = None) -> list[dict[str, Any]]:
        results: list[dict[str, Any]] = []
        for block in logits.split(BLOCK_ROWS):
            for row in log_probabilities(block):
                result = self._describe_row(row)
                if given is not None:
                    own = row[given[len(results)]]
                    result |= {"logprob": max(float(own), LEAST_LOGPROB), "rank": 1 + int((row > own).sum())}
                results.append(result)
        return results

    def _describe_row(self, row: torch.Tensor) -> dict[str, Any]:
        weights = row.exp()
        result = {
            "top": likeliest(row, self._top_k),
            "masses": [float(weights[ids].sum()) for ids in self._sets],
        }
        if not self._spread:
            return result
        bits = torch.where(weights > 0, -row / math.log(2), 0)
        entropy = float(weights @ bits)
        return result | {
            "entropy_bits": entropy,
            "deviation_bits": math.sqrt(weights @ (bits - entropy) ** 2),
        }


def draw(logits: torch.Tensor, asked: Mapping[str, Any], sets: Sequence[torch.Tensor]) -> dict[str, Any]:
    """The tokens share [0, 1) in order of id, after temperature, top-k, top-p and min-p."""
    row = log_probabilities(logits)
    if asked["temperature"] == 0:
        weights = torch.zeros_like(row).index_fill(0, row.argmax(), 1)
    else:
        weights = ((row - row.max()) / asked["temperature"]).exp()
    if 0 < asked["top_k"] < len(row):
        weights[row < row.topk(asked["top_k"]).values[-1]] = 0
    if asked["top_p"] < 1:
        ordered, order = weights.sort(descending=True, stable=True)
        weights[order[1:][ordered.cumsum(0)[:-1] >= asked["top_p"] * ordered.sum()]] = 0
    weights[weights < asked["min_p"]] = 0
    possible = weights.nonzero()[:, 0]
    totals = weights[possible].cumsum(0)
    token = int(possible[min(int((totals <= asked["uniform"] * totals[-1]).sum()), len(possible) - 1)])
    return {
        "id": token,
        "logprob": float(row[token]),
        "sampler_logprob": math.log(weights[token] / totals[-1]),
        "watched": (weights[asked["watched"]] / totals[-1]).tolist(),
        "masses": [float(weights[sets[i]].sum() / totals[-1]) for i in asked["sets"]],
    }
