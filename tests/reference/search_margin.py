"""How close a search came to turning out differently.

`transformers` reports each step's scores but not its comparisons, so they are retraced here. Only the
margin comes from this file, never an expected result.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import torch

from search_options import SearchOptions


def smallest_margin(
    step_scores: Sequence[torch.Tensor], options: SearchOptions, eos_token_ids: Sequence[int]
) -> float:
    """The least gap, in nats, between two values whose order decided something."""
    width = options.beams
    live = [0.0] + [-math.inf] * (width - 1)
    finished: list[tuple[float, float]] = []  # The score, and the divisor that made it from a sum.
    gaps: list[float] = []
    for step, scores in enumerate(step_scores, start=1):
        totals = scores.double() + torch.tensor(live, dtype=torch.float64)[:, None]
        best = totals.flatten().topk((width + 1) * (len(eos_token_ids) + 1))
        sums: list[float] = best.values.tolist()
        ends = [
            step == options.length or index % scores.shape[1] in eos_token_ids
            for index in best.indices.tolist()
        ]
        # Only the first `width` candidates may finish.
        gaps += [sums[rank] - sums[width] for rank in range(width) if ends[rank]]
        gaps += [sums[width - 1] - sums[rank] for rank in range(width, len(sums)) if ends[rank]]
        divisor = step**options.length_penalty
        finished += [(sums[rank] / divisor, divisor) for rank in range(width) if ends[rank]]
        finished.sort(reverse=True)
        if step == options.length:
            break

        going_on = [total for total, end in zip(sums, ends, strict=True) if not end]
        gaps.append(going_on[width - 1] - going_on[width])
        live = going_on[:width]
        if len(finished) >= width > 1 and options.early_stopping != "true":
            patient = options.early_stopping == "never" and options.length_penalty > 0
            hope_divisor = (options.length if patient else step) ** options.length_penalty
            worst, worst_divisor = finished[width - 1]
            gaps.append(abs(live[0] / hope_divisor - worst) * min(hope_divisor, worst_divisor))

    gaps += [(a - b) * min(a_by, b_by) for (a, a_by), (b, b_by) in pairwise(finished[: width + 1])]
    return min(gaps)
