import json
from pathlib import Path

import pytest

from mock_hub import COMMIT
from program import ROOT, TINY, TINY_CONTEXT, TINY_END_OF_TEXT
from server import serving

WEIGHT_BYTES = Path(TINY, "model.safetensors").stat().st_size


def models(program, *words):
    listed = json.loads(program.output("models", "--json", *words))["models"]
    return {model["id"]: model for model in listed}


def test_an_empty_cache_lists_suggestions_without_the_network(program_with_hub, hub, validate):
    listed = models(program_with_hub)
    validate({"models": list(listed.values())}, "ModelList")
    assert "openai-community/gpt2" in listed
    assert all(model["note"] and model["size_bytes"] and not model["cached"] for model in listed.values())
    assert "548 MB  suggested" in program_with_hub.output("models")
    assert hub.paths == []


def test_describe_downloads_no_weights_and_pull_does(program_with_hub, hub):
    described = models(program_with_hub, "describe", "tiny/open")["tiny/open"]
    expected = {
        "revision": COMMIT,
        "model_type": "gpt2",
        "task": "causal",
        "cached": False,
        "size_bytes": WEIGHT_BYTES,
        "context_tokens": TINY_CONTEXT,
        "end_of_text_ids": [TINY_END_OF_TEXT],
        "chat_template": False,
    }
    assert {key: described[key] for key in expected} == expected
    assert "tiny/open" not in models(program_with_hub)

    assert models(program_with_hub, "pull", "tiny/open")["tiny/open"]["cached"]
    hub.paths.clear()
    listed = models(program_with_hub)
    assert (listed["tiny/open"]["cached"], listed["tiny/open"]["size_bytes"]) == (True, WEIGHT_BYTES)
    assert program_with_hub.condition("a", "-n1", model="tiny/open")["model"]["revision"] == COMMIT
    assert hub.paths == []
    with serving(program_with_hub) as server:
        assert server.get("/api/models").json() == {"models": list(listed.values())}


def test_an_encoder_is_described_but_draws_no_tree(program):
    classifier = str(ROOT / "tests/models/bert-classification")
    assert "classification" in program.output("models", "describe", classifier)
    assert "a model that writes text" in program.refusal("tree", "a", "-m", classifier, status=2)


@pytest.mark.parametrize("words", [["pull"], ["remove", "gpt2"], ["list", "gpt2"]])
def test_other_words_get_the_usage(program, words):
    assert "models pull MODEL" in program.refusal("models", *words, status=2)


def test_an_empty_list_of_models_is_not_the_default(server):
    reply = server.post("/api/tree", {"prompt": "a", "model": []})
    assert (reply.status, reply.json()["error"]["code"]) == (400, "bad_request")
