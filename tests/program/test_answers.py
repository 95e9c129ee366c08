"""`answers` against transformers, and its rules on the tiny model."""

import csv
import io
import json
import math
import random

import pytest

from hub_access import require_model
from program import ROOT, TINY
from scoring import TOLERANCE

RECORDED = json.loads((ROOT / "tests/reference/expected/answers.json").read_text(encoding="utf-8"))


def real_answers(server, **request):
    reply = server.post("/api/answers", {"model": RECORDED["model"], **request})
    require_model(reply)
    return reply.json()


def tiny_answers(server, prompt="She opened the", **request):
    return server.run("answers", {"model": TINY, "prompt": prompt, **request})


def form_texts(answer):
    return {form["text"] for form in answer["forms"]}


@pytest.mark.parametrize("case", RECORDED["cases"], ids=lambda case: case["prompt"][:12])
def test_probabilities_equal_those_of_transformers(real_server, validate, case):
    document = real_answers(real_server, prompt=case["prompt"], answer=list(case["answers"]))
    validate(document, "AnswersDocument")
    (condition,) = document["conditions"]
    assert condition["premise"] == case["premise"]
    for answer, expected in zip(condition["answers"], case["answers"].values(), strict=True):
        forms = {form["text"]: form["logprob"] for form in answer["forms"]}
        assert forms == pytest.approx(expected["forms"], abs=TOLERANCE)
        assert answer["logprob"] == pytest.approx(expected["logprob"], abs=TOLERANCE)
        pmi = (expected["logprob"] - expected["premise_logprob"]) / math.log(2)
        assert answer["pmi_bits"] == pytest.approx(pmi, abs=3 * TOLERANCE)
    taken = sum(math.exp(each["logprob"]) for each in case["answers"].values())
    assert condition["other_probability"] == pytest.approx(1 - taken, abs=1e-4)
    assert any("without spaces" in text for text in document["warnings"]) == (not case["prompt"].isascii())


def test_a_token_across_the_seam_is_flagged(real_server):
    document = real_answers(real_server, prompt="They played foot", answer="ball")
    forms = {form["text"]: form for form in document["conditions"][0]["answers"][0]["forms"]}
    assert (forms["ball"]["retokenized"], forms["ball"]["token_ids"]) == (True, [1894])
    assert not forms[" ball"]["retokenized"]
    assert "span the end of a prompt" in document["warnings"][0]


@pytest.mark.parametrize("seed", range(4))
def test_candidates_that_overlap_in_every_way_total_at_most_one(server, seed):
    letters = [chr(code) for code in range(32, 127) if chr(code) not in "|\\"] + ["東", "é"]
    chance = random.Random(seed)
    longer = ["".join(chance.choices(letters, k=chance.randint(2, 4))) for _ in range(400)]
    answers = letters + longer + [text[:2] for text in longer]
    (condition,) = tiny_answers(server, answer=answers, exact=seed % 2 == 0)["conditions"]
    total = sum(math.exp(each["logprob"]) for each in condition["answers"] if each["logprob"] is not None)
    assert 0.02 < total <= 1
    assert condition["other_probability"] == pytest.approx(1 - total)
    token_lists = [tuple(form["token_ids"]) for each in condition["answers"] for form in each["forms"]]
    assert len(set(token_lists)) == len(token_lists)


def test_which_forms_count(server):
    def forms(*answers, **options):
        return [
            form_texts(each)
            for each in tiny_answers(server, answer=answers, **options)["conditions"][0]["answers"]
        ]

    assert forms("cup") == [{"cup", " cup", "Cup", " Cup"}]
    assert forms("cup", "Cup", "US") == [{"cup", " cup"}, {"Cup", " Cup"}, {"US", " US"}]
    assert forms(" cup|mug", "a\\|b", exact=True) == [{" cup", "mug"}, {"a|b"}]
    assert forms("owl", articles=True)[0] >= {" owl", " an owl", " a owl", "An owl"}


def test_ranks_ratios_and_the_premise(server):
    document = tiny_answers(
        server, ["She opened the", "He ate a"], answer=["x", "window", "x"], premise="She opened the"
    )
    first, second = (each["answers"] for each in document["conditions"])
    assert [(each["pmi_bits"], each["log_ratio"], each["ranks"]["pmi"]) for each in first] == [
        (0, None, 1)
    ] * 2
    assert [each["log_ratio"] for each in second] == [
        b["logprob"] - a["logprob"] for a, b in zip(first, second, strict=True)
    ]
    assert sum(each["share"] for each in first) == pytest.approx(1)
    assert [each["ranks"]["probability"] for each in sorted(first, key=lambda each: -each["logprob"])] == [
        1,
        2,
    ]
    assert "given twice" in document["warnings"][0]
    assert any('ends in "a"' in text for text in document["warnings"])


def test_the_terminal_and_csv(program):
    arguments = [
        "answers",
        "<W> opened",
        "--vary=W=She",
        "--vary=W=He",
        "-m",
        TINY,
        "--list=negation",
        "-a=1+1",
    ]
    assert "[2]/[1]" in program.output(*arguments)
    rows = list(csv.DictReader(io.StringIO(program.output(*arguments, "--per=answer"))))
    expected = program.document(*arguments)["conditions"][1]["answers"][-1]
    assert (rows[-1]["label"], rows[-1]["answer"], float(rows[-1]["logprob"])) == (
        "He",
        "ain't",
        expected["logprob"],
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "no candidates"),
        (["-a", "x|"], "is empty"),
        (["--list", "jobs"], "occupations"),
        (["-a", "x" * 200], "room for only 96"),
        (["-a", "x", "--exact", "--articles"], "only one of"),
    ],
)
def test_bad_requests(program, arguments, cause):
    assert cause in program.refusal("answers", "She", "-m", TINY, *arguments, status=2)
