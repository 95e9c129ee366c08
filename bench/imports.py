"""Times the import of a log, and of one that is ten times as large."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.graphs import generate_outputs
from bench.jobs import ImportJob

ROUNDS = 3
MODELS = 2
OUTPUTS_OF_A_PROMPT = 10


@dataclass(frozen=True)
class ImportCost:
    seconds: float
    peak_bytes: int


def write_log(path: Path, count: int) -> None:
    with path.open("w") as log:
        for index, text in enumerate(generate_outputs(count)):
            question = {"role": "user", "content": f"What is item {index // OUTPUTS_OF_A_PROMPT}?"}
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
            response = {"model": f"model-{index % MODELS}", "choices": [choice]}
            print(json.dumps({"request": {"messages": [question]}, "response": response}), file=log)


def import_once(log: Path, program: str, threads: int) -> ImportCost:
    command = [program, "graph", str(log), "--merge=exact", f"--threads={threads}", "--json"]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise SystemExit(f"The import of {log.name} failed.")
    return ImportCost(time.perf_counter() - start, usage.ru_maxrss * 1024)


def measure_imports(job: ImportJob, program: str, threads: int) -> list[ImportCost]:
    """The two logs take turns."""
    with TemporaryDirectory() as folder:
        logs = [Path(folder, f"{count}.jsonl") for count in job.outputs]
        for log, count in zip(logs, job.outputs, strict=True):
            write_log(log, count)
        rounds = [[import_once(log, program, threads) for log in logs] for _ in range(ROUNDS)]
    return [
        ImportCost(median(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]
