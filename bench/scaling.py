"""Runs the scaling job: what one text costs otherwords, in a process of its own."""

import json
import time
from contextlib import closing
from dataclasses import dataclass

from bench.jobs import PROMPTS, TOP_COUNT
from bench.otherwords_server import OtherwordsServer
from bench.resident_memory import peak_resident_bytes
from bench.texts import text_of_length


@dataclass(frozen=True)
class TextCost:
    tokens: int
    seconds: float
    peak_bytes: int
    reply_bytes: int


def measure_text(model: str, tokens: int, program: str, threads: int) -> TextCost:
    warm_up, opening = PROMPTS[:2]
    request = {"text": [text_of_length(model, tokens, opening)], "model": [model], "top": TOP_COUNT}
    with closing(OtherwordsServer(program, threads)) as server:
        server.score(model, warm_up, 0)
        start = time.perf_counter()
        reply = server.post("score", request)
        cost = TextCost(
            tokens, time.perf_counter() - start, peak_resident_bytes(server.process_id), len(reply)
        )
    scored = json.loads(reply)["conditions"][0]["summary"]["scored_tokens"]
    if scored != tokens:
        raise SystemExit(f"otherwords scored {scored} of {tokens} tokens.")
    return cost
