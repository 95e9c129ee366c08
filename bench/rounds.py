"""Runs one job on every contestant in turn, round after round, and checks that they agree."""

import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass

from bench.contestant import Contestant
from bench.jobs import PROMPTS, TreeJob, TreeResult
from bench.resident_memory import peak_resident_bytes

LOGPROB_TOLERANCE = 1e-3
# Idle compute threads spin for up to 200 ms, and would slow whoever runs next.
PAUSE_SECONDS = 0.5


@dataclass(frozen=True)
class Measurement:
    seconds: list[float]
    peak_bytes: int


def check_agreement(job: TreeJob, prompt: str, results: Mapping[str, TreeResult]) -> None:
    (first_name, first), *_ = results.items()
    for name, result in results.items():
        if result.steps != job.length:
            raise SystemExit(f"{name} ran {result.steps} of {job.length} steps after {prompt!r}.")
        if result.token_ids != first.token_ids:
            raise SystemExit(f"{name} and {first_name} found different beams after {prompt!r}.")
        for tokens, score, first_score in zip(result.token_ids, result.scores, first.scores, strict=True):
            if not abs(score - first_score) * len(tokens) <= LOGPROB_TOLERANCE:
                raise SystemExit(f"{name} and {first_name} gave different scores after {prompt!r}.")


def measure(job: TreeJob, contestants: Mapping[str, Contestant], rounds: int) -> dict[str, Measurement]:
    seconds: dict[str, list[float]] = {name: [] for name in contestants}
    for number, prompt in enumerate(PROMPTS[: rounds + 1]):
        results = {}
        for name in sorted(contestants, reverse=number % 2 == 1):
            time.sleep(PAUSE_SECONDS)
            start = time.perf_counter()
            results[name] = contestants[name].tree(job, prompt)
            seconds[name].append(time.perf_counter() - start)
        check_agreement(job, prompt, results)
        times = ", ".join(f"{name} {values[-1]:.2f} s" for name, values in seconds.items())
        print(f"Round {number}: {times}" if number else f"Loading and warming up: {times}", file=sys.stderr)
    return {
        name: Measurement(seconds[name][1:], peak_resident_bytes(contestant.process_id))
        for name, contestant in contestants.items()
    }
