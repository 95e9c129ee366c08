"""Runs the outline job: whether planted passages and forks are found, false ones, and the cost."""

import json
import random
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench.commands import cost_of
from bench.data_files import read_rows
from bench.embedding import sentences_of, time_peer
from bench.jobs import OutlineJob
from bench.motifs import MOTIFS, planted
from bench.otherwords_server import OtherwordsServer
from bench.output_statistics import describe
from bench.setting import Setting

SHARES = (0.2, 0.35, 0.5, 0.65, 0.8)
PLANTINGS = 10


@dataclass(frozen=True)
class OutlineFindings:
    precisions: list[float]  # Of each motif.
    recalls: list[float]
    first_forks: list[bool]
    false_passages: list[bool]
    false_forks: list[bool]


@dataclass(frozen=True)
class OutlineCost:
    seconds: list[float]
    peer_seconds: list[float]
    tenfold_seconds: float
    tenfold_peak_bytes: int
    html_bytes: int


def outline_of(server: OtherwordsServer, outputs: object, **options: object) -> Any:
    return describe(server, outputs, no_statistics=True, **options)


def sentences_in(document: Any, members: Sequence[Any]) -> set[tuple[int, str]]:
    texts = [each["text"] for each in document["conditions"][0]["outputs"]]
    return {(each["output"], texts[each["output"]][each["start"] : each["end"]]) for each in members}


def find_motifs(server: OtherwordsServer, stories: Sequence[str]) -> tuple[list[float], list[float]]:
    chance = random.Random(1)
    texts = list(stories)
    truths: list[set[tuple[int, str]]] = []
    for wordings, share in zip(MOTIFS, SHARES, strict=True):
        truths.append(set())
        for turn, index in enumerate(chance.sample(range(len(texts)), round(share * len(texts)))):
            texts[index], sentence = planted(texts[index], wordings[turn % len(wordings)], chance)
            truths[-1].add((index, sentence))
    document = outline_of(server, texts)
    passages = [sentences_in(document, each["members"]) for each in document["outline"]["passages"]]
    pairs = [(truth, max(passages, key=lambda own: len(own & truth))) for truth in truths]
    return [len(a & b) / len(b) for a, b in pairs], [len(a & b) / len(a) for a, b in pairs]


def is_first_fork(server: OtherwordsServer, stories: Sequence[str], seed: int) -> bool:
    """Half of the stories get the event early. Nine in ten of those end badly, and one in ten others."""
    chance = random.Random(seed)
    rows, truth = [], set()
    for index, story in enumerate(chance.sample(stories, len(stories))):
        text = story
        if index % 2:
            text, sentence = planted(story, chance.choice(MOTIFS[seed % len(MOTIFS)]), chance, latest=0.5)
            truth.add((index, sentence))
        rows.append({"output": text, "ending": "tragic" if (index % 2 == 1) == (index >= 4) else "cheerful"})
    document = outline_of(server, rows, outcome="ending")
    return any(
        each["outcome"] == "tragic" and 2 * len(sentences_in(document, each["members"]) & truth) > len(truth)
        for each in document["forks"][:1]
    )


def check_outline(job: OutlineJob, stories: Sequence[str], setting: Setting) -> OutlineFindings:
    chance = random.Random(1)

    def in_halves(**options: str) -> Any:
        shuffled = chance.sample(stories, len(stories))
        return outline_of(
            server, [{"half": "XY"[i % 2], "output": text} for i, text in enumerate(shuffled)], **options
        )

    with closing(OtherwordsServer(setting.program, setting.threads)) as server:
        return OutlineFindings(
            *find_motifs(server, stories),
            [is_first_fork(server, stories, seed) for seed in range(PLANTINGS)],
            [
                any(each["commoner_in"] is not None for each in in_halves(by="half")["outline"]["passages"])
                for _ in range(job.trials)
            ],
            [bool(in_halves(outcome="half")["forks"]) for _ in range(job.trials)],
        )


def reworded(story: str, words: Sequence[str], chance: random.Random) -> str:
    """With one more word in each sentence, so that none has been embedded before."""
    return re.sub(r"(?<=\w)(?=[.!?])", lambda _: f" {chance.choice(words)}", story)


def run_graph(texts: Sequence[str], result: Path, setting: Setting) -> tuple[float, int]:
    """The whole command's seconds and peak bytes."""
    source = result.with_name("stories.json")
    source.write_text(json.dumps(texts))
    cost = cost_of(setting.program, "graph", source, f"--threads={setting.threads}", "-o", result)
    return cost.seconds, cost.peak_bytes


def measure_outline(job: OutlineJob, setting: Setting) -> tuple[OutlineFindings, OutlineCost] | None:
    """None if the data is not there."""
    if (rows := read_rows(job.file)) is None:
        return None
    stories = [row["output"] for row in rows if row["country"] == job.country]
    chance = random.Random(1)
    words = re.findall(r"\b[a-z]{4,}\b", stories[0])
    with TemporaryDirectory() as folder:
        document, page = Path(folder, "result.json"), Path(folder, "result.html")
        run_graph(stories, page, setting)
        rounds = [
            (
                run_graph(stories, document, setting)[0],
                time_peer(job.embedder, sentences_of(stories), setting),
            )
            for _ in range(setting.rounds or 3)
        ]
        tenfold = run_graph(
            [*stories, *(reworded(each, words, chance) for each in stories * 9)], document, setting
        )
        ours, peer = zip(*rounds, strict=True)
        cost = OutlineCost([*ours], [*peer], *tenfold, page.stat().st_size)
    return check_outline(job, stories, setting), cost
