"""No command damages a user's file, and one that is meant for others holds only what was used."""

import csv
import io
import json
import os
import signal
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from documents import EMBEDDER
from mock_servers.faults import Unfinished
from mock_servers.usage import mock_of, outputs_of, sampling
from program import PATIENCE_SECONDS, ROOT, TINY

TREE = ("tree", "We", "-m", TINY, "-n1")


@pytest.mark.parametrize(
    "command",
    [
        ("graph", "in.csv", "--merge", "exact"),
        ("score", "--table", "in.csv", "-m", "no/model"),
        ("score", "--file", "in.csv", "-m", "no/model"),
        ("tree", "<output>", "--vary-table", "in.csv", "-m", "no/model"),
        ("answers", "We", "--list", "in.csv", "-m", "no/model"),
        ("sample", "We", "--stop-words", "in.csv", "-m", "no/model"),
    ],
)
def test_an_input_is_not_overwritten_under_any_name(program, command):
    given = program.folder / "in.csv"
    given.write_text("output\na fox\n")
    (program.folder / "soft.csv").symlink_to(given)
    (program.folder / "hard.csv").hardlink_to(given)
    for name in ("in.csv", "./in.csv", str(given), "soft.csv", "hard.csv"):
        assert "it is an input" in program.refusal(*command, "-o", name, status=2)
    assert given.read_text() == "output\na fox\n"


@pytest.mark.parametrize("command", ["show", "replay", "continue"])
def test_a_document_is_not_overwritten_by_its_own_command(program, command):
    program.output(*TREE, "-o", "run.json")
    assert "it is an input" in program.refusal(command, "run.json", "-o", "run.json", status=2)
    with (program.folder / "run.json").open() as redirected:
        assert program.start(command, "-", "-o", "run.json", stdin=redirected).wait() == 2


def test_a_models_own_file_is_not_overwritten(program, model_copy):
    config = model_copy.folder / "config.json"
    assert "part of a model" in program.refusal("tree", "We", "-m", str(model_copy), "-o", config, status=2)
    for _ in range(2):
        program.output(*TREE, "-o", model_copy.folder / "run.json")


def test_an_interrupted_run_leaves_the_finished_result(program):
    finished = program.folder / "run.json"
    with mock_of("vllm") as mock:
        program.output("servers", "add", "lab", mock.url, "--parallel", "1")
        arguments = sampling("vllm", "lab:table", "-o", "run.json", count=4)
        program.output(*arguments)
        before = finished.read_text()
        for name in ("run.partial.json", "run.partial-2.json"):
            mock.watched.clear()
            mock.inject(None, Unfinished("stall"))
            with program.start(*arguments, stderr=subprocess.PIPE, text=True) as process:
                assert mock.has_watched(2, PATIENCE_SECONDS)
                process.send_signal(signal.SIGINT)
                assert name in process.communicate(timeout=PATIENCE_SECONDS)[1]
            assert len(outputs_of(json.loads((program.folder / name).read_text()))) == 1
    assert finished.read_text() == before


def test_a_file_keeps_its_mode_and_its_links(program):
    private, soft, hard = (program.folder / f"{name}.json" for name in ("private", "soft", "hard"))
    soft.symlink_to(private.name)
    program.output(*TREE, "-o", soft)
    private.chmod(0o600)
    written = program.output(*TREE, "--top", "1", "--json", "-o", soft)
    assert (soft.is_symlink(), private.stat().st_mode & 0o777, private.read_text()) == (True, 0o600, written)
    hard.hardlink_to(private)
    assert program.output(*TREE, "--json", "-o", hard) == private.read_text() != written


def test_a_closed_pipe_loses_neither_the_saved_run_nor_the_file(program):
    reading, writing = os.pipe()
    os.close(reading)
    assert program.start(*TREE, "--json", "--save", "-o", "run.json", stdout=writing).wait() != 0
    os.close(writing)
    (run,) = program.document("history")["runs"]
    assert program.document("show", run["id"]) == program.document("show", "run.json")


def test_a_document_of_over_300_megabytes_opens(program):
    program.output(*TREE, "-o", "big.json")
    small = program.output("show", "big.json")
    with (program.folder / "big.json").open("a") as big:
        for _ in range(331):
            big.write(" " * 1_000_000)
    result = program.run("show", "big.json")
    (program.folder / "big.json").unlink()
    assert (result.status, result.stdout) == (0, small), result.stderr


@pytest.mark.parametrize("options", [(), ("--excel",)])
def test_our_own_csv_reads_back_as_it_was(program, options):
    texts = ["- the fox ran", "=1+1 café", "'-- he said", "''@home", "'tis so", "-5", "+ a"]
    with (program.folder / "dashes.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["text"], *([text] for text in texts)])
    scoring = ("-m", TINY, "--per", "text", "--column", "text")
    program.output("score", "--table", "dashes.csv", *scoring, *options, "-o", "once.csv")
    once = pd.read_csv(program.folder / "once.csv", float_precision="round_trip")
    assert once["text"][1] == "'=1+1 café"
    assert (program.folder / "once.csv").read_bytes().startswith(b"\xef\xbb\xbf") == bool(options)
    twice = program.document("score", "--table", "once.csv", *scoring)["conditions"]
    assert [each["prompt"] for each in twice] == texts
    assert [each["summary"]["logprob"] for each in twice] == list(once["logprob"])

    program.output("graph", "dashes.csv", "--merge", "exact", *options, "-o", "outputs.csv")
    imported = program.document("graph", "outputs.csv", "--column", "text", "--merge", "exact")
    assert [output["text"] for output in outputs_of(imported)] == texts


PRIVATE = (
    'mail,output,item,notes\nann@b.example,the fox ran,item-7,"late\nagain"\nbo@b.example,a hen sat,item-8,\n'
)


@pytest.mark.parametrize(
    "command",
    [
        ("score", "--table", "private.csv", "--column", "output", "-m", TINY),
        ("score", "<output>", "--vary-table", "private.csv", "-m", TINY),
        ("tree", "<OUTPUT>", "--vary-table", "private.csv", "-m", TINY, "-n1", "--keywords"),
        (
            "sample",
            "<output>",
            "--vary-table",
            "private.csv",
            "-m",
            TINY,
            "-c2",
            "-n2",
            "--embedder",
            EMBEDDER,
        ),
        ("answers", "<output>", "--vary-table", "private.csv", "-m", TINY, "-a", "the"),
        ("graph", "{folder}/private.csv", "--by", "item", "--only", "item-8", "--embedder", EMBEDDER),
    ],
)
def test_html_holds_only_what_was_used_and_still_replays(program, command):
    (program.folder / "private.csv").write_text(PRIVATE)
    program.output(*(word.format(folder=program.folder) for word in command), "-o", "page.html")
    page = (program.folder / "page.html").read_text()
    data = page[page.index('<script id="otherwords-data"') :].split("</script>")[0]
    assert "a hen sat" in data
    for secret in ("b.example", "again", "item-7", '"notes', str(ROOT), str(program.folder)):
        assert secret not in data
    for model in (TINY, EMBEDDER):
        (program.folder / Path(model).name).symlink_to(model)
    assert "the same, to the last bit" in program.output("replay", "page.html")


def test_a_chosen_column_is_shared_and_models_stay_apart(program, model_copy):
    (program.folder / "private.csv").write_text(PRIVATE)
    twin = model_copy.folder.rename(program.folder / "gpt2")
    scoring = ("score", "--table", "private.csv", "--column", "output", "-m", TINY, "-m", twin)
    program.output(*scoring, "--keep-column", "item", "-o", "page.html")
    rows = list(csv.DictReader(io.StringIO(program.output("show", "page.html", "--per", "text"))))
    assert [row["item"] for row in rows] == ["item-7", "item-7", "item-8", "item-8"]
    assert [row["model"] for row in rows[:2]] == ["./models/gpt2", f"./{program.folder.name}/gpt2"]
    assert "mail" not in rows[0]
