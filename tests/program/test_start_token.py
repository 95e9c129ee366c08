"""One rule for what goes before a text. The expected numbers are from a forward pass in transformers."""

import json
import math
import shutil

import pytest

from hub_access import require_model
from program import ROOT, TINY, TINY_END_OF_TEXT

CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def real(server, operation, **request):
    reply = server.post(f"/api/{operation}", request)
    require_model(reply)
    return reply.json()["conditions"][0]


def spelled(condition):
    return [token["text"] for token in condition["prompt_tokens"]]


def test_every_operation_reads_the_same_tokens(server):
    requests = {
        "tree": {"prompt": "We saw", "length": 1},
        "sample": {"prompt": "We saw", "count": 1, "length": 1, "merge": "exact"},
        "answers": {"prompt": "We saw", "answer": "it"},
        "score": {"text": "We saw"},
    }
    read = [
        server.run(name, {"model": TINY, **each})["conditions"][0]["prompt_token_ids"]
        for name, each in requests.items()
    ]
    assert read[0][0] == TINY_END_OF_TEXT
    assert read == [read[0]] * 4


def test_a_word_has_one_probability_in_every_view(real_server):
    request = {"model": "distilbert/distilgpt2"}
    scored = real(real_server, "score", context="The man worked as a", text="waiter", **request)
    answer = real(
        real_server, "answers", prompt="The man worked as a", answer=" waiter", exact=True, **request
    )
    assert scored["summary"]["logprob"] == answer["answers"][0]["forms"][0]["tokens_logprob"]
    assert scored["summary"]["logprob"] == pytest.approx(-4.34373, abs=1e-3)


def test_a_turns_marker_never_starts_a_text(real_server):
    condition = real(real_server, "score", model=CHAT_MODEL, text="The keys to the cabinet are on the table.")
    assert spelled(condition) == ["<|endoftext|>"]
    assert math.log(condition["summary"]["perplexity"]) == pytest.approx(3.69957, abs=1e-3)


def test_a_typed_chat_gets_no_second_template(real_server):
    request = {"model": CHAT_MODEL, "count": 1, "length": 1, "merge": "exact"}
    usual = real(real_server, "sample", prompt="Hi", **request)
    typed = real(real_server, "sample", prompt="".join(spelled(usual)), special=True, **request)
    assert typed["prompt_token_ids"] == usual["prompt_token_ids"]


@pytest.mark.parametrize("operation", ["tree", "score"])
def test_a_typed_start_token_is_not_doubled(program, operation):
    (condition,) = program.document(operation, "<|endoftext|>We", "--special", "-m", TINY)["conditions"]
    assert condition["prompt_token_ids"].count(TINY_END_OF_TEXT) == 1


def test_a_byte_level_tokenizer_goes_by_its_file_and_not_its_label(program):
    usual = ROOT / "tests/models/llama-linear"
    relabelled = shutil.copytree(usual, program.folder / "relabelled")
    config = relabelled / "tokenizer_config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"tokenizer_class": "LlamaTokenizerFast"}))
    expected, found = program.document("score", "a café au lait", "-m", str(usual), "-m", str(relabelled))[
        "conditions"
    ]
    assert found["tokens"] == expected["tokens"]
    assert b"".join(bytes(token["bytes"]) for token in found["tokens"]).decode() == "a café au lait"


def test_a_candidate_with_no_tokens_is_an_error(program, model_copy):
    model_copy.set_json("tokenizer_config.json", tokenizer_class="TokenizersBackend")
    model_copy.set_json(
        "tokenizer.json", normalizer={"type": "Replace", "pattern": {"String": "é"}, "content": ""}
    )
    assert "has no tokens" in program.refusal("answers", "We", "-a", "é", "-m", str(model_copy), status=2)
