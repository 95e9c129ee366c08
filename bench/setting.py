"""What the command line chose."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    program: str
    machine_limits: str  # The program built from machine_limits.cpp.
    threads: int
    rounds: int | None  # None leaves it to each job.
    sample: int | None  # The most rows of each data set for proofreading.
