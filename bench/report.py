"""Figures and targets, as the Markdown of docs/performance.md."""

import os
import platform
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import median

from bench.jobs import MemoryJob, TreeJob
from bench.memory import MemoryMeasurement
from bench.rounds import Measurement

MEGABYTE = 1_000_000
HEADER = "| job | measure | otherwords | transformers | result | target |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    met: bool

    def __str__(self) -> str:
        return f"| {' | '.join(self.cells)}: {'met' if self.met else 'missed'} |"


def describe_times(seconds: list[float]) -> str:
    return f"{median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"


def describe_size(size_bytes: float) -> str:
    return f"{size_bytes / MEGABYTE:,.0f} MB"


def job_rows(job: TreeJob, measured: Mapping[str, Measurement], weights_bytes: int) -> list[Row]:
    ours, peer = measured["otherwords"], measured["transformers"]
    title = f"{job.model.split('/')[-1]}, {job.beams} beams by {job.length} tokens"
    speedup = median(peer.seconds) / median(ours.seconds)
    bound_bytes = 1.3 * weights_bytes + 150 * MEGABYTE
    time_cells = (
        describe_times(ours.seconds),
        describe_times(peer.seconds),
        f"{speedup:.1f} times as fast",
        f"at least {job.target_speedup:g} times",
    )
    memory_cells = (
        describe_size(ours.peak_bytes),
        describe_size(peer.peak_bytes),
        f"{ours.peak_bytes / weights_bytes:.2f} times the {describe_size(weights_bytes)} of weights",
        f"at most {describe_size(bound_bytes)}",
    )
    return [
        Row((title, "median time (range)", *time_cells), speedup >= job.target_speedup),
        Row(("", "peak memory", *memory_cells), ours.peak_bytes <= bound_bytes),
    ]


def memory_row(job: MemoryJob, measured: MemoryMeasurement) -> Row:
    times = f"{measured.first_seconds:.1f} s, {measured.second_seconds:.1f} s"
    ratio = measured.peak_bytes / measured.weights_bytes
    cells = (
        f"RedPajama-3B's shape, {job.beams} beams by {job.length} tokens",
        "peak memory (time with loading, and without)",
        f"{describe_size(measured.peak_bytes)} ({times})",
        "not run",
        f"{ratio:.2f} times the {describe_size(measured.weights_bytes)} of weights",
        f"at most {job.target_ratio:g} times",
    )
    return Row(cells, ratio <= job.target_ratio)


def describe_setting(threads: int, rounds: int) -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.split(":", 1)[1].strip() for line in lines if line.startswith("model name"))
    return (
        f"{next(names, platform.machine())}, {len(os.sched_getaffinity(0))} cores; {threads} threads, "
        f"{rounds} rounds; transformers {version('transformers')}, PyTorch {version('torch')}."
    )
