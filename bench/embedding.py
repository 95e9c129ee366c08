"""Times the embedding of sentences, beside sentence-transformers."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import closing

from bench.data_files import read_rows
from bench.jobs import EmbeddingJob
from bench.otherwords_server import OtherwordsServer
from bench.setting import Setting


def sentences_of(texts: Iterable[str]) -> list[str]:
    return [each for text in texts for each in re.split(r"(?<=[.!?])\s+|\n+", text) if each.strip()]


def time_peer(embedder: str, sentences: Sequence[str], setting: Setting) -> float:
    command = [sys.executable, "-m", "bench.peers.with_sentence_transformers", embedder, str(setting.threads)]
    return float(subprocess.check_output(command, input=json.dumps(sentences), text=True))


def time_ours(embedder: str, sentences: Sequence[str], setting: Setting) -> float:
    """No command only embeds, so this also merges the sentences into a graph."""
    request = {"split": "sentence", "embedder": embedder, "no_statistics": True}
    with closing(OtherwordsServer(setting.program, setting.threads)) as server:
        server.post("graph", {"file": {"content": '["A first sentence warms it up."]'}, **request})
        start = time.perf_counter()
        server.post("graph", {"file": {"content": json.dumps(sentences)}, **request})
        return time.perf_counter() - start


def measure_embedding(job: EmbeddingJob, setting: Setting) -> tuple[list[float], list[float]] | None:
    """Our seconds and the peer's, or None if the data is not there."""
    if (rows := read_rows(job.file)) is None:
        return None
    sentences = list(dict.fromkeys(sentences_of(row["output"] for row in rows)))[: job.sentences]
    rounds = [
        (time_ours(job.embedder, sentences, setting), time_peer(job.embedder, sentences, setting))
        for _ in range(setting.rounds or 3)
    ]
    return [own for own, _ in rounds], [other for _, other in rounds]
