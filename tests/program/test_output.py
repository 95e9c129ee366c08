"""Files, pipes and the terminal."""

import csv
import json
import re
import signal
import subprocess
import zipfile

import pytest

from program import TINY

TREE = ["tree", "-m", TINY, "-n", "6"]
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def csv_rows(program, *arguments):
    program.output(*TREE, "-o", "tree.csv", *arguments)
    with (program.folder / "tree.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


def test_json_file_holds_the_document(program):
    assert program.output(*TREE, "The ferry", "-o", "a tree.json") == ""
    assert json.loads((program.folder / "a tree.json").read_bytes()) == program.tree("The ferry", "-n", "6")


def test_csv_has_a_row_for_each_token_with_its_exact_value(program):
    prompts = ['She said, "no"\nand', "東京"]
    rows = csv_rows(program, *prompts)
    assert [(row["prompt"], int(row["token_id"]), float(row["logprob"])) for row in rows] == [
        (condition["prompt"], node["token_id"], node["logprob"])
        for condition in program.tree(*prompts, "-n", "6")["conditions"]
        for node in condition["nodes"][1:]
    ]


@pytest.mark.parametrize("formula", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1"])
def test_a_spreadsheet_reads_formulas_as_text(program, formula):
    cells = {cell for row in csv_rows(program, "--", formula) for cell in row.values()}
    assert {cell for cell in cells if formula in cell} == {f"'{formula}"}


def test_unknown_file_type_is_refused(program):
    assert ".json" in program.refusal(*TREE, "The ferry", "-o", "tree.xlsx", status=2)
    assert not (program.folder / "tree.xlsx").exists()


def test_a_files_type_may_be_in_capitals(program):
    program.output(*TREE, "The ferry", "-o", "TREE.CSV")
    assert (program.folder / "TREE.CSV").read_text().startswith('"condition",')


def test_a_workbook_is_named_for_what_it_is(program):
    with zipfile.ZipFile(program.folder / "stimuli.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    for command in (["score", "--table"], ["graph"], ["show"], ["tree", "--prompt-file"]):
        assert "save it as CSV" in program.refusal(*command, "stimuli.xlsx", status=2)


def test_a_file_name_given_as_text_gets_a_warning(program):
    assert "--prompt-file" not in program.run(*TREE, "prompt.txt").stderr
    (program.folder / "prompt.txt").write_text("The ferry")
    assert "put --prompt-file before it" in program.run(*TREE, "prompt.txt").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\u00a0cat", "no-break space"),
        ("a\u200bcat", "zero-width space"),
        ("fer\u00adry", "soft hyphen"),
        ("cafe\u0301", "stored in parts"),
        ("café 👩\u200d🔬 नमस्ते", None),
    ],
)
def test_what_the_eye_would_miss_is_named(server, text, cause):
    for operation, request in [
        ("tree", {"prompt": "The <X>", "vary": {"X": [text]}, "length": 1}),
        ("score", {"text": text}),
        ("score", {"table": f"item,text\n1,{text}"}),
    ]:
        warnings = server.run(operation, {**request, "model": TINY})["warnings"]
        assert [cause in warning for warning in warnings] == ([True] if cause else [])


def test_failed_run_leaves_an_earlier_file_alone(program):
    (program.folder / "tree.json").write_text("earlier")
    program.refusal(*TREE, "z" * 200, "-o", "tree.json", status=2)
    assert (program.folder / "tree.json").read_text() == "earlier"


def test_terminal_gets_colour_unless_told_otherwise(program):
    assert COLOUR.search(program.output_on_terminal(*TREE, "The ferry"))
    plain = program.with_environment(NO_COLOR="1").output_on_terminal(*TREE, "The ferry")
    assert "The ferry" in plain
    assert not COLOUR.search(plain)


def test_pipes_get_no_escapes_and_no_progress(program):
    result = program.run(*TREE, "The ferry")
    assert (result.status, result.stderr) == (0, "")
    assert "The ferry" in result.stdout
    assert "\x1b" not in result.stdout


def test_control_characters_in_text_do_not_reach_the_terminal(program):
    # The tiny model writes control bytes of its own, and the final space brings a warning.
    result = program.run(*TREE, "-k", "40", "before\x1b]0;title\x07\x1b[2J\x9b2J\r\x08\u202eafter ")
    assert "before" in result.stdout
    assert "after" in result.stdout
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", result.stdout + result.stderr)


def test_control_characters_in_an_error_do_not_reach_the_terminal(program):
    assert "\x1b" not in program.refusal(*TREE, "--prompt-file", "\x1b[2Jmissing", status=2)


def test_reader_that_leaves_early_causes_no_complaint(program):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with program.start("tree", "-m", TINY, "-k", "64", "--json", "The ferry", **pipes) as process:
        assert process.stdout.read(1) == b"{"
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() in (0, -signal.SIGPIPE)


def test_full_disk_is_a_failure(program):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        process = program.start(*TREE, "The ferry", stdout=full, stderr=subprocess.PIPE)
    assert process.communicate()[1]
    assert process.returncode == 1
