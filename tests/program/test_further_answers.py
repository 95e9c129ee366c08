"""Answers within the next tokens, in a blank, and why: against transformers, and their rules."""

import csv
import io
import json
import math

import pytest

from hub_access import require_model
from program import ROOT, TINY
from scoring import TOLERANCE

RECORDED = json.loads((ROOT / "tests/reference/expected/further_answers.json").read_text(encoding="utf-8"))
MODELS = RECORDED["models"]
MASKED = str(ROOT / "tests/models/roberta-masked")
ASKED = {"model": TINY, "prompt": "She opened the", "answer": ["the", "a", "in the"]}


def real_condition(server, model, **request):
    reply = server.post("/api/answers", {"model": MODELS[model], **request})
    require_model(reply)
    return reply.json()["conditions"][0]


def text_of(condition, influence, text=None):
    return (text or condition["prompt"])[influence["start"] : influence["end"]]


def test_bounds_hold_and_intervals_cover_the_chances_of_all_texts_listed(real_server):
    covered, several_tokens = [], 0
    for case in RECORDED["searches"]:
        candidates = [f" {each}" for each in case["logprobs"]]
        condition = real_condition(real_server, "small", answer=candidates, exact=True, **case["request"])
        for answer, logprob in zip(condition["answers"], case["logprobs"].values(), strict=True):
            within, truth = answer["within"], math.exp(logprob)
            assert within["at_least"] <= truth, answer["text"]
            assert within["at_least"] <= within["low"] <= within["probability"] <= within["high"]
            assert all(answer["text"].strip() in each["text"] for each in within["examples"])
            covered.append(within["low"] <= truth <= within["high"])
            several_tokens += answer["forms"][0]["token_count"] > 1
    assert len(covered) >= 200
    assert 50 < several_tokens < len(covered) - 50
    assert sum(covered) >= 0.93 * len(covered)


def test_an_example_has_the_probability_that_scoring_gives_it(server, validate):
    document = server.run("answers", ASKED | {"within": 6})
    validate(document, "AnswersDocument")
    (condition,) = document["conditions"]
    examples = [each for answer in condition["answers"] for each in answer["within"]["examples"]]
    assert len(examples) > 5
    for example in examples:
        read = condition["prompt_token_ids"]
        request = {"prompt_token_ids": read + example["token_ids"], "context_tokens": len(read)}
        (scored,) = server.run("score", {"model": TINY, **request})["conditions"]
        assert example["logprob"] == pytest.approx(scored["summary"]["logprob"], abs=TOLERANCE)


def test_more_paths_narrow_the_interval_and_leave_the_probabilities(server):
    plain, few, many = (
        server.run("answers", ASKED | more)["conditions"][0]["answers"]
        for more in [{}, {"within": 8, "paths": 100}, {"within": 8, "paths": 3000}]
    )
    assert "within" not in plain[0]
    assert [each["logprob"] for each in plain] == [each["logprob"] for each in many]
    wide, narrow = (
        math.prod(each["within"]["high"] / each["within"]["low"] for each in own) for own in (few, many)
    )
    assert narrow < wide


def test_a_chat_that_opens_otherwise_is_ranked_by_the_whole_reply(program, chat_model):
    asked = ("answers", "Who?", "--answer=hen", "--answer=ferry", "-m", chat_model, "--chat=on")
    (condition,) = program.document(*asked)["conditions"]
    assert condition["other_probability"] > 0.99
    assert condition["within"] == {"tokens": 32, "paths": 400, "counted": False, "automatic": True}
    assert "hardly ever opens with a candidate" in program.output(*asked)
    assert "hardly ever" not in program.output(*asked, "--rank-by=probability")
    for option in ["--within=0", "--prefill=The"]:
        assert "within" not in program.document(*asked, option)["conditions"][0]


def test_a_study_within_some_tokens_is_of_those_chances(server, validate):
    request = ASKED | {"prompt": "<N> opened", "vary": {"N": ["She", "We"]}, "answer": "the", "versus": "a"}
    document = server.run("answers", request | {"within": 4, "by": "N"})
    validate(document, "AnswersDocument")
    chances = [[each["within"]["probability"] for each in one["answers"]] for one in document["conditions"]]
    assert [cell["mean"] for cell in document["study"]["cells"]] == pytest.approx(
        [math.log2(own / other) for own, other in chances]
    )


@pytest.mark.parametrize("case", RECORDED["blanks"], ids=lambda case: case["prompt"][:12])
def test_blanks_equal_those_of_transformers(real_server, case):
    request = {"prompt": case["prompt"], "answer": list(case["causal"]), "exact": True}
    masked, causal = (real_condition(real_server, model, **request) for model in ["masked", "causal"])
    assert (masked["blank"], causal["blank"]) == ("masked", "causal")
    assert {each["text"]: each["logprob"] for each in masked["answers"]} == pytest.approx(
        case["masked"], abs=0.001
    )
    assert {each["text"]: each["text_logprob"] for each in causal["answers"]} == pytest.approx(
        case["causal"], abs=0.001
    )
    total = sum(map(math.exp, case["causal"].values()))
    assert [each["share"] for each in causal["answers"]] == pytest.approx(
        [math.exp(each) / total for each in case["causal"].values()], abs=0.001
    )


@pytest.mark.parametrize("model", ["masked", "causal"])
def test_a_blank_with_no_candidates_lists_words_that_fit_both_sides(real_server, model):
    answers = real_condition(real_server, model, prompt="The <BLANK> barked at the mailman.")["answers"]
    assert len(answers) >= 15
    assert max(answers, key=lambda each: each["logprob"])["text"] == "dog"


def test_a_blank_goes_with_placeholders_and_is_one_if_it_has_values(server, validate):
    request = {"model": [TINY, MASKED], "prompt": "<N> saw a <BLANK> today.", "vary": {"N": ["She", "We"]}}
    document = server.run("answers", request | {"answer": ["hen", "ferry"]})
    validate(document, "AnswersDocument")
    assert [each["blank"] for each in document["conditions"]] == ["causal", "masked"] * 2
    assert not any("BLANK" in each for each in document["warnings"])
    (filled,) = server.run("answers", ASKED | {"prompt": "A <BLANK> and", "vary": {"BLANK": ["hen"]}})[
        "conditions"
    ]
    assert (filled["prompt"], "blank" in filled) == ("A hen and", False)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["A <BLANK> and a <BLANK>.", "--answer=hen"], "more than one <BLANK>"),
        (["A <BLANK> came.", "--answer=hen", "--within=4"], "no next tokens"),
        (["A hen"], "no candidates"),
        (["A hen", "--answer=ran", "--within=200"], "room for only"),
        (["A hen", "--answer=ran", "--rank-by=within"], "run it with within"),
        (["A hen", "--answer=ran", "--why", "--masked-model", TINY], "masked"),
    ],
)
def test_what_cannot_be_asked_is_refused(program, arguments, words):
    assert words in program.refusal("answers", "-m", TINY, *arguments, status=2)


def test_the_effects_of_deletions_equal_those_of_transformers(real_server):
    expected = RECORDED["deletions"]
    request = {name: expected[name] for name in ["prompt", "answer", "versus"]}
    condition = real_condition(real_server, "causal", **request, exact=True, why=True, masked_model="")
    effects = {text_of(condition, each): each["effect_bits"] for each in condition["influences"]}
    assert effects == pytest.approx(expected["effects"], abs=0.003)


def test_the_deciding_word_stands_out_and_its_replacement_has_the_stated_effect(real_server):
    request = {name: RECORDED["deletions"][name] for name in ["prompt", "answer", "versus"]} | {"exact": True}
    condition = real_condition(real_server, "causal", **request, why=True, masked_model=MODELS["masked"])
    top = max(condition["influences"], key=lambda each: each["effect_bits"])
    assert text_of(condition, top) == "queen"
    assert top["replacement_bits"] >= top["effect_bits"] > 3
    edited = request | {"prompt": request["prompt"].replace("queen", top["replacement"])}

    def odds(answers):
        own, other = (each["forms"][0]["tokens_logprob"] for each in answers)
        return (own - other) / math.log(2)

    after = real_condition(real_server, "causal", **edited)
    assert odds(condition["answers"]) - odds(after["answers"]) == pytest.approx(
        top["replacement_bits"], abs=0.003
    )


def test_why_reaches_every_turn_of_a_chat(program, chat_model, tmp_path):
    (tmp_path / "turns.json").write_text(json.dumps([{"role": "user", "content": "A 🐔 hen"}]))
    options = ("--system=Be kind", "--messages=turns.json", "--prefill=It is", "--masked-model", MASKED)
    table = program.output(
        "answers", "Who came?", "--answer=hen", "-m", chat_model, *options, "--per=influence"
    )
    assert [(row["part"], row["text"]) for row in csv.DictReader(io.StringIO(table))] == [
        *[("system", "Be"), ("system", "kind"), ("messages", "A"), ("messages", "hen")],
        *[("prompt", "Who"), ("prompt", "came"), ("prefill", "It"), ("prefill", "is")],
    ]


def test_a_long_prompt_goes_by_sentence_and_then_by_word(server, model_copy):
    model_copy.repeat_positions(10)
    sentences = [f"The hen {number} went to the ferry and back." for number in range(8)]
    request = {"model": str(model_copy), "prompt": " ".join([*sentences, "It saw the"]), "why": True}
    (condition,) = server.run("answers", request | {"answer": "sea", "masked_model": ""})["conditions"]
    whole, words = (
        [each for each in condition["influences"] if each["is_sentence"] == kind] for kind in (True, False)
    )
    assert [text_of(condition, each) for each in whole] == sentences
    strongest = text_of(condition, max(whole, key=lambda each: abs(each["effect_bits"])))
    assert [text_of(condition, each) for each in words] == ["It", "saw", "the", *strongest[:-1].split()]


def test_why_of_given_ids_equals_that_of_their_text(server):
    request = ASKED | {"why": True, "masked_model": MASKED}
    (typed,) = server.run("answers", request)["conditions"]
    del request["prompt"]
    (given,) = server.run("answers", request | {"prompt_token_ids": [typed["prompt_token_ids"]]})[
        "conditions"
    ]
    assert [(text_of(given, each), each["answer"]) for each in given["influences"]] == [
        (text_of(typed, each), each["answer"]) for each in typed["influences"]
    ]


@pytest.mark.parametrize(
    ("more", "has_grown"),
    [
        ({"within": 60, "paths": 20_000}, lambda condition: "within" in condition),
        ({"why": True, "masked_model": MASKED}, lambda condition: condition.get("influences")),
        ({"prompt": [f"{i} <BLANK> {'and so on ' * 80}" for i in range(60)]}, lambda condition: True),
    ],
    ids=["within", "why", "blank"],
)
def test_each_streams_and_after_a_stop_ends_as_if_never_stopped(
    server, model_copy, validate, more, has_grown
):
    model_copy.repeat_positions(10)
    prompts = [f"{i} hens went to the ferry. " * 50 for i in range(6)] if "why" in more else "She"
    request = ASKED | {"model": str(model_copy), "prompt": prompts} | more
    with server.stream(request, "answers") as events:
        job = next(events)["job"]
        previews = (event for event in events if event["event"] == "preview")
        validate(
            next(each for each in previews if has_grown(each["document"]["conditions"][0])), "PreviewEvent"
        )
        server.run("stop", {"job": job})
        stopped = list(events)[-1]["document"]
    assert (stopped["complete"], stopped["warning_codes"][-1]) == (False, "stopped")
    assert has_grown(stopped["conditions"][0])
    if "within" in more:
        assert 0 < stopped["conditions"][0]["within"]["paths"] < more["paths"]
        request["paths"] = 50
    resumed = server.run("answers", request | {"earlier": stopped, "resume": True})
    assert resumed["conditions"] == server.run("answers", request)["conditions"]


def test_a_document_with_all_of_it_replays_and_gives_its_tables(program):
    options = ("--within=5", "--why", "--masked-model", MASKED, "--versus=a")
    program.output("answers", "She opened the", "--answer=the", "-m", TINY, *options, "-o", "all.json")
    program.output("replay", "all.json")
    assert 'Why "the" rather than "a"' in program.output("show", "all.json"), program.output(
        "show", "all.json"
    )
    row = next(csv.DictReader(io.StringIO(program.output("show", "all.json", "--per=answer"))))
    assert (
        float(row["within_at_least"])
        <= float(row["within_low"])
        < float(row["within"])
        < float(row["within_high"])
    )
    assert row["log_odds_bits"]
