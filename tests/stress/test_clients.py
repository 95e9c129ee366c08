"""Many clients at once, which run, stop, drop connections and change models."""

import json
import os
import random
import re
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, islice
from pathlib import Path
from statistics import mean

from fuzzing import EMBEDDER, SECONDS

from program import ROOT
from server import JSON, serving, started

CLIENTS = 20
REQUESTS = 100_000
BUDGET_MEGABYTES = 100
# More than the server keeps.
MODELS = [
    str(ROOT / "tests/models" / name)
    for name in (
        "gpt2",
        "gpt2-untied",
        "bloom",
        "gpt_neox-parallel",
        "gpt_neox-sequential",
        "llama-falsely-tied",
        "llama-linear",
        "llama-llama3",
        "mistral-no-window",
        "mistral-window",
        "qwen2-tied",
        "qwen2-window",
        "qwen3-layer-types",
        "qwen3-window-off",
    )
]
WORDS = ["the", "cat", "is", "on", "it", "and", "ran", "東"]
WAITING_JOBS = 32


def make_run(chance):
    text = " ".join(chance.choices(WORDS, k=chance.randint(1, 5)))
    operation, request = chance.choice(
        [
            ("tree", {"prompt": text, "beams": chance.randint(1, 5), "length": 12}),
            ("score", {"text": f"{text} " * chance.choice([1, 30])}),
            ("sample", {"prompt": text, "count": 12, "length": 8, "seed": 1, "embedder": EMBEDDER}),
            ("answers", {"prompt": text, "answer": WORDS[:4]}),
            ("answers", {"prompt": text, "answer": WORDS[:2], "within": 4, "paths": 20, "seed": 1}),
            ("answers", {"prompt": f"{text} <BLANK> it", "answer": WORDS[:4]}),
            (
                "score",
                {"table": f"good,bad\n{text} is,{text} on\nit ran,it it", "good": "good", "bad": "bad"},
            ),
        ]
    )
    return operation, {**request, "model": chance.sample(MODELS, chance.randint(1, 2))}


def act(server, chance, known):
    """Does one thing, and returns its name."""
    action = chance.choice(["run", "stream", "stop", "drop", "save", "new", "leave"])
    (operation, request), expected = chance.choice(known)
    if action == "run":
        assert server.run(operation, request) == expected
    elif action == "save":
        name = f"{chance.randrange(50):012x}"
        server.run("history/save", {"id": name, "document": expected})
        assert server.run("history/load", {"id": name})["document"] in [document for _, document in known]
    elif action == "new":
        assert server.run(*make_run(chance))["complete"]
    elif action == "leave":
        operation, request = make_run(chance)
        body = json.dumps(request)
        head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        with socket.create_connection((server.host, server.port)) as client:
            client.sendall(f"POST /api/{operation} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
            time.sleep(chance.random() * 0.3)
    elif action == "stream":
        with server.stream(request, operation) as events:
            assert list(events)[-1]["document"] == expected
    else:
        # A new request, so that there is work to cut short and caches keep turning over.
        operation, request = make_run(chance)
        with server.stream(request, operation) as events:
            first, *rest = islice(events, chance.randint(1, 4))
            if action == "stop":
                server.run("stop", {"job": first["job"]})
                last = [*rest, *events][-1]
                assert last["event"] == "document" or last["error"]["code"] == "cancelled", last
    return action


def resident_megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024 / 1e6


def test_results_stay_right_and_memory_stays_within_the_budget(program):
    runs = [make_run(random.Random(seed)) for seed in range(60)]
    with serving(program, "--threads", "1") as quiet:
        known = [(run, quiet.run(*run)) for run in runs]
    # TSan's own records are most of the memory under it.
    measures = "TSAN_OPTIONS" not in os.environ
    budget = ["--memory-gb", str(BUDGET_MEGABYTES / 1000)] if measures else []
    with started(program, *budget) as (server, process), ThreadPoolExecutor(CLIENTS) as pool:
        end, sent, memory = time.monotonic() + SECONDS, count(), []

        def client(seed):
            chance, done = random.Random(1000 + seed), Counter()
            while next(sent) < REQUESTS and time.monotonic() < end:
                done[act(server, chance, known)] += 1
                memory.append(resident_megabytes(process))
            return done

        done = sum(pool.map(client, range(CLIENTS)), Counter())
        assert process.poll() is None
    eighths = [round(mean(memory[i * len(memory) // 8 : (i + 1) * len(memory) // 8]), 1) for i in range(8)]
    print(f"\nDone: {done.total()}, {dict(done)}\nMegabytes: {eighths} by eighths, and {max(memory)} at most")
    if measures:
        assert max(memory) <= 1.15 * BUDGET_MEGABYTES
    if done.total() == REQUESTS:
        assert eighths[7] < 1.02 * eighths[5]


def test_a_full_queue_says_that_it_is_busy(program):
    long_run = {"prompt": "a", "model": MODELS[0], "count": 10_000, "length": 90, "merge": "exact"}
    with serving(program) as server, ExitStack() as streams:
        running = streams.enter_context(server.stream(long_run, "sample"))
        assert any(event["event"] == "conditions" for event in running)
        for _ in range(WAITING_JOBS):
            next(streams.enter_context(server.stream(long_run, "sample")))
        with server.open("POST", "/api/sample", json.dumps(long_run), JSON) as refusal:
            assert (refusal.status, json.load(refusal)["error"]["code"]) == (503, "busy")
        assert server.run("score", {"text": "Typing goes on.", "model": MODELS[0]})["complete"]
