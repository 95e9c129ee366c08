"""Chat templates from outside. The expected text is each template worked by hand."""

import pytest

from program import TINY, TINY_END_OF_TEXT


def text_read(condition):
    return b"".join(bytes(token["bytes"]) for token in condition["prompt_tokens"]).decode()


def test_system_prompt_and_prefill_go_through_the_template(program, chat_model, validate):
    document = program.tree("hi ", "--chat=on", "--system=be", "--prefill= so", "-n1", model=chat_model)
    validate(document, "TreeDocument")
    (condition,) = document["conditions"]
    assert text_read(condition) == "system: be<|endoftext|>user: hi <|endoftext|>assistant: so"
    assert (condition["prompt"], condition["chat"], condition["start_tokens"]) == ("hi ", True, 0)
    assert document["warnings"] == []


@pytest.mark.parametrize(("flags", "count"), [([], 1), (["--special"], 2)])
def test_typed_special_tokens_are_text_unless_asked(program, chat_model, flags, count):
    condition = program.condition("<|endoftext|>", "--chat=auto", "-n1", *flags, model=chat_model)
    assert condition["prompt_token_ids"].count(TINY_END_OF_TEXT) == count


def test_a_template_is_off_by_default_and_mentioned(program, chat_model):
    document = program.tree("hi", "-n1", model=chat_model)
    assert text_read(document["conditions"][0]) == "hi"
    (warning,) = document["warnings"]
    assert "has a chat template" in warning


def test_comparing_chat_with_plain_text_warns(program, chat_model):
    document = program.tree("hi", "--chat=auto", "--system=be", "-n1", "-m", chat_model)
    assert [condition["chat"] for condition in document["conditions"]] == [False, True]
    unread, mixed = document["warnings"]
    assert "does not read the system text" in unread
    assert "Some conditions use a chat template" in mixed


def test_chat_text_is_never_dropped_in_silence(program, chat_model):
    assert "no chat template" in program.refusal("tree", "hi", "-m", TINY, "--chat=on", status=2)
    assert "set chat to on" in program.refusal("tree", "hi", "-m", chat_model, "--prefill=so", status=2)
    ids = ["--prompt-token-ids=1,2", "-m", chat_model]
    assert "chat cannot apply" in program.refusal("tree", *ids, "--chat=on", status=2)


def test_the_terminal_shows_all_that_the_model_read(program, chat_model):
    picture = program.output("tree", "hi", "-m", chat_model, "--chat=on", "-n1")
    assert "user: hi<|endoftext|>assistant:" in picture
