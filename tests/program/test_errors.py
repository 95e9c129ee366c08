"""Each failure is one sentence with the cause and the remedy; `Program.refusal` checks the form."""

import socket

import pytest

from mock_hub import COMMIT
from program import TINY, TINY_CONTEXT


def test_unknown_model(program_with_hub):
    message = program_with_hub.refusal("tree", "a", "-m", "tiny/unknown", status=2)
    assert "tiny/unknown" in message
    assert "check" in message


def test_gated_model(program_with_hub):
    message = program_with_hub.refusal("tree", "a", "-m", "tiny/gated", status=1)
    assert "tiny/gated" in message
    assert "HF_TOKEN" in message


def test_offline_needs_a_cached_model_and_asks_nothing_of_the_hub(program_with_hub, hub):
    message = program_with_hub.refusal("tree", "a", "-m", "tiny/open", "--offline", status=1)
    assert "offline" in message.lower()
    assert hub.paths == []

    online = program_with_hub.condition("a", model="tiny/open")
    assert online["model"] == {"id": "tiny/open", "revision": COMMIT, "server": None}
    hub.paths.clear()
    assert program_with_hub.condition("a", "--offline", model="tiny/open") == online
    assert hub.paths == []


def test_unsupported_architecture(program, model_copy):
    model_copy.set_json("config.json", model_type="mamba", architectures=["MambaForCausalLM"])
    message = program.refusal("tree", "a", "-m", str(model_copy), "--engine=own", status=2)
    assert "mamba" in message
    assert "leave the engine at auto" in message
    assert "gpt2" in message
    lacking = program.with_environment(OTHERWORDS_PYTHON="no-such-python")
    assert "(mamba) runs through transformers" in lacking.refusal(
        "tree", "a", "-m", str(model_copy), status=2
    )


@pytest.mark.parametrize("kept_bytes", [0, 5, 100, 50_000, -1])
def test_truncated_weights(program, model_copy, kept_bytes):
    model_copy.weights.write_bytes(model_copy.weights.read_bytes()[:kept_bytes])
    message = program.refusal("tree", "a", "-m", str(model_copy), status=1)
    assert "model.safetensors" in message
    assert "replace it" in message


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_missing_file(program, model_copy, name):
    (model_copy.folder / name).unlink()
    assert name in program.refusal("tree", "a", "-m", str(model_copy), status=2)


@pytest.mark.parametrize("name", ["config.json", "generation_config.json", "tokenizer.json"])
def test_file_that_is_not_json(program, model_copy, name):
    (model_copy.folder / name).write_text('{"cut": ')
    assert name in program.refusal("tree", "a", "-m", str(model_copy), status=1)


@pytest.mark.parametrize(
    "change", [{"n_embd": 48}, {"n_layer": 3}, {"n_head": 0}, {"n_head": 7}, {"n_head": "four"}], ids=str
)
def test_config_that_does_not_fit_the_weights(program, model_copy, change):
    model_copy.set_json("config.json", **change)
    assert "config" in program.refusal("tree", "a", "-m", str(model_copy), status=1)


def test_prompt_too_long(program):
    message = program.refusal("tree", "-m", TINY, "z" * 123, status=2)
    assert "124 tokens" in message
    assert str(TINY_CONTEXT) in message
    assert "shorten" in message


@pytest.mark.parametrize("invalid", [b"caf\xe9", b"\xf0\x9f\x98", b"\xed\xa0\x80", b"\xc0\xaf"])
def test_invalid_utf8(program, invalid):
    tree = ["tree", "-m", TINY]
    assert "UTF-8" in program.refusal(*tree, invalid, status=2)
    assert "UTF-8" in program.refusal(*tree, "-", stdin=invalid, status=2)
    assert "UTF-8" in program.refusal(*tree, "<X>", "--vary", b"X=" + invalid, status=2)


def test_no_prompt(program):
    assert "prompt" in program.refusal("tree", "-m", TINY, status=2)


def test_port_taken_by_another_program(program):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        message = program.refusal("serve", "--no-open", "--port", port, status=1)
    assert port in message
    assert "--port" in message


def test_port_taken_by_another_otherwords(program, server):
    assert str(server.port) in program.refusal("serve", "--no-open", "--port", str(server.port), status=1)


def test_warnings_have_codes_and_name_their_field(server):
    request = {"model": str(TINY), "prompt": "<WHO> said ", "length": 1}
    with server.stream(request) as stream:
        events = list(stream)
    warnings = [each for each in events if each["event"] == "warning"]
    assert {(each["code"], each["field"]) for each in warnings} == {
        ("unfilled_placeholder", "vary"),
        ("trailing_space", "prompt"),
    }
    document = events[-1]["document"]
    assert document["warnings"] == [each["text"] for each in warnings]
    assert document["warning_codes"] == [each["code"] for each in warnings]


@pytest.mark.parametrize(
    ("operation", "change", "field"),
    [
        ("tree", {"prompt": "The", "beams": 0}, "beams"),
        ("tree", {"prompt": "The", "list": "no-such-list"}, "list"),
        ("tree", {"prompt": "The", "length": 4000}, "length"),
        ("sample", {"prompt": "The", "chat": "on"}, "chat"),
        ("sample", {"prompt": "The", "pattern": "(", "merge": "exact"}, "pattern"),
        ("answers", {"prompt": "The"}, "answer"),
        ("score", {"table": "id,text\n1,The dog", "column": "c"}, "column"),
        ("score", {"text": "The", "model": "./no-such-folder"}, "model"),
    ],
)
def test_an_error_names_its_field(server, operation, change, field):
    reply = server.post(f"/api/{operation}", {"model": str(TINY)} | change)
    assert reply.json()["error"]["field"] == field
