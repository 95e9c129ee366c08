"""The document: its schema, its arithmetic, and that every front end gives the same one."""

import json
import math

import pytest

from program import ROOT, TINY, TINY_END_OF_TEXT

RECORDED = json.loads((ROOT / "tests/reference/expected/tiny/gpt2.json").read_text())
PROMPTS = ["The ferry leaves", "東京 🫖", "", "She opened the "]


def test_document_follows_the_schema(program, validate):
    document = program.tree(*PROMPTS, "-k", "4", "-n", "12")
    validate(document, "TreeDocument")
    statuses = {node["status"] for condition in document["conditions"] for node in condition["nodes"]}
    assert statuses >= {"extended", "dropped", "eos", "length"}


def test_served_description_is_the_documented_one(server, openapi):
    assert server.get("/api/openapi.json").json() == openapi


def test_command_line_and_http_give_the_same_document(program, server):
    from_flags = program.tree(
        *["<WHO> opened the", "--vary", "WHO=She", "--vary", "WHO=He", "-k", "4", "-n", "5", "-n", "9"],
        *["--length-penalty", "0.5", "--early-stopping", "never", "--no-repeat-ngram", "2", "--top", "3"],
        *["--start", "newline", "--special"],
    )
    request = {
        "prompt": ["<WHO> opened the"],
        "vary": {"WHO": ["She", "He"]},
        "model": [TINY],
        "beams": 4,
        "length": [5, 9],
        "length_penalty": 0.5,
        "early_stopping": "never",
        "no_repeat_ngram": 2,
        "top": 3,
        "start": "newline",
        "special": True,
    }
    assert server.tree(request) == from_flags


def test_the_request_in_a_document_gives_that_document_again(program, server):
    document = program.tree("The ferry leaves", "-n", "6")
    assert server.tree(document["request"]) == document


def test_thread_count_changes_no_digit(program):
    assert program.tree(*PROMPTS, "--threads", "1") == program.tree(*PROMPTS, "--threads", "2")


def test_every_option_reaches_the_search(server):
    searches = [each for each in RECORDED["searches"] if each["eos_token_ids"] == [TINY_END_OF_TEXT]]
    assert len(searches) > 50
    for search in searches:
        options = ["prompt_token_ids", "beams", "length_penalty", "early_stopping", "no_repeat_ngram"]
        request = {"model": [TINY], "length": [search["length"]], **{name: search[name] for name in options}}
        (condition,) = server.tree(request)["conditions"]
        assert [(beam["token_ids"], beam["logprob"]) for beam in condition["beams"]] == [
            (result["token_ids"], pytest.approx(result["logprob"], abs=1e-4)) for result in search["results"]
        ], request
        assert (condition["ended"] == "settled") == (search["steps"] < search["length"]), request


def test_alternatives_are_the_likeliest_tokens(server):
    sequence = RECORDED["sequences"][3]
    request = {"model": [TINY], "prompt_token_ids": sequence["token_ids"], "length": [1], "top": 7}
    first = server.tree(request)["conditions"][0]["nodes"][1]
    likeliest = sorted(enumerate(sequence["next"]), key=lambda entry: -entry[1])[:7]
    assert [(token["token_id"], token["logprob"]) for token in first["top"]] == [
        (token_id, pytest.approx(logprob, abs=1e-4)) for token_id, logprob in likeliest
    ]


def test_probabilities_add_up(program):
    for condition in program.tree(*PROMPTS, "-k", "5", "-n", "12", "--length-penalty", "2")["conditions"]:
        nodes = condition["nodes"]
        for node in nodes[1:]:
            parent = nodes[node["parent"]]
            assert node["depth"] == parent["depth"] + 1
            assert node["path_logprob"] == pytest.approx(parent["path_logprob"] + node["logprob"], abs=1e-4)
        for node in nodes:
            if node["status"] in ("extended", "dropped"):
                kept = sum(math.exp(child["logprob"]) for child in nodes if child["parent"] == node["id"])
                assert kept + node["left_out_probability"] == pytest.approx(1, abs=1e-5)
        for beam in condition["beams"]:
            assert beam["logprob"] == nodes[beam["node"]]["path_logprob"]
            assert beam["score"] == pytest.approx(beam["logprob"] / len(beam["token_ids"]) ** 2)
