"""Runs one job on every contestant in turn, round after round, and checks that they agree."""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bench.contestant import Contestant
from bench.resident_memory import peak_resident_bytes

LOGPROB_TOLERANCE = 1e-3
# Idle compute threads spin for up to 200 ms, and would slow whoever runs next.
PAUSE_SECONDS = 0.5

Result = TypeVar("Result")


@dataclass(frozen=True)
class Measurement:
    seconds: list[float]
    peak_bytes: int


def take_turns(
    contestants: Mapping[str, Contestant],
    texts: Sequence[str],
    run: Callable[[Contestant, str], Result],
    check: Callable[[str, Mapping[str, Result]], None],
    prepare: Callable[[str], object] = lambda text: None,
) -> dict[str, Measurement]:
    """A round for each text, of which the first is not counted. Only `run` is timed."""
    seconds: dict[str, list[float]] = {name: [] for name in contestants}
    for number, text in enumerate(texts):
        prepare(text)
        results = {}
        for name in sorted(contestants, reverse=number % 2 == 1):
            time.sleep(PAUSE_SECONDS)
            start = time.perf_counter()
            results[name] = run(contestants[name], text)
            seconds[name].append(time.perf_counter() - start)
        check(text, results)
        times = ", ".join(f"{name} {values[-1]:.3f} s" for name, values in seconds.items())
        print(f"Round {number}: {times}" if number else f"Loading and warming up: {times}", file=sys.stderr)
    return {
        name: Measurement(seconds[name][1:], peak_resident_bytes(contestant.process_id))
        for name, contestant in contestants.items()
    }
