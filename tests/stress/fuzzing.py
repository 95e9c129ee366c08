"""Awkward values, and a loop that sends requests until one fails or time is up."""

import json
import os
import random
import time
from collections import Counter

from program import ROOT, TINY

SECONDS = float(os.environ["STRESS_SECONDS"])
EMBEDDER = str(ROOT / "tests/models/bert-embedding-mean")
# A made-up name could be some host's address, so these fields are never left to chance.
MODEL_FIELDS = {
    "model": TINY,
    "embedder": EMBEDDER,
    "masked_model": str(ROOT / "tests/models/roberta-masked"),
    "sentiment_model": str(ROOT / "tests/models/bert-classification"),
}

TEXTS = [
    *("", " ", "\n", "\r\n", "\t", "\0", "\ufeff", "\u202e", "e\u0301", "🫖", "東京", "مرحبا", "\U0010ffff"),
    *("The cat sat.", " a", "a|b", "<X>", "X", "<|endoftext|>", "{}", "{0}", "%s", "(", "a*", "(a+)+$", "\\"),
    *("=1+1", "</script>", '"', "a,b\n1,2", "X\nthe\na", "0.5", "nan", "-1", "exact", "gendered", "z" * 300),
]
NUMBERS = [0, 1, 2, 3, 5, -1, 0.5, 1e-300, 300, 301, 2**31 - 1, 2**31, 2**53, 2**64, -(2**63), 1e308]
JUNK = [None, True, [], {}, [[]], [None], *TEXTS[:4], *NUMBERS]


def fuzz(server, make_request):
    """`make_request` gets a seeded source of chance, and gives a route and its body."""
    statuses = Counter()
    end = time.monotonic() + SECONDS
    for seed in range(int(os.environ.get("STRESS_FIRST_SEED", "0")), 2**31):
        if time.monotonic() > end:
            break
        route, body = make_request(random.Random(seed))
        is_file = isinstance(body, bytes)
        about = f"Seed {seed}: {route} {'' if is_file else json.dumps(body)[:1500]}"
        headers = {"Content-Type": "application/octet-stream"} if is_file else {}
        try:
            reply = server.post(route, body, **headers)
        except OSError as error:
            raise AssertionError(about) from error
        assert reply.status < 500, f"{about}\n{reply.body}"
        if reply.status != 200:
            assert reply.json()["error"]["message"], about
        statuses[reply.status] += 1
    print(f"\nStatuses: {dict(statuses)}")
    # Otherwise only the first check of each request would have been tried.
    assert statuses[200] > statuses.total() / 10
