"""Asks for scores, and compares them with those recorded by tests/reference/record_scores.py."""

import json
import math

import pytest

from hub_access import require_model
from program import ROOT

TOLERANCE = 1e-3
RECORDINGS = {
    file.stem: json.loads(file.read_text(encoding="utf-8"))
    for file in sorted((ROOT / "tests/reference/expected/scores").glob("*.json"))
}
CASES = {model: {case["name"]: case for case in each["cases"]} for model, each in RECORDINGS.items()}


def model_named(name):
    model, revision = RECORDINGS[name]["model"], RECORDINGS[name]["revision"]
    return f"{model}@{revision}" if revision else str(ROOT / model)


def bits(logprob):
    return -logprob / math.log(2)


def score_document(server, model, text, **options):
    reply = server.post("/api/score", {"model": [model_named(model)], "text": [text], **options})
    require_model(reply)
    return reply.json()


def score(server, model, text, **options):
    (condition,) = score_document(server, model, text, **options)["conditions"]
    return condition


def score_case(server, model, name):
    return score(server, model, **CASES[model][name]["request"])


def recorded_total(model, name):
    return sum(token["logprob"] for token in CASES[model][name]["tokens"] if token["logprob"] is not None)


def token_reading(condition, text):
    (token,) = (token for token in condition["tokens"] if token["text"] == text)
    return token


def takes_a_blank_lines_place(before, token, expected):
    """The likeliest token's id and probability are checked against the recording too."""
    return (
        before.endswith("\n")
        and not token["text"].startswith("\n")
        and token["top"][0]["text"] == "\n"
        and math.exp(expected["top_logprobs"][0]) > 0.9
    )


def assert_token_matches(token, expected, before):
    assert token["token_id"] == expected["token_id"]
    if "offsets" in expected:
        assert [token["start"], token["end"]] == expected["offsets"]
    if expected["logprob"] is None:
        measures = ("logprob", "rank", "surprisal", "entropy", "unexpectedness")
        assert ([token[name] for name in measures], token["top"]) == ([None] * len(measures), [])
        return
    for measure in ("logprob", "entropy"):
        assert token[measure] == pytest.approx(expected[measure], abs=TOLERANCE), (measure, token)
    if takes_a_blank_lines_place(before, token, expected):
        assert token["unexpectedness"] is None
    else:
        # A quotient: where the model is nearly certain it is large, and its rounding grows with it.
        assert token["unexpectedness"] == pytest.approx(expected["unexpectedness"], abs=TOLERANCE, rel=1e-4)
    assert token["surprisal"] == pytest.approx(bits(token["logprob"]), abs=1e-5)
    best_rank, worst_rank = expected["ranks"]
    assert best_rank <= token["rank"] <= worst_rank
    top = token["top"][: len(expected["top_logprobs"])]
    assert [each["logprob"] for each in top] == pytest.approx(expected["top_logprobs"], abs=TOLERANCE)
    if expected["top_ids"]:
        assert [each["token_id"] for each in top] == expected["top_ids"]


def assert_summary_matches(condition, expected_tokens):
    summary = condition["summary"]
    logprobs = [token["logprob"] for token in expected_tokens if token["logprob"] is not None]
    assert summary["scored_tokens"] == len(logprobs)
    if not logprobs:
        assert (summary["logprob"], summary["perplexity"]) == (None, None)
        return
    mean = sum(logprobs) / len(logprobs)
    assert summary["logprob"] / len(logprobs) == pytest.approx(mean, abs=TOLERANCE)
    assert summary["perplexity"] == pytest.approx(math.exp(-mean), rel=TOLERANCE)
    ranks = [token["rank"] for token in condition["tokens"] if token["rank"]]
    bands = [(0, 10), (10, 100), (100, 1000), (1000, math.inf)]
    assert summary["rank_bands"] == [sum(low < rank <= high for rank in ranks) for low, high in bands]


def assert_matches(condition, case):
    assert {name: condition[name] for name in case["condition"]} == case["condition"]
    before = ""
    for token, expected in zip(condition["tokens"], case["tokens"], strict=True):
        assert_token_matches(token, expected, before)
        before = token["text"]
    assert_summary_matches(condition, case["tokens"])
    if case["words"]:
        for word, expected in zip(condition["words"], case["words"], strict=True):
            assert {name: word[name] for name in expected} == pytest.approx(expected, abs=TOLERANCE)
