"""Runs the memory job: otherwords alone, on a large random model."""

import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.jobs import PROMPTS, MemoryJob, TreeJob
from bench.large_model import write_large_model
from bench.otherwords_server import OtherwordsServer
from bench.resident_memory import peak_resident_bytes


@dataclass(frozen=True)
class MemoryMeasurement:
    weights_bytes: int
    peak_bytes: int
    first_seconds: float  # With loading.
    second_seconds: float


def time_tree(server: OtherwordsServer, job: TreeJob, prompt: str) -> float:
    start = time.perf_counter()
    steps = server.tree(job, prompt).steps
    if steps != job.length:
        raise SystemExit(f"otherwords ran {steps} of {job.length} steps after {prompt!r}.")
    return time.perf_counter() - start


def measure_memory(job: MemoryJob, program: str, threads: int) -> MemoryMeasurement:
    with TemporaryDirectory(prefix="otherwords-bench-") as folder:
        weights_bytes = write_large_model(Path(folder))
        tree = TreeJob(job.beams, job.length, model=folder, rounds=1)
        with closing(OtherwordsServer(program, threads)) as server:
            first, second = (time_tree(server, tree, prompt) for prompt in PROMPTS[:2])
            return MemoryMeasurement(weights_bytes, peak_resident_bytes(server.process_id), first, second)
