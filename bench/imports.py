"""Times the import of a log, and of one that is ten times as large."""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.commands import Cost, cost_of
from bench.graphs import generate_outputs
from bench.jobs import ImportJob

ROUNDS = 3
MODELS = 2
OUTPUTS_OF_A_PROMPT = 10


def write_log(path: Path, count: int) -> None:
    with path.open("w") as log:
        for index, text in enumerate(generate_outputs(count)):
            question = {"role": "user", "content": f"What is item {index // OUTPUTS_OF_A_PROMPT}?"}
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
            response = {"model": f"model-{index % MODELS}", "choices": [choice]}
            print(json.dumps({"request": {"messages": [question]}, "response": response}), file=log)


def import_once(log: Path, program: str, threads: int) -> Cost:
    return cost_of(program, "graph", log, "--merge=exact", f"--threads={threads}", "--json")


def measure_imports(job: ImportJob, program: str, threads: int) -> list[Cost]:
    """The two logs take turns."""
    with TemporaryDirectory() as folder:
        logs = [Path(folder, f"{count}.jsonl") for count in job.outputs]
        for log, count in zip(logs, job.outputs, strict=True):
            write_log(log, count)
        rounds = [[import_once(log, program, threads) for log in logs] for _ in range(ROUNDS)]
    return [
        Cost(median(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]
