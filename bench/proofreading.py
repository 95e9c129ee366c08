"""Runs the proofreading job, on the half of each data set that the margins were not chosen on."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from bench import correction_measures as measures
from bench.correction_measures import Corpora, Mark
from bench.jobs import OURS, PROMPTS, ProofreadingJob
from bench.otherwords_server import OtherwordsServer
from bench.setting import Setting
from bench.texts import text_of_length

PEERS = {"Harper": "harper", "a dictionary": "dictionary"}
SCRIPT = Path(__file__).parent / "peers/proofreaders.mjs"
PACKAGES = Path(__file__).parents[1] / "build/proofreaders"
BATCH_TEXTS = 50

MarksByText = Mapping[str, list[Mark]]


@dataclass(frozen=True)
class Quality:
    """Shares are in per cent."""

    gleu: float
    in_reference: float
    f_half: float
    correct_marked: float
    good_marked: float
    bad_mended: float


@dataclass(frozen=True)
class ProofreadingCost:
    sentence_seconds: float  # Of 20 words.
    scoring_seconds: float  # Of 800 tokens.
    growth: float  # For ten times the words, with no full stop.


def proofread_each(server: OtherwordsServer, texts: Sequence[str], **options: object) -> dict[str, Any]:
    conditions: list[Any] = []
    for first in range(0, len(texts), BATCH_TEXTS):
        request = {"text": texts[first : first + BATCH_TEXTS], "top": 0, **options}
        conditions += json.loads(server.post("proofread", request))["conditions"]
        print(f"  {len(conditions)} of {len(texts)} sentences", file=sys.stderr)
    return dict(zip(texts, conditions, strict=True))


def mark_of(correction: Any) -> Mark:
    return Mark(correction["start"], correction["end"], correction["replacement"])


def marks_of_peer(name: str, texts: Sequence[str]) -> MarksByText:
    printed = subprocess.check_output(["node", SCRIPT, PACKAGES, name], input=json.dumps(texts), text=True)
    return {text: [Mark(*each) for each in own] for text, own in zip(texts, json.loads(printed), strict=True)}


def quality_of(marks: MarksByText, data: Corpora) -> Quality:
    def output(text: str) -> str:
        return measures.corrected(text, marks[text])

    verdicts = [
        measures.is_in_a_reference(row, mark)
        for row in data.corrected
        for mark in marks[row["text"]]
        if mark.replacement is not None
    ]
    return Quality(
        gleu=measures.gleu(data.corrected, [output(row["text"]) for row in data.corrected]),
        in_reference=100 * mean(verdicts),
        f_half=measures.detection_f_half(data.labelled, [marks[row["text"]] for row in data.labelled]),
        correct_marked=100 * mean(bool(marks[text]) for text in data.correct),
        good_marked=100 * mean(bool(marks[good]) for good, _ in data.pairs),
        bad_mended=100 * mean(measures.is_mended(good, bad, output(bad)) for good, bad in data.pairs),
    )


def measure_quality(setting: Setting) -> tuple[Corpora, dict[str, Quality]] | None:
    """None if the data is not there."""
    if (data := measures.read_half(for_tuning=False, most=setting.sample)) is None:
        return None
    texts = data.texts()
    with closing(OtherwordsServer(setting.program, setting.threads)) as server:
        conditions = proofread_each(server, texts)
    marks: dict[str, MarksByText] = {
        OURS: {text: [*map(mark_of, each["corrections"])] for text, each in conditions.items()}
    }
    marks |= {name: marks_of_peer(script, texts) for name, script in PEERS.items()}
    return data, {name: quality_of(each, data) for name, each in marks.items()}


def measure_cost(job: ProofreadingJob, data: Corpora, setting: Setting) -> ProofreadingCost:
    """Learners' sentences cost the most, since each correction has the rest judged again."""
    sentences = [row["text"] for row in data.corrected if 18 <= len(row["text"].split()) <= 22][:20]
    words = " ".join(data.correct).translate(str.maketrans("", "", ".!?")).split()
    with closing(OtherwordsServer(setting.program, setting.threads)) as server:

        def seconds(operation: str, text: str) -> float:
            start = time.perf_counter()
            server.post(operation, {"text": text, "top": 0})
            return time.perf_counter() - start

        seconds("proofread", "Their is a freind here.")
        own, scoring = [], []
        for i, sentence in enumerate(sentences):
            own.append(seconds("proofread", sentence))
            if i % 4 == 0:
                scoring.append(seconds("score", text_of_length(job.model, 800, PROMPTS[i // 4])))
        short, long = (seconds("proofread", " ".join(part)) for part in (words[:100], words[100:1100]))
    return ProofreadingCost(mean(own), mean(scoring), long / short)
