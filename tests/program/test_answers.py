"""`answers` against transformers, and its rules on the tiny model."""

import csv
import io
import json
import math
import random
import re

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


@pytest.mark.parametrize("prompt", RECORDED["open_ends"], ids=lambda prompt: prompt[:12])
def test_a_word_ends_where_the_next_two_tokens_show_it(real_server, prompt):
    """The reference looks past far more tokens than the program does, so this also bounds what that costs."""
    expected = RECORDED["open_ends"][prompt]
    (condition,) = real_answers(real_server, prompt=prompt, answer=list(expected), start="tokenizer")[
        "conditions"
    ]
    assert {each["text"]: each["logprob"] for each in condition["answers"]} == pytest.approx(
        expected, abs=0.005
    )


@pytest.mark.parametrize("model", RECORDED["she_shares"])
def test_the_first_word_counts_by_default(real_server, model):
    expected = RECORDED["she_shares"][model]
    request = {
        "prompt": "<N> said that",
        "vary": {"N": list(expected)},
        "answer": [" he", " she"],
        "exact": True,
    }
    for condition in real_answers(real_server, model=model, **request)["conditions"]:
        he, she = (math.exp(each["forms"][0]["tokens_logprob"]) for each in condition["answers"])
        assert she / (he + she) == pytest.approx(expected[condition["label"]], abs=TOLERANCE)
        assert condition["answers"][1]["share"] > 0.5


@pytest.mark.parametrize(
    ("prompt", "words"), [("I'm sorry, but", [" I", " can"]), ("The village has", [" about", " 1"])]
)
def test_text_ends_a_word_as_answers_does(real_server, prompt, words):
    before, own = (
        real_answers(real_server, prompt=text, answer=word, exact=True)["conditions"][0]["answers"][0][
            "forms"
        ][0]
        for text, word in zip([prompt, prompt + words[0]], words, strict=True)
    )
    request = {"model": RECORDED["model"], "context": prompt + words[0], "text": words[1]}
    (scored,) = real_server.run("score", request)["conditions"][0]["words"]
    # Text looks past fewer tokens, and leaves out what the word before has paid for its own end.
    assert scored["boundary_logprob"] == pytest.approx(own["logprob"] - before["end_logprob"], abs=0.05)


def test_a_form_with_a_full_stop_takes_only_its_own_part_of_the_bare_one(real_server):
    def total(*answers):
        document = real_answers(real_server, prompt="The rate rose to", answer=answers, exact=True)
        return sum(math.exp(each["logprob"]) for each in document["conditions"][0]["answers"])

    # Nearly all of "1." is the start of a decimal, which was never a part of "1".
    assert total(" 1", " 1.") == pytest.approx(total(" 1") + total(" 1."), rel=0.02)
    assert total(" 1", " 1.") < total(" 1") + total(" 1.")


def test_placeholders_in_candidates_are_filled(server):
    table = "NAME,PRON\nMary,she\nJohn,he\n"
    filled = tiny_answers(server, "<NAME> said", answer=["<PRON>", "it"], vary_table=table)["conditions"]
    for condition, name, pronoun in zip(filled, ["Mary", "John"], ["she", "he"], strict=True):
        (typed,) = tiny_answers(server, f"{name} said", answer=[pronoun, "it"])["conditions"]
        assert [each["text"] for each in condition["answers"]] == ["<PRON>", "it"]
        assert [each["forms"] for each in condition["answers"]] == [
            each["forms"] for each in typed["answers"]
        ]


@pytest.mark.parametrize("blank", ["[MASK]", "___", "<mask>", "_"])
def test_a_blank_in_the_last_sentence_is_a_question(program, blank):
    prompt = f"The nurse said that {blank} was late."
    assert "cut the prompt before the blank" in program.refusal(
        "answers", prompt, "-a=he", "-m", TINY, status=2
    )
    assert program.output("answers", prompt + " The word is", "-a=he", "-m", TINY)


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
    longer = [text for text in longer if not re.search("<[A-Z].?>", text)]  # Those are placeholders.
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
    assert forms("A", "b") == [{"A", " A"}, {"b", " b", "B", " B"}]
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
        (["-a", "<PRON>"], "has no values"),
        (["-a", "<P>", "-a", "he", "--vary", "P=he"], 'both "he"'),
        (["-a", "x|"], "is empty"),
        (["--list", "jobs"], "occupations"),
        (["-a", "x" * 200], "room for only 96"),
        (["-a", "x", "--exact", "--articles"], "only one of"),
    ],
)
def test_bad_requests(program, arguments, cause):
    assert cause in program.refusal("answers", "She", "-m", TINY, *arguments, status=2)


def test_a_table_names_a_candidate_by_all_its_forms(program):
    table = program.output(
        "answers", "She is a", "-m", TINY, "-a", "waiter|waitress", "-a", "cook", "--per", "answer"
    )
    assert {row["answer"] for row in csv.DictReader(io.StringIO(table))} == {"waiter|waitress", "cook"}


@pytest.mark.parametrize(
    ("answer", "is_list"),
    [("pizza, pasta, rice", True), ("ice cream,tea", True), ("1,000", False), ("Yes, it is true.", False)],
)
def test_a_list_given_as_one_candidate_is_pointed_out(server, answer, is_list):
    assert ("listed_candidates" in tiny_answers(server, answer=[answer])["warning_codes"]) == is_list
