"""Studies of a table of texts, from the file to the figures. Expected values come from the plain scores."""

import math
import os
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from documents import OTHER
from hub_access import require_model
from program import TINY
from studies import ANIMALS, assert_estimate, cell_at, effect_between, rows_of, write

DATA = os.environ.get("OTHERWORDS_TEST_DATA")
GPT2 = "openai-community/gpt2"
needs_data = pytest.mark.skipif(not DATA, reason="OTHERWORDS_TEST_DATA names no folder of public data.")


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


def test_merged_cells_are_refused(program):
    rows = [
        {"item": "" if f == "are" else i, "f": f, "text": f"{text} {f} here."}
        for i, text in enumerate(SUBJECTS)
        for f in ("is", "are")
    ]
    assert "as merged cells do" in program.refusal(
        "score", "-m", TINY, "--table", write(program, "rows.jsonl", rows), "--by=f", status=2
    )


def test_a_scored_table_is_summarized_again_from_its_document(program):
    write(program, "pairs.jsonl", PAIRS)
    program.output(*PAIR_STUDY, "-o", "run.json")
    cells = rows_of(program.output(*PAIR_STUDY, "--pool=model", "--earlier=run.json", "--per=cell"))
    assert [cell["measure"] for cell in cells] == ["accuracy"] * 3 + ["margin"] * 3
