"""Times a whole command."""

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def cost_of(*command: str | Path) -> Cost:
    start = time.perf_counter()
    # A child that Python forks begins with Python's own peak, and one that a shell forks does not.
    timed = ["/usr/bin/time", "--format=%M", *map(str, command)]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise SystemExit(f"otherwords {command[1]} failed: {done.stderr[-1000:]}")
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024)
