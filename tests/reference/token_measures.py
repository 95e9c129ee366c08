"""What a distribution says about the token that stood in its place."""

import math

import torch

# Tokens this close in log-probability may be ranked either way.
NEAR_TIE = 1e-3
TOP_COUNT = 3


def token_measures(logits: torch.Tensor, token_id: int) -> dict[str, object]:
    """Sums in float64, so that the only rounding is the model's own."""
    logprobs = logits.double().log_softmax(-1)
    probabilities, surprisals = logprobs.exp(), logprobs / -math.log(2)
    entropy = probabilities @ surprisals
    deviation = (probabilities @ (surprisals - entropy) ** 2).sqrt()
    own = logprobs[token_id]
    best = logprobs.topk(TOP_COUNT + 1)
    gaps = best.values[:-1] - best.values[1:]
    return {
        "logprob": own.item(),
        "entropy": entropy.item(),
        "unexpectedness": ((surprisals[token_id] - entropy) / deviation).item(),
        "ranks": [1 + int((logprobs > own + NEAR_TIE).sum()), int((logprobs >= own - NEAR_TIE).sum())],
        "top_logprobs": best.values[:-1].tolist(),
        "top_ids": best.indices[:-1].tolist() if gaps.min() > NEAR_TIE else None,
    }
