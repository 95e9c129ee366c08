"""Times a study of minimal pairs, from the command to its table."""

import csv
import io
import json
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from bench.data_files import read_rows
from bench.jobs import MINICONS, PROMPTS, SentencesJob, StudyJob
from bench.model_files import download
from bench.peer import Peer
from bench.setting import Setting

Accuracies = dict[tuple[str, str], float]  # By paradigm and model.


@dataclass
class StudyTimes:
    """Each has an entry for each round."""

    pairs: int
    ours: list[float] = field(default_factory=list)
    tenth: list[float] = field(default_factory=list)
    peer: list[float] = field(default_factory=list)


def run_ours(job: StudyJob, rows: list[Any], setting: Setting) -> tuple[float, Accuracies]:
    """A process of its own, so the time includes loading the models."""
    with TemporaryDirectory() as folder:
        table = Path(folder, job.table)
        table.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        command = [setting.program, "score", f"--table={table}", "--good=sentence_good", "--bad=sentence_bad"]
        command += ["--by=UID", "--per=cell", "--offline", f"--threads={setting.threads}"]
        start = time.perf_counter()
        printed = subprocess.check_output(command + [f"--model={each}" for each in job.models], text=True)
        seconds = time.perf_counter() - start
    cells = [cell for cell in csv.DictReader(io.StringIO(printed)) if cell["measure"] == "accuracy"]
    return seconds, {(cell["UID"], cell["model"]): float(cell["mean"]) for cell in cells}


def run_peer(job: StudyJob, rows: list[Any], peer: Peer) -> tuple[float, Accuracies]:
    """With its models loaded, and without the statistics."""
    sentences = [row[column] for row in rows for column in ("sentence_good", "sentence_bad")]
    seconds = 0.0
    verdicts: dict[tuple[str, str], list[bool]] = {}
    for model in job.models:
        work = SentencesJob(len(sentences), model=model, rounds=1)
        peer.sentences(work, PROMPTS)
        start = time.perf_counter()
        sums = peer.sentences(work, sentences)
        seconds += time.perf_counter() - start
        for row, good, bad in zip(rows, sums[::2], sums[1::2], strict=True):
            verdicts.setdefault((row["UID"], model), []).append(good > bad)
    return seconds, {cell: mean(each) for cell, each in verdicts.items()}


def measure_study(job: StudyJob, setting: Setting) -> StudyTimes | None:
    """None if the data is not there."""
    if (rows := read_rows(job.table)) is None:
        return None
    for model in job.models:
        download(model)
    times = StudyTimes(len(rows))
    with closing(Peer(MINICONS, setting.threads)) as peer:
        for _ in range(setting.rounds or 1):
            times.tenth.append(run_ours(job, rows[::10], setting)[0])
            seconds, ours = run_ours(job, rows, setting)
            peer_seconds, theirs = run_peer(job, rows, peer)
            print(f"  otherwords {seconds:.1f} s, {MINICONS} {peer_seconds:.1f} s", file=sys.stderr)
            times.ours.append(seconds)
            times.peer.append(peer_seconds)
            # Rounding can decide a near tie either way.
            if ours.keys() != theirs.keys() or any(abs(ours[cell] - theirs[cell]) > 0.0011 for cell in ours):
                raise SystemExit(f"The accuracies differ: {ours} and {theirs}.")
    return times
