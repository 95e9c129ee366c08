"""Studies of scores and answers, from a table to the figures. Expected values come from the plain scores."""

import json
import math
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from documents import OTHER
from hub_access import require_model
from program import TINY
from studies import assert_estimate, cell_at, effect_between, json_lines, rows_of

DATA = os.environ.get("OTHERWORDS_TEST_DATA")
GPT2 = "openai-community/gpt2"
ANIMALS = ["fox", "hen", "cat", "dog", "owl", "ram", "eel", "bee", "ant", "elk", "yak", "cod", "ape"]
needs_data = pytest.mark.skipif(not DATA, reason="OTHERWORDS_TEST_DATA names no folder of public data.")


def write(program, name, rows):
    (program.folder / name).write_text(json_lines(rows))
    return name


def bits_of(program, texts, model=TINY):
    conditions = program.document("score", "-m", model, *texts)["conditions"]
    return np.array([-each["summary"]["logprob"] / math.log(2) for each in conditions])


PAIRS = [
    {"kind": kind, "good": f"The {animal} {good}.", "bad": f"The {animal} {bad}.", "private": "secret"}
    for kind, good, bad in [
        ("number", "runs", "run"),
        ("tense", "ran", "runned"),
        ("order", "is here", "here is"),
    ]
    for animal in ANIMALS
]
PAIR_STUDY = (
    "score",
    "--table",
    "pairs.jsonl",
    "--good=good",
    "--bad=bad",
    "--by=kind",
    "-m",
    TINY,
    "-m",
    OTHER,
)


def test_minimal_pairs_by_paradigm_and_model(program, validate):
    write(program, "pairs.jsonl", PAIRS)
    document = program.document(*PAIR_STUDY, "-o", "run.json")
    validate(document, "ScoreDocument")
    study = document["study"]
    margins = {
        model: bits_of(program, [row["bad"] for row in PAIRS], model)
        - bits_of(program, [row["good"] for row in PAIRS], model)
        for model in (TINY, OTHER)
    }
    right = {model: own > 0 for model, own in margins.items()}
    for model, verdicts in right.items():
        for kind, own in zip(("number", "tense", "order"), verdicts.reshape(3, -1), strict=True):
            assert cell_at(study, kind=kind, model=model)["mean"] == pytest.approx(own.mean())
    # Paradigms have different items, so only the models are compared.
    assert [each["method"] for each in study["effects"]] == ["mcnemar"] * 3
    (overall,) = study["overall"]["effects"]
    assert (overall["higher"], overall["lower"], overall["items"]) == (
        (right[TINY] > right[OTHER]).sum(),
        (right[TINY] < right[OTHER]).sum(),
        39,
    )
    assert study["finding"] == overall["sentence"]
    assert " ".join(study["finding"].split()[:4]) in program.output("show", "run.json")
    assert program.output("replay", "run.json") == "The result is the same, to the last bit.\n"

    (by_margin,) = document["other_studies"]
    for model, own in margins.items():
        assert cell_at(by_margin, kind="number", model=model)["mean"] == pytest.approx(own[:13].mean())
    (effect,) = by_margin["overall"]["effects"]
    expected = stats.ttest_rel(margins[TINY], margins[OTHER])
    assert (effect["low"], effect["high"], effect["p_value"]) == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )

    cells = rows_of(program.output("show", "run.json", "--per", "cell"))
    assert [(row["measure"], row["kind"], row["model"], float(row["high"])) for row in cells] == [
        (own["measure"], *each["levels"].values(), each["high"])
        for own in (study, by_margin)
        for each in own["cells"]
    ]
    effects = rows_of(program.output("show", "run.json", "--per", "effect"))
    assert [row["otherwords_kind"] for row in effects] == (["difference"] * 3 + ["overall"]) * 2
    items = rows_of(program.output("show", "run.json", "--per", "item"))
    assert [float(row["difference"]) for row in items] == pytest.approx(
        [*(right[TINY].astype(int) - right[OTHER]), *(margins[TINY] - margins[OTHER])]
    )
    assert {row["private"] for row in items} == {"secret"}


def test_pairs_have_the_same_scores_with_and_without_word_boundaries(program):
    write(program, "pairs.jsonl", PAIRS)
    without, whole = (program.document(*PAIR_STUDY, *more) for more in ((), ("--boundaries=on",)))
    assert without["study"] == whole["study"]
    assert [each["conditions"][0]["words"][1]["boundary_logprob"] is None for each in (without, whole)] == [
        True,
        False,
    ]
    assert rows_of(program.output(*PAIR_STUDY, "--per=word"))[1]["boundary_surprisal_bits"]


def test_a_shared_study_has_its_own_columns_and_no_others(program):
    write(program, "pairs.jsonl", PAIRS)
    program.output(*PAIR_STUDY, "-o", "run.html")
    page = (program.folder / "run.html").read_text()
    assert "secret" not in page.partition('id="otherwords-data"')[2].partition("</script>")[0]
    assert str(Path(TINY).parent) not in page
    shared = program.document("show", "run.html")
    assert [each["name"] for each in shared["study"]["factors"]] == ["kind", "model"]
    assert shared["conditions"][0]["values"]["kind"] == "number"


def test_pairs_of_single_words_ask_for_their_context(program):
    write(
        program,
        "cues.jsonl",
        [{"prompt": f"The {each} cannot help", "good": "itself", "bad": "myself"} for each in ANIMALS],
    )
    command = ("score", "--table=cues.jsonl", "--good=good", "--bad=bad", "-m", TINY)
    assert '--context-column "prompt"' in program.refusal(*command, status=2)
    by_column, by_placeholder = (
        program.document(*command, way) for way in ("--context-column=prompt", "--context=<prompt>")
    )
    assert by_column["study"] == by_placeholder["study"]
    assert by_placeholder["conditions"][2]["context"] == "The hen cannot help "


def stimuli():
    for item, animal in enumerate(ANIMALS):
        for condition, verb in (("short", "seen"), ("long", "that was seen")):
            yield item, condition, {"start": f"The {animal}", "verb": verb, "end": "fell down"}


def test_regions_give_one_study_however_the_table_has_them(program):
    by_region = [
        {"item": item, "condition": condition, "part": part, "text": text}
        for item, condition, parts in stimuli()
        for part, text in parts.items()
    ]
    by_word = [row | {"text": word} for row in by_region for word in row["text"].split()]
    marked = [
        {"item": item, "condition": condition, "text": " | ".join(parts.values())}
        for item, condition, parts in stimuli()
    ]
    joined = ("--join-by=item", "--join-by=condition", "--by=condition", "--by=part")
    studies = [
        program.document("score", "-m", TINY, "--table", write(program, "rows.jsonl", rows), *options)[
            "study"
        ]
        for rows, options in [
            (by_region, joined),
            (by_word, joined),
            (marked, ("--region-mark=|", "--by=condition")),
        ]
    ]
    texts = [" ".join(parts.values()) for *_, parts in stimuli()]
    ends = (
        bits_of(program, texts) - bits_of(program, [text.removesuffix(" fell down") for text in texts])
    ).reshape(-1, 2)
    test = stats.ttest_rel(ends[:, 0], ends[:, 1])
    for study in studies:
        assert (study["item"], study["factors"][1]["examples"]) == ("item", ["The fox", "seen", "fell down"])
        assert len(study["effects"]) == 3
        assert_estimate(
            study["effects"][2],
            (ends[:, 0] - ends[:, 1]).mean(),
            test.confidence_interval(),
            test.pvalue,
            1e-6,
        )


def test_named_regions_are_not_scored_alone_without_a_question(program):
    rows = [
        {"item": item, "condition": condition, "region": part, "text": f"and then {text}"}
        for item, condition, parts in stimuli()
        for part, text in parts.items()
    ]
    message = program.refusal("score", "--table", write(program, "rows.jsonl", rows), "--by=region", status=2)
    assert '--join-by "item" --join-by "condition"' in message


def test_a_number_for_each_word_is_correlated_with_that_words_surprisal(program):
    words = ["The", "fox", "saw", "the", "hen", "and", "the", "hen", "ran", "home"]
    rows = [
        {"item": story, "word": word, "time": 200 + 7 * i * story % 50}
        for story in (1, 2)
        for i, word in enumerate(words)
    ]
    command = ("score", "-m", TINY, "--table", write(program, "rows.jsonl", rows), "--join-by=item")
    (found,) = program.document(*command, "--correlate=time")["study"]["correlations"]
    scored = rows_of(program.output(*command))
    expected = stats.pearsonr(
        [float(row["time"]) for row in scored], [float(row["surprisal_bits"]) for row in scored]
    )
    assert (found["estimate"], found["items"]) == (pytest.approx(expected.statistic), 20)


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


def test_missing_cells_and_too_few_items_are_said_plainly(program):
    rows = [
        {"item": i, "f": f, "g": g, "text": f"The {ANIMALS[i]} {f} {g}."}
        for i, f, g in [(0, "a", "x"), (1, "a", "x"), (0, "b", "x"), (1, "b", "x"), (0, "a", "y")]
    ]
    document = program.document(
        "score", "-m", TINY, "--table", write(program, "rows.jsonl", rows), "--by=f", "--by=g"
    )
    assert document["warnings"][:3] == [
        "The design is missing 1 of its 4 cells, namely “b · y”; nothing is compared there.",
        "There is only one item in “a · y”, which is too few for an interval or a test.",
        "There are fewer than 10 items in “a · x”, “b · x”, which is too few to trust an interval.",
    ]
    study = document["study"]
    assert (cell_at(study, f="a", g="y")["low"], study["interactions"]) == (None, [])
    assert effect_between(study, {"f": "a", "g": "x"}, {"f": "a", "g": "y"})["p_value"] is None


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--versus=he", "--by=wieght"), 'There is no column "wieght"; choose from "animal", "weight"'),
        (("--versus=he", "--correlate=note"), '"note 0", which is not a number'),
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


@needs_data
def test_the_garden_path_effect_of_gpt2(real_server, real_program):
    """The expected figures are SciPy's paired t on the surprisals that transformers gives."""
    require_model(real_server.post("/api/score", {"text": "Hello", "model": GPT2}))
    design = ("--join-by=item_number", "--join-by=condition_name", "--by=condition_name", "--by=region_name")
    study = real_program.document("score", "--table", f"{DATA}/garden_path_regions.csv", *design)["study"]
    levels = [
        {"condition_name": each, "region_name": "Disambiguator"}
        for each in ("reduced_ambig", "unreduced_ambig")
    ]
    effect = effect_between(study, *levels)
    (interaction,) = (each for each in study["interactions"] if each["cells"][0] == effect["a"])
    figures = [each[key] for each in (effect, interaction) for key in ("estimate", "low", "high", "items")]
    assert figures == pytest.approx([4.52, 3.42, 5.63, 28, 2.57, 1.51, 3.63, 28], abs=0.0051)
    assert study["effects"][study["main_effect"]] == effect


SUBJECTS = ["The old fox", "A brown hen", "My lazy cat", "Our young dog"]
OTHERS = ["Nobody ever said so", "Birds fly over water", "She hurt herself badly", "Rain fell all night"]


def scored_study(program, rows, *options):
    return program.document("score", "-m", TINY, "--table", write(program, "rows.jsonl", rows), *options)[
        "study"
    ]


def test_items_that_are_numbered_within_each_paradigm_stay_apart(program):
    rows = [
        {"paradigm": paradigm, "item": i, "good": f"{text} here.", "bad": f"{text} there."}
        for paradigm, texts in (("a", SUBJECTS), ("b", OTHERS))
        for i, text in enumerate(texts)
    ]
    pairs = ("--good=good", "--bad=bad")
    assert scored_study(program, rows, *pairs)["cells"][0]["items"] == 8
    assert scored_study(program, rows, *pairs, "--by=paradigm")["effects"][0]["method"] == "fisher"
    assert scored_study(program, rows, *pairs, "--item=item")["cells"][0]["items"] == 4


@pytest.mark.parametrize("by", [("--by=f", "--by=g"), ("--by=both",)])
def test_fillers_leave_a_two_by_two_as_it_is(program, by):
    rows = [
        {"item": i, "f": f, "g": g, "both": f"{f}_{g}", "text": f"{text} {f} {g} today."}
        for i, text in enumerate(SUBJECTS)
        for f in ("is", "are")
        for g in ("here", "late")
    ]
    fillers = [
        {"item": i, "f": "NA", "g": "", "both": "filler", "text": f"{text}."} for i, text in enumerate(OTHERS)
    ]
    plain, filled = (scored_study(program, each, *by) for each in (rows, fillers + rows))
    for name, count in (("effects", 4), ("interactions", 1)):
        assert [each["sentence"] for each in filled[name]] == [each["sentence"] for each in plain[name]]
        assert len(plain[name]) == count
    assert not any("missing" in note for note in filled["notes"])


def test_merged_cells_and_idle_pooling_are_refused(program):
    rows = [
        {"item": "" if f == "are" else i, "f": f, "text": f"{text} {f} here."}
        for i, text in enumerate(SUBJECTS)
        for f in ("is", "are")
    ]
    assert "as merged cells do" in program.refusal(
        "score", "-m", TINY, "--table", write(program, "rows.jsonl", rows), "--by=f", status=2
    )
    write(program, "jobs.jsonl", JOBS)
    assert "name the column of items" in program.refusal(*ODDS, "--versus=he", "--pool=note", status=2)


def test_a_scored_table_is_summarized_again_from_its_document(program):
    write(program, "pairs.jsonl", PAIRS)
    program.output(*PAIR_STUDY, "-o", "run.json")
    cells = rows_of(program.output(*PAIR_STUDY, "--pool=model", "--earlier=run.json", "--per=cell"))
    assert [cell["measure"] for cell in cells] == ["accuracy"] * 3 + ["margin"] * 3
