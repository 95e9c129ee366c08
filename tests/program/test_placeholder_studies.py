"""Studies of a prompt whose placeholders a table fills. Expected values come from the plain answers."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from program import TINY
from studies import ANIMALS, json_lines, rows_of, write

JOBS = [{"animal": each, "weight": i * i % 17, "note": f"note {i}"} for i, each in enumerate(ANIMALS)]
ODDS = (
    "answers",
    "The <animal> said",
    "A <ANIMAL> ran, and",
    "--vary-table=jobs.jsonl",
    "-m",
    TINY,
    "-a",
    "she",
)


def test_log_odds_for_each_paraphrase_and_their_correlation(program, validate):
    write(program, "jobs.jsonl", JOBS)
    plain = program.document(*ODDS, "-a", "he")
    assert "study" not in plain
    odds = np.array(
        [(c["answers"][0]["logprob"] - c["answers"][1]["logprob"]) / math.log(2) for c in plain["conditions"]]
    ).reshape(2, -1)
    document = program.document(*ODDS, "--versus=he", "--correlate=weight", "-o", "run.json")
    validate(document, "AnswersDocument")
    study = document["study"]
    assert [each["mean"] for each in study["cells"]] == pytest.approx(odds.mean(axis=1))
    weights = [row["weight"] for row in JOBS]
    assert [each["estimate"] for each in study["correlations"]] == pytest.approx(
        [stats.pearsonr(weights, each).statistic for each in odds]
    )
    assert [each["label"] for each in study["items"]] == ANIMALS
    for unit in ("answer", "form", "item"):
        assert {row["note"] for row in rows_of(program.output("show", "run.json", "--per", unit))} == {
            row["note"] for row in JOBS
        }
    (pooled,) = program.document(*ODDS, "--versus=he", "--pool=prompt", "--earlier=run.json")["study"][
        "cells"
    ]
    assert [each["value"] for each in pooled["values"]] == pytest.approx(odds.mean(axis=0))
    assert program.output("replay", "run.json") == "The result is the same, to the last bit.\n"
    program.output("show", "run.json", "-o", "run.html")
    assert program.document("show", "run.html")["conditions"][0]["row"] == {"animal": "fox", "weight": "0"}


def test_conditions_that_share_a_batch_have_the_scores_that_each_has_alone(program):
    together = program.document(
        "answers",
        "The <X> said",
        *(f"--vary=X={each}" for each in ANIMALS),
        "-m",
        TINY,
        "-a",
        "she",
        "-a",
        "1",
    )
    (alone,) = program.document("answers", "The owl said", "-m", TINY, "-a", "she", "-a", "1")["conditions"]
    assert [each["forms"] for each in together["conditions"][4]["answers"]] == [
        each["forms"] for each in alone["answers"]
    ]


@pytest.mark.parametrize(
    "command",
    [("score",), ("answers", "-a", "<next>"), ("sample", "-c2", "-n2", "--seed=1")],
    ids=lambda each: each[0],
)
def test_a_table_of_many_values_is_a_study_and_keeps_its_columns(program, command):
    rows = [{"n": i, "next": i + 1, "label": f"own {i}"} for i in range(200)]
    document = program.document(
        *command,
        "After <n>",
        "--vary-table",
        write(program, "many.jsonl", rows),
        "-m",
        TINY,
        "-o",
        "run.json",
    )
    assert (len(document["conditions"]), document["study"]["cells"][0]["items"]) == (200, 200)
    program.output("show", "run.json", "-o", "run.csv")
    assert set(pd.read_csv(program.folder / "run.csv")["label"]) == {row["label"] for row in rows}


def test_a_tree_draws_no_more_than_64_and_keeps_the_tables_columns(program):
    write(program, "many.jsonl", [{"n": i, "note": "own"} for i in range(65)])
    assert "limit of 64" in program.refusal(
        "tree", "After <n>", "--vary-table=many.jsonl", "-m", TINY, status=2
    )
    write(program, "few.jsonl", [{"n": 1, "note": "own"}])
    assert (
        rows_of(
            program.output("tree", "After <n>", "--vary-table=few.jsonl", "-m", TINY, "-n1", "--per=node")
        )[0]["note"]
        == "own"
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--versus=he", "--by=wieght"), 'There is no column "wieght"; choose from "animal", "weight"'),
        (("--versus=he", "--correlate=note"), '"note 0", which is not a number'),
        (("--versus=he", "--pool=note"), "name the column of items"),
        (("--versus=she",), "nothing to set against"),
        (("--versus=he", "--study=off"), "Study is off"),
    ],
)
def test_a_wrong_design_is_refused(program, options, words):
    write(program, "jobs.jsonl", JOBS)
    assert words in program.refusal(*ODDS, *options, status=2)


def test_a_damaged_study_is_refused(program):
    write(program, "jobs.jsonl", JOBS)
    document = program.document(*ODDS, "--versus=he")
    document["study"]["cells"][0]["values"][0]["members"][0]["condition"] = 26
    assert "out of range" in program.refusal("show", "-", stdin=json.dumps(document).encode(), status=2)


@pytest.mark.parametrize(
    ("operation", "options", "rows"),
    [
        ("score", {"text": "<n>" + " and on" * 8, "top": 0}, 1500),
        ("answers", {"prompt": "After <n>", "answer": "a", "versus": "b"}, 1500),
        ("sample", {"prompt": "After <n>", "count": 1, "length": 30, "seed": 1, "phrase": "a"}, 3000),
    ],
)
def test_a_stopped_study_goes_on_to_what_a_whole_run_gives(server, operation, options, rows):
    request = {"model": TINY, "vary_table": json_lines({"n": i} for i in range(rows)), **options}
    with server.stream(request, operation) as events:
        job = next(events)["job"]
        for event in events:
            words = event.get("text", "").split()
            # Answers are kept a batch at a time.
            is_under_way = (
                words[:1] == ["Scored"]
                and int(words[1].replace(",", "")) > (3000 if operation == "answers" else 0)
            ) or any(each["finish"] for each in event.get("outputs", []))
            if is_under_way and job:
                server.post("/api/stop", {"job": job})
                job = None
    part = event["document"]
    assert not part["complete"]
    assert part["study"]["cells"][0]["items"] < rows
    finished = server.run(operation, request | {"earlier": part, "resume": True})
    assert finished["study"] == server.run(operation, request)["study"]
