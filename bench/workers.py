"""Runs the workers job: transformers through our worker beside `generate`, and GGUF beside llama-server."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from operator import truediv
from pathlib import Path
from statistics import median

from bench.jobs import PROMPTS, TRANSFORMERS, WorkersJob
from bench.llama_cpp import as_gguf
from bench.model_files import download
from bench.otherwords_server import OtherwordsServer
from bench.peer import Peer
from bench.race import PAUSE_SECONDS
from bench.report import Row, describe_times
from bench.setting import Setting
from bench.texts import text_of_length
from bench.trees import check_agreement

ROOT = Path(__file__).resolve().parent.parent
Work = Callable[[str], object]


def in_turns(works: Sequence[Work], setting: Setting) -> list[list[float]]:
    """Each one's seconds in each round, after a first that is not timed."""
    seconds: list[list[float]] = [[] for _ in works]
    for prompt in PROMPTS[: 1 + (setting.rounds or 3)]:
        for own, work in zip(seconds, works, strict=True):
            time.sleep(PAUSE_SECONDS)
            start = time.perf_counter()
            work(prompt)
            own.append(time.perf_counter() - start)
    return [own[1:] for own in seconds]


def transformers_row(job: WorkersJob, setting: Setting) -> Row:
    download(job.tree.model)
    server = OtherwordsServer(
        setting.program, setting.threads, options=["--engine=transformers"], OTHERWORDS_PYTHON=sys.executable
    )
    with closing(server), closing(Peer(TRANSFORMERS, setting.threads)) as peer:
        short = replace(job.tree, length=8)
        check_agreement(
            short,
            PROMPTS[-1],
            {"otherwords": server.tree(short, PROMPTS[-1]), TRANSFORMERS: peer.tree(short, PROMPTS[-1])},
        )
        own, other = in_turns(
            [lambda text: server.tree(job.tree, text), lambda text: peer.tree(job.tree, text)], setting
        )
    ratio = median(map(truediv, own, other))
    title = f"a tree of {job.tree.beams} by {job.tree.length} on gpt2, through the worker"
    cells = (
        title,
        "median time",
        describe_times(own),
        f"generate {describe_times(other)}",
        f"{ratio:.2f} times that",
    )
    return Row((*cells, "at most 1.2 times"), ratio <= 1.2)


def is_ready(port: int) -> bool:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        try:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
        except ConnectionError:
            return False


@contextmanager
def llama_server(file: str, threads: int) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    program = ROOT / "build/model-servers/llama.cpp/bin/llama-server"
    options = [
        "-m",
        file,
        "--alias",
        "small",
        "--threads",
        str(threads),
        "--port",
        str(port),
        "--ctx-size",
        "4096",
    ]
    kernels = ROOT / "build/model-servers/kernels/bin/libggml-cpu.so"
    environment = {**os.environ, "LD_PRELOAD": str(kernels)} if kernels.exists() else None
    with subprocess.Popen(
        [program, *options], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            while not is_ready(port):
                if process.poll() is not None:
                    raise SystemExit("llama-server did not start.")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}#small"
        finally:
            process.terminate()


def gguf_rows(job: WorkersJob, setting: Setting) -> list[Row]:
    download(job.gguf_model)
    file = as_gguf(job.gguf_model, "q8_0")
    with (
        llama_server(file, setting.threads) as served,
        closing(OtherwordsServer(setting.program, setting.threads)) as server,
    ):

        def row(
            title: str, operation: str, request: Callable[[str], dict[str, object]], target: float
        ) -> Row:
            def work(model: str) -> Work:
                return lambda opening: server.post(operation, {"model": model, **request(opening)})

            own, other = in_turns([work(file), work(served)], setting)
            ratio = median(map(truediv, other, own))
            cells = (
                f"{title} at Q8_0",
                "median time",
                describe_times(own),
                f"through llama-server {describe_times(other)}",
            )
            return Row((*cells, f"{ratio:.1f} times as fast", f"{target:g} times"), ratio >= target)

        def text(opening: str) -> dict[str, object]:
            return {"text": text_of_length(job.gguf_model, job.tokens, opening)}

        return [
            row(f"scoring {job.tokens:,} tokens", "score", text, 10),
            row(
                "a tree of 5 by 20",
                "tree",
                lambda opening: {"prompt": opening, "beams": 5, "length": 20},
                1.5,
            ),
        ]


def worker_rows(job: WorkersJob, setting: Setting) -> list[Row]:
    return [transformers_row(job, setting), *gguf_rows(job, setting)]
