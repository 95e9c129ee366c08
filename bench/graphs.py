"""Runs the graph jobs: merging in the program, then the page's own layout code under Node."""

import json
import random
import subprocess
import time
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile

from bench.data_files import read_rows
from bench.jobs import GPT2, GraphJob
from bench.otherwords_server import OtherwordsServer
from bench.resident_memory import peak_resident_bytes
from bench.texts import tokenizer_of

WEB = Path(__file__).resolve().parents[1] / "web"
GENERATED_WORDS = 30
GENERATED_VOCABULARY = 10_000
ROUNDS = 3


@dataclass(frozen=True)
class GraphCost:
    first_seconds: float  # With loading and embedding.
    merge_seconds: float
    layout_seconds: float
    peak_bytes: int


def generate_outputs(count: int, length: int = GENERATED_WORDS) -> list[str]:
    """Words drawn by Zipf's law, so the outputs share words and hardly any phrases: the worst case."""
    vocabulary = tokenizer_of(GPT2).get_vocab()
    spaced = (token[1:] for token in sorted(vocabulary, key=vocabulary.__getitem__) if token[0] == "Ġ")
    words = [word for word in spaced if word.isascii() and word.isalpha() and word.islower()]
    words = words[:GENERATED_VOCABULARY]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    chance = random.Random(1)
    return [" ".join(chance.choices(words, cum_weights=weights, k=length)) for _ in range(count)]


def outputs_for(job: GraphJob) -> list[str] | None:
    if job.file is None:
        return generate_outputs(job.outputs)
    rows = read_rows(job.file)
    return None if rows is None else [row["output"] for row in rows[-job.outputs :]]


def time_layout(document: bytes) -> float:
    with NamedTemporaryFile(suffix=".json") as file:
        file.write(document)
        file.flush()
        command = ["npm", "run", "--silent", "time-layout", "--", file.name]
        return float(json.loads(subprocess.check_output(command, cwd=WEB))["seconds"])


def measure_graph(job: GraphJob, program: str, threads: int) -> GraphCost | None:
    """None if the data is not there."""
    if (outputs := outputs_for(job)) is None:
        return None
    seconds = []
    with closing(OtherwordsServer(program, threads)) as server:
        for _ in range(1 + ROUNDS):
            start = time.perf_counter()
            document = server.post("graph", {"file": {"content": json.dumps(outputs)}, "no_statistics": True})
            seconds.append(time.perf_counter() - start)
        peak_bytes = peak_resident_bytes(server.process_id)
    if len(json.loads(document)["graph"]["paths"]) != job.outputs:
        raise SystemExit(f"The graph does not have a path for each of {job.outputs} outputs.")
    return GraphCost(seconds[0], median(seconds[1:]), time_layout(document), peak_bytes)
