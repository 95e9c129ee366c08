"""The document and the events of `score`: their form, comparisons, and what `omit_before` leaves out."""

import json

import pytest

from program import TINY
from scoring import CASES, TOLERANCE, bits, model_named, score, score_document
from server import JSON

TEXT = CASES["tiny-gpt2"]["plain, unicode"]["request"]["text"]
LONG_TEXT = CASES["tiny-gpt2"]["default window"]["request"]["text"]
BOTH = [TINY, model_named("tiny-bert")]
REQUESTS = {
    "several windows": {"text": [LONG_TEXT], "model": [TINY]},
    "no start": {"text": ["Tea 🫖", ""], "model": [TINY], "start": "none"},
    "two models": {"text": [TEXT], "model": BOTH},
    "suggestions": {"text": [TEXT], "model": BOTH, "suggest_at": [5]},
    "straddling": {"text": ["e window"], "model": [TINY], "context": "She opened th"},
    "table": {"table": "id,sentence\n1,The tide is in.\n2,We met.\n", "model": [TINY]},
}


def document_for(server, request):
    reply = server.post("/api/score", request)
    assert reply.status == 200, reply.body
    return reply.json()


def events_for(server, request):
    headers = JSON | {"Accept": "application/x-ndjson"}
    with server.open("POST", "/api/score", json.dumps(request).encode(), headers) as response:
        assert response.status == 200, response.read()
        return [json.loads(line) for line in response]


@pytest.mark.parametrize("name", REQUESTS)
def test_documents_and_events_fit_their_schemas(server, validate, name):
    events = events_for(server, REQUESTS[name])
    for event in events:
        validate(event, "ScoreEvent")
    document = document_for(server, REQUESTS[name])
    validate(document, "ScoreDocument")
    assert events[-1] == {"event": "document", "document": document}
    assert [event["text"] for event in events if event["event"] == "warning"] == document["warnings"]


@pytest.mark.parametrize("model", BOTH, ids=["causal", "masked"])
def test_streamed_tokens_are_those_of_the_document(server, model):
    *events, last = events_for(server, {"text": ["Nobody has asked for this. " * 8], "model": [model]})
    tokens, streamed = last["document"]["conditions"][0]["tokens"], []
    for event in (event for event in events if event["event"] == "tokens"):
        assert (event["index"], event["first_token"], event["token_count"]) == (0, len(streamed), len(tokens))
        streamed += event["tokens"]
    assert streamed == tokens


def test_a_documents_request_makes_it_again(server):
    document = score_document(server, "tiny-gpt2", TEXT, window=8, words="whitespace", context="Then. ")
    assert document_for(server, document["request"]) == document


@pytest.mark.parametrize("model", ["tiny-gpt2", "tiny-bert"])
def test_omit_before_leaves_out_early_tokens_and_changes_nothing_else(server, model):
    offset = TEXT.index(" and")
    whole, tail = score(server, model, TEXT), score(server, model, TEXT, omit_before=offset)
    assert tail["tokens"] == [token for token in whole["tokens"] if token["end"] > offset]
    assert tail["words"] == [word for word in whole["words"] if word["end"] > offset]
    assert tail["omitted_tokens"] == len(whole["tokens"]) - len(tail["tokens"]) > 0
    assert tail["summary"] == whole["summary"]


def test_two_models_are_compared_word_by_word_across_tokenizers(server):
    first, second = document_for(server, REQUESTS["two models"])["conditions"]
    assert len(first["tokens"]) != len(second["tokens"])
    assert first["comparison"] is None
    comparison = second["comparison"]
    assert comparison["other"] == 0
    expected = [
        {
            **{name: own[name] for name in ("text", "start", "end")},
            "surprisal": bits(own["logprob"]),
            "other_surprisal": bits(other["logprob"]),
            "difference": bits(own["logprob"] - other["logprob"]),
        }
        for own, other in zip(
            CASES["tiny-bert"]["plain"]["words"], CASES["tiny-gpt2"]["plain, unicode"]["words"], strict=True
        )
    ]
    assert comparison["words"] == [pytest.approx(word, abs=TOLERANCE) for word in expected]
    assert comparison["largest"] == sorted(comparison["words"], key=lambda word: -abs(word["difference"]))


def test_only_the_ten_largest_disagreements_are_listed(server):
    request = {"text": [LONG_TEXT], "model": [TINY, TINY + "-untied"]}
    comparison = document_for(server, request)["conditions"][1]["comparison"]
    assert len(comparison["words"]) > 10
    assert (
        comparison["largest"] == sorted(comparison["words"], key=lambda word: -abs(word["difference"]))[:10]
    )
