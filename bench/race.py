"""Runs one job on every contestant in turn, round after round, and checks that they agree."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from bench.contestant import Contestant
from bench.floor import Pass, floor_seconds
from bench.jobs import LLAMA_CPP, OURS, PROMPTS, Race
from bench.llama_cpp import LlamaCpp
from bench.otherwords_server import OtherwordsServer
from bench.peer import Peer
from bench.resident_memory import peak_resident_bytes
from bench.setting import Setting

LOGPROB_TOLERANCE = 1e-3
# Idle compute threads spin for up to 200 ms, and would slow whoever runs next.
PAUSE_SECONDS = 0.3

Result = TypeVar("Result")


@dataclass
class Outcome:
    """Times have an entry for each round."""

    seconds: dict[str, list[float]] = field(default_factory=dict)
    peak_bytes: dict[str, int] = field(default_factory=dict)
    floor_seconds: list[float] = field(default_factory=list)

    def add(self, name: str, seconds: float, contestant: Contestant) -> None:
        self.seconds.setdefault(name, []).append(seconds)
        peak = peak_resident_bytes(contestant.process_id)
        self.peak_bytes[name] = max(self.peak_bytes.get(name, 0), peak)
        print(f"  {name} {seconds:.3f} s", file=sys.stderr)


def start(name: str, setting: Setting) -> Contestant:
    served = {OURS: OtherwordsServer, LLAMA_CPP: LlamaCpp}.get(name)
    return served(setting.program, setting.threads) if served else Peer(name, setting.threads)


def openings(job: Race, setting: Setting) -> list[str]:
    """One for each round. The first of PROMPTS is kept for warming up."""
    return PROMPTS[1:][: setting.rounds or job.rounds]


def in_turn(job: Race, round_number: int) -> list[str]:
    names = [OURS, *job.speedups]
    first = round_number % len(names)
    return names[first:] + names[:first]


@contextmanager
def line_up(job: Race, setting: Setting) -> Iterator[tuple[OtherwordsServer, dict[str, Contestant]]]:
    with ExitStack() as stack:
        ours = stack.enter_context(closing(OtherwordsServer(setting.program, setting.threads)))
        peers = {name: stack.enter_context(closing(start(name, setting))) for name in job.speedups}
        if job.busy_neighbour:
            neighbour = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(neighbour.kill)
        yield ours, {OURS: ours, **peers}


def take_turns(
    job: Race,
    setting: Setting,
    contestants: Mapping[str, Contestant],
    texts: Sequence[str],
    *,
    warm_up: Callable[[Contestant], object],
    run: Callable[[Contestant, str], Result],
    check: Callable[[str, Mapping[str, Result]], None],
    prepare: Callable[[str], object] = lambda text: None,
    passes: Callable[[str, Result], list[Pass]] | None = None,
) -> Outcome:
    """A round for each text. Only `run` is timed. `passes` says what work our result cannot do without."""
    outcome = Outcome()
    for contestant in contestants.values():
        warm_up(contestant)
    for number, text in enumerate(texts):
        prepare(text)
        results = {}
        for name in in_turn(job, number):
            time.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            results[name] = run(contestants[name], text)
            outcome.add(name, time.perf_counter() - began, contestants[name])
            # Next to our own run, because a shared machine's speed changes from minute to minute.
            if name == OURS and passes and job.speedups and not job.busy_neighbour:
                outcome.floor_seconds.append(floor_seconds(job.model, passes(text, results[OURS]), setting))
        # It rounds activations to the weights' type, so its results differ.
        results.pop(LLAMA_CPP, None)
        check(text, results)
    return outcome
