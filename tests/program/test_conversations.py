"""Conversations before the prompt. The expected text is each template worked by hand."""

import json

import pytest

import otherwords
from mock_servers import DIALECTS
from mock_servers.table import decode, encode_chat
from mock_servers.usage import mock_of, sampling
from program import TINY
from studies import rows_of

SHOTS = [{"role": "user", "content": "1?"}, {"role": "assistant", "content": "a"}]
READ = "user: 1?|assistant: a|"


def texts_read(document):
    return [
        b"".join(bytes(token["bytes"]) for token in each["prompt_tokens"])
        .decode()
        .replace("<|endoftext|>", "|")
        for each in document["conditions"]
    ]


@pytest.fixture
def shots(program):
    def write(turns=SHOTS, name="shots.json"):
        (program.folder / name).write_text(json.dumps(turns))
        return f"--messages={name}"

    return write


@pytest.mark.parametrize(
    ("command", "schema"),
    [
        (("tree", "2?", "-n1"), "TreeDocument"),
        (("sample", "2?", "-n1", "-c1", "--merge=exact"), "SampleDocument"),
        (("answers", "2?", "-a", "b"), "AnswersDocument"),
        (("score", "b", "--context=2?"), "ScoreDocument"),
    ],
)
def test_messages_go_before_any_prompt_and_replay(program, chat_model, shots, validate, command, schema):
    document = program.document(*command, "-m", chat_model, shots(), "-o", "run.json")
    validate(document, schema)
    assert texts_read(document) == [f"{READ}user: 2?|assistant:"]
    assert document["request"]["messages"] == document["conditions"][0]["messages"] == SHOTS
    assert program.output("replay", "run.json") == "The result is the same, to the last bit.\n"


def test_without_a_prompt_the_last_turns_are_the_prompt_and_the_prefill(program, chat_model, shots):
    turns = [
        {"role": "system", "content": "be"},
        *SHOTS,
        {"role": "user", "content": "2?"},
        {"role": "assistant", "content": " so"},
    ]
    document = program.tree("-n1", shots({"messages": turns}), model=chat_model)
    assert texts_read(document) == [f"system: be|{READ}user: 2?|assistant: so"]
    assert document["conditions"][0]["prompt"] == "2?"
    assert texts_read(program.document("score", "b", "-m", chat_model, shots(turns[:4]))) == [
        f"system: be|{READ}user: 2?|assistant:"
    ]


def test_systems_and_conversations_compare_like_models(program, chat_model, shots):
    options = (
        "--system=be <X>",
        "--system=",
        "--messages=",
        shots([SHOTS[0], SHOTS[1] | {"content": "<X>"}]),
        "--vary=X=a",
    )
    document = program.document("answers", "2?", "-a", "b", "-m", chat_model, *options, "-o", "run.json")
    assert texts_read(document) == [
        f"{system}{turns}user: 2?|assistant:" for system in ("system: be a|", "") for turns in ("", READ)
    ]
    assert document["conditions"][3]["label"] == "no system · 2 messages"
    rows = rows_of(program.output("show", "run.json", "--per=answer"))
    assert [(row["system"], row["messages"]) for row in rows][1:3] == [
        ("be <X>", "2 messages"),
        ("", "no messages"),
    ]


def test_an_empty_value_does_not_take_the_next_argument(program, chat_model):
    request = program.tree(
        "--system=", "--prefill", "--system=", "--chat=on", "-n1", "--", "--system=", model=chat_model
    )["request"]
    assert (request["system"], request["prefill"], request["prompt"]) == ("", "--system=", ["--system="])


def test_an_empty_file_is_refused_and_a_lookalike_is_named(program, chat_model, shots):
    (program.folder / "empty.json").write_text("")
    assert "not valid JSON" in program.refusal("tree", "2?", "--messages=empty.json", status=2)
    document = program.tree("2?", "-n1", shots([SHOTS[0] | {"content": "a\u00a0b"}]), model=chat_model)
    assert document["warning_codes"] == ["lookalike"]


def test_a_scored_tables_cells_fill_the_chat(program, chat_model):
    (program.folder / "rows.csv").write_text("text,who,question\nIt is so.,Al,Why?\n")
    options = ("--column=text", "--chat=on", "--system=For <who>", "--context=<QUESTION>")
    document = program.document("score", "--table=rows.csv", "-m", chat_model, *options)
    assert texts_read(document) == ["system: For Al|user: Why?|assistant:"]


def test_a_special_token_in_a_message_stays_text(program, chat_model, shots):
    turns = [SHOTS[0] | {"content": "<|endoftext|>"}, SHOTS[1]]
    assert program.condition("2?", "-n1", shots(turns), model=chat_model)["prompt_token_ids"].count(300) == 3


@pytest.mark.parametrize(
    ("turns", "options", "words"),
    [
        ([{"role": "tool", "content": "x"}], ("2?",), "The role of message 1"),
        ([SHOTS[0], {"role": "assistant"}], ("2?",), "The content of message 2 is not text"),
        ({"role": "user"}, ("2?",), "not a list"),
        (SHOTS[1:], (), "do not end with the user's turn"),
        ([{"role": "system", "content": "x"}], ("2?", "--system=y"), "both in the messages and beside them"),
        (SHOTS, ("2?", "-m", TINY), "cannot read messages"),
    ],
)
def test_messages_are_never_dropped_in_silence(program, chat_model, shots, turns, options, words):
    assert words in program.refusal("tree", "-m", chat_model, shots(turns), *options, status=2)


@pytest.mark.parametrize("kind", [each for each in DIALECTS if each != "openai-legacy"])
def test_every_server_gets_the_whole_conversation(program, shots, kind):
    with mock_of(kind) as mock:
        command = [
            each
            for each in sampling(kind, f"{mock.url}#table", "--messages=", shots())
            if each not in ("--chat", "on", "off")
        ]
        program.output(*command)
    last = {"role": "user", "content": "The ferry"}
    assert sorted(decode(each.prompt) for each in mock.watched) == sorted(
        decode(encode_chat(turns)) for turns in ([last], [*SHOTS, last])
    )


@pytest.mark.usefixtures("package_environment")
def test_python_takes_a_list_a_file_or_several(program, chat_model, shots):
    shots()
    for messages, count in [(SHOTS, 1), (program.folder / "shots.json", 1), ([[], SHOTS], 2)]:
        read = texts_read(otherwords.answers("2?", answer="b", model=chat_model, messages=messages).document)
        assert (read[-1], len(read)) == (f"{READ}user: 2?|assistant:", count)
