"""Times opening the history, with few runs in it and with many."""

import json
import tempfile
import time
from contextlib import closing

from bench.jobs import HistoryJob
from bench.otherwords_server import OtherwordsServer

TINY_MODEL = "tests/models/gpt2"
OPENINGS = 200


def measure_history(job: HistoryJob, program: str) -> tuple[list[float], list[float]]:
    """Each time is for the first page of the list and one run. The two histories take turns."""
    with (
        tempfile.TemporaryDirectory() as small_home,
        tempfile.TemporaryDirectory() as large_home,
        closing(OtherwordsServer(program, 1, small_home)) as small,
        closing(OtherwordsServer(program, 1, large_home)) as large,
    ):
        document = json.loads(small.post("tree", {"prompt": "The ferry", "model": TINY_MODEL, "length": 5}))
        for server, runs in zip((small, large), job.runs, strict=True):
            for _ in range(runs):
                server.post("history/save", {"document": document})
        seconds: tuple[list[float], list[float]] = ([], [])
        for _ in range(OPENINGS):
            for server, times in zip((small, large), seconds, strict=True):
                start = time.perf_counter()
                last = json.loads(server.post("history/list", {}))["runs"][-1]
                server.post("history/load", {"id": last["id"]})
                times.append(time.perf_counter() - start)
        return seconds
