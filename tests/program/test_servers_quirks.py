"""What particular servers and services do, as read in their source or their clients'."""

import json
import math
import time
from dataclasses import dataclass, replace

import pytest

from mock_servers import running, table
from mock_servers.faults import Fault
from mock_servers.ollama import Ollama
from mock_servers.openai_chat import OpenAiChat
from mock_servers.openai_shapes import chat_reply
from mock_servers.openrouter import OpenRouter
from mock_servers.replies import lines, whole
from mock_servers.usage import WITH_IDS, failure, mock_of, outputs_of, sampling, warns


@dataclass
class Instead(Fault):
    given: object

    def reply(self, reply, dialect):
        return self.given


def top_of(document):
    return [
        (bytes(each["bytes"]).decode(), round(math.exp(each["logprob"]), 2))
        for each in document["conditions"][0]["nodes"][1]["top"]
    ]


def test_an_ollama_model_with_a_renderer_chats(program):
    shown = {"template": "{{ .Prompt }}", "modelfile": "FROM x\nTEMPLATE {{ .Prompt }}\nRENDERER qwen3.5\n"}
    with running(Ollama(shown=shown)) as mock:
        document = program.document("sample", "The ferry", "-m", mock.model, "-c1", "-n2", "--merge=exact")
    assert document["conditions"][0]["chat"]
    assert mock.watched[0].path == "/api/chat"


def test_ollama_gets_the_start_token_that_it_does_not_add(program):
    facts = {"add_bos_token": False, "bos_token_id": 1, "tokens": ["<|endoftext|>", "<|im_start|>"]}
    with running(
        Ollama(shown={"model_info": {f"tokenizer.ggml.{name}": value for name, value in facts.items()}})
    ) as mock:
        program.document(*sampling("ollama", mock.model))
    assert mock.watched[0].body["prompt"] == "<|endoftext|>The ferry"


def test_what_a_modelfile_adds_to_a_chat_is_said(program):
    with running(Ollama(shown={"system": "You are a pirate.", "messages": [{}, {}]})) as mock:
        chat = ("sample", "Hi", "-m", mock.model, "-c1", "-n2", "--merge=exact")
        assert warns(program.document(*chat), "You are a pirate.")
        assert warns(program.document(*chat), "the 2 messages")
        assert not warns(program.document(*chat, "--system=Be brief."), "pirate")
        assert not warns(program.document(*chat, "--chat=off"), "Modelfile")


@pytest.mark.parametrize(
    ("prompt", "likeliest"),
    [("Some tea", [(" \ufffd", 0.7), (" is", 0.28)]), ("~", [("\ufffd", 0.25), ("\ufffd", 0.2)])],
)
def test_a_token_that_ollama_cuts_is_neither_a_space_nor_the_end(program, prompt, likeliest):
    with mock_of("ollama") as mock:
        document = program.tree(prompt, "-k2", "-n1", "--top=2", model=mock.model)
    assert top_of(document) == likeliest


def test_a_real_space_from_ollama_stays_one(program):
    with mock_of("ollama") as mock:
        document = program.tree("In #", "-k2", "-n1", "--top=2", model=mock.model)
    assert top_of(document) == [(" \ufffd", 0.5), (" ", 0.4)]


@pytest.mark.parametrize("ending", [[], [{"error": "prediction aborted, token repeat limit reached"}]])
def test_an_output_that_ollama_breaks_off_for_repeating_is_kept(program, ending):
    with mock_of("ollama") as mock:
        mock.inject(then=Instead(lines([*[{"response": " no", "done": False}] * 31, *ending])))
        document = program.document(*sampling("ollama", mock.model, length=99))
    assert [(each["text"], each["finish"]) for each in outputs_of(document)] == [(" no" * 31, None)]
    assert (len(mock.watched), document["complete"]) == (1, True)


def test_ollamas_thinking_is_kept_apart_and_can_be_switched(program):
    with mock_of("ollama") as mock:
        mock.inject(Instead(lines([{"thinking": "Hm.", "response": ""}, {"response": "Yes", "done": True}])))
        (output,) = outputs_of(program.document(*sampling("ollama", mock.model)))
        program.document("sample", "The ferry", "-m", mock.model, "-c1", "--reasoning=off", "--merge=exact")
    assert (output["reasoning"], output["text"]) == ("Hm.", "Yes")
    assert mock.watched[-1].body["think"] is False


@pytest.mark.parametrize("kind", WITH_IDS)
def test_an_end_token_of_any_spelling_is_learned(program, monkeypatch, kind):
    end = b"{over}"
    monkeypatch.setattr(table, "PIECES", [end if piece == table.END else piece for piece in table.PIECES])
    monkeypatch.setattr(table, "SPECIALS", (end, *table.SPECIALS[1:]))
    monkeypatch.setattr(table, "ID", {piece: number for number, piece in enumerate(table.PIECES)})
    monkeypatch.setattr(table, "encode_chat", lambda *_: table.encode("is late"))
    monkeypatch.setitem(table.ROWS, (b".",), {end: 0.65, b" The": 0.33})
    monkeypatch.setattr(table, "END", end)
    with mock_of(kind) as mock:
        (beam,) = program.condition("The ferry is late", "-k1", "-n9", model=mock.model)["beams"]
    assert beam["token_ids"] == [table.ID[b" today"], table.ID[b"."], table.ID[end]]


def test_vllms_watermark_is_declined(program):
    with mock_of("vllm") as mock:
        document = program.document(*sampling("vllm", mock.model, count=8))
    assert len({each["text"] for each in outputs_of(document)}) > 1


class DrawsARareToken(Fault):
    def steps(self, steps):
        return [replace(step, id=200, logprob=-70.0) for step in steps]


def test_the_token_that_vllm_drew_is_no_alternative(program):
    with mock_of("vllm") as mock:
        mock.inject(then=DrawsARareToken())
        document = program.tree("The ferry", "-k1", "-n1", "--top=25", model=mock.model)
    assert len(top_of(document)) == 20


def test_sglangs_values_are_raw_at_temperature_one_whatever_is_cut(program):
    with mock_of("sglang") as mock:
        (output,) = outputs_of(program.document(*sampling("sglang", mock.model, "--top-k=1", length=1)))
    assert (output["text"], output["logprob"]) == (" left", pytest.approx(math.log(0.5)))


def test_openrouter_is_held_to_one_provider(program, validate):
    with running(OpenRouter()) as mock:
        model = f"{mock.url}#org/table"
        document = program.document(*sampling("openai-chat", model, "--top-k=1", count=6))
        assert {request.provider for request in mock.watched} == {"full/bf16"}
        assert "does not take top_k" in failure(
            program, *sampling("openai-chat", f"{model}@cheap/fp4", "--top-k=1"), status=2
        )
        assert "full/bf16, cheap/fp4" in failure(
            program, *sampling("openai-chat", f"{model}@other"), status=2
        )
    validate(document, "SampleDocument")
    assert document["conditions"][0]["model"]["server"]["provider"] == "full/bf16"
    assert {each["text"] for each in outputs_of(document)} == {"Red and the boat"}


class Reasoner(OpenAiChat):
    """Spends the length unseen, unless it is told not to reason."""

    def chat(self, request):
        reply = super().chat(request)
        return reply if request.body.get("reasoning_effort") == "none" else chat_reply(request, [])


def test_a_paid_run_stops_at_the_first_outputs_that_reasoning_used_up(program):
    with running(Reasoner()) as mock:
        program.output("servers", "add", "paid", mock.url, "--hosted=yes")
        command = sampling("openai-chat", "paid:table", count=20, length=40)
        result = program.run(*command)
        assert (result.status, len(mock.watched)) == (1, 3)
        assert "set reasoning to off" in result.stderr
        assert all(each["text"] for each in outputs_of(program.document(*command, "--reasoning=off")))


def test_geminis_wait_is_read_from_the_body(program):
    details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "1.5s"}]
    with mock_of("gemini") as mock:
        mock.inject(Instead(whole([{"error": {"code": 429, "details": details}}], status=429)))
        program.document(*sampling("gemini", mock.model))
    first, second = mock.watched
    assert second.arrived - first.arrived >= 1.5


def test_the_hubs_limit_is_waited_out_and_shown(program_with_hub, hub):
    hub.limits = ['"resolvers";r=0;t=2']
    start = time.monotonic()
    result = program_with_hub.run("tree", "We", "-n1", "-m", "tiny/open")
    assert (result.status, "waits 2 s" in result.stderr) == (0, True)
    assert time.monotonic() - start >= 2


def test_reasoning_in_a_local_models_text_is_set_apart(program, model_copy, validate):
    (model_copy.folder / "chat_template.jinja").write_text(
        "{{ messages[0].content }}"
        "{% if enable_thinking is not defined or enable_thinking %}<think>{% endif %}"
    )
    command = (
        "sample",
        "Hi",
        "-m",
        str(model_copy),
        "-c3",
        "-n5",
        "--temperature=0",
        "--merge=exact",
        "--json",
    )
    result = program.run(*command)
    validate(document := json.loads(result.stdout), "SampleDocument")
    assert (result.status, "used all 5 tokens for reasoning" in result.stderr) == (1, True)
    assert all(each["reasoning"] and not each["text"] for each in outputs_of(document))
    assert all(each["text"] for each in outputs_of(json.loads(program.output(*command, "--reasoning=off"))))
