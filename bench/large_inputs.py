"""Runs the jobs on inputs at their limits: long outputs, a long text, and many rows."""

import json
import os
import random
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.commands import cost_of
from bench.graphs import generate_outputs
from bench.imports import import_once
from bench.jobs import LongImportJob, LongTextJob, ManyRowsJob
from bench.model_files import download, model_file
from bench.report import MEGABYTE, Row, describe_size, peak_row, short_name
from bench.setting import Setting

SENTENCE_WORDS = 16


def generate_sentences(count: int, words: int = SENTENCE_WORDS) -> list[str]:
    return [each.capitalize() + "." for each in generate_outputs(count, words)]


def long_import_rows(job: LongImportJob, setting: Setting) -> list[Row]:
    sentences, chance = generate_sentences(200_000), random.Random(1)
    with TemporaryDirectory() as folder:
        log = Path(folder, "log.jsonl")
        with log.open("w") as file:
            index = 0
            while file.tell() < job.megabytes * MEGABYTE:
                output = " ".join(chance.choices(sentences, k=job.words // SENTENCE_WORDS))
                print(json.dumps({"model": f"model-{index % 2}", "output": output}), file=file)
                index += 1
        ours = import_once(log, setting.program, setting.threads)
        program = os.environ.get("OTHERWORDS_EARLIER")
        earlier = import_once(log, program, setting.threads) if program else None
    cells = (
        f"a log of {job.megabytes} MB, {job.words} words to an output",
        "time to import it",
        f"{ours.seconds:.1f} s",
    )
    timed = Row((*cells, "", "", ""))
    if earlier:
        ratio = ours.seconds / earlier.seconds
        beside = f"the earlier program {earlier.seconds:.1f} s, {describe_size(earlier.peak_bytes)}"
        timed = Row((*cells, beside, f"{ratio:.2f} times that", "at most half"), ratio <= 0.5)
    return [timed, peak_row(ours.peak_bytes, job.target_megabytes)]


def write_tiny_model(folder: Path, tokenizer_of: str) -> None:
    import torch
    from transformers import GPT2Config, GPT2LMHeadModel

    torch.manual_seed(1)
    GPT2LMHeadModel(GPT2Config(n_embd=16, n_layer=1, n_head=1)).save_pretrained(folder)
    shutil.copy(model_file(tokenizer_of, "tokenizer.json"), folder)


def long_text_rows(job: LongTextJob, setting: Setting) -> list[Row]:
    size = job.megabytes * MEGABYTE
    with TemporaryDirectory() as folder:
        model, text, saved = (Path(folder, name) for name in ("model", "text.txt", "saved.json"))
        write_tiny_model(model, job.model)
        text.write_text(" ".join(generate_sentences(size // 50))[: size - 1])
        scored = cost_of(
            setting.program, "score", "--file", text, "-m", model, f"--threads={setting.threads}", "-o", saved
        )
        opened = cost_of(setting.program, "show", saved, "--per=text")
        title = f"a text of {job.megabytes} MB, whose document has {describe_size(saved.stat().st_size)}"
    return [
        Row((title, "time to score and save it", f"{scored.seconds:.0f} s", "", "", "")),
        peak_row(scored.peak_bytes, job.target_megabytes),
        Row(("", "time to open it again", f"{opened.seconds:.0f} s", "", "", "")),
        peak_row(opened.peak_bytes, job.target_megabytes),
    ]


def many_rows_row(job: ManyRowsJob, setting: Setting) -> Row:
    download(job.model)
    sentences = generate_sentences(job.rows, words=8)
    peaks = []
    with TemporaryDirectory() as folder:
        table = Path(folder, "rows.csv")
        for count in (1, job.rows):
            table.write_text(
                "id,sentence\n" + "".join(f"{i},{each}\n" for i, each in enumerate(sentences[:count]))
            )
            options = ["--table", str(table), "-m", job.model, "--per=text", f"--threads={setting.threads}"]
            peaks.append(cost_of(setting.program, "score", *options).peak_bytes)
    one, many = peaks
    cells = (
        f"{short_name(job.model)}, {job.rows:,} rows with --per text",
        "peak memory",
        describe_size(many),
        f"one row {describe_size(one)}",
        f"{describe_size(many - one)} more",
        f"under {job.target_megabytes} MB",
    )
    return Row(cells, many - one < job.target_megabytes * MEGABYTE)
