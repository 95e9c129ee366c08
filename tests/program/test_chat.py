"""Chat templates from outside. The expected text is each template worked by hand."""

import math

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
    assert text_read(document["conditions"][0]) == "<|endoftext|>hi"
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


def scores_of(condition):
    return [(token["token_id"], token["logprob"], token["start"]) for token in condition["tokens"]]


def test_a_text_is_scored_as_the_reply_to_its_context(program, chat_model, validate):
    common = ["score", " it is", "-m", chat_model, "--special"]
    document = program.document(*common, "--chat=on", "--system=be", "--context=hi", "--prefill= so")
    validate(document, "ScoreDocument")
    (chat,) = document["conditions"]
    by_hand = "system: be<|endoftext|>user: hi<|endoftext|>assistant: so"
    plain = program.document(*common, "--start=none", "--context", by_hand)
    assert (text_read(chat), chat["context"], chat["chat"]) == (by_hand, "hi", True)
    assert scores_of(chat) == scores_of(plain["conditions"][0])
    assert document["warnings"] == []
    assert "has a chat template" in plain["warnings"][0]


def test_each_row_of_a_table_has_its_own_question(program, chat_model):
    table = b"question,text\nhi,it is\nwho,it is\n"
    arguments = [
        "score",
        "--table=-",
        "--context-column=question",
        "--chat=auto",
        "-m",
        chat_model,
        "-m",
        TINY,
    ]
    document = program.document(*arguments, stdin=table)
    assert [text_read(condition) for condition in document["conditions"][::2]] == [
        "user: hi<|endoftext|>assistant:",
        "user: who<|endoftext|>assistant:",
    ]
    assert [condition["context"] for condition in document["conditions"]] == ["hi", "hi ", "who", "who "]
    assert any("Some conditions use a chat template" in warning for warning in document["warnings"])


def test_a_suggestion_is_judged_in_the_chat(program, chat_model):
    def score(text, *more):
        arguments = ["score", text, "-m", chat_model, "--chat=on", "--context=hi", *more]
        return program.document(*arguments)["conditions"][0]

    before = score("the zebra is", "--suggest-at=5")
    best = before["suggestions"][0]
    gain = score(best["sentence"])["summary"]["logprob"] - before["summary"]["logprob"]
    assert best["gain"] == pytest.approx(gain / math.log(2))


def test_a_chat_that_outgrows_the_window_says_so(program, chat_model):
    arguments = ["score", "it is", "-m", chat_model, "--chat=on", "--context=hi"]
    assert "user: hi<|endoftext|>assistant:" in program.output(*arguments)
    (warning,) = program.document(*arguments, "--window=8")["warnings"]
    assert "scored without its beginning" in warning
    assert "chat cannot apply" in program.refusal(
        "score", "--prompt-token-ids=1,2", "-m", chat_model, "--chat=on", status=2
    )


def test_a_system_text_that_no_model_would_read_is_refused(program):
    assert "put them in the prompt" in program.refusal("sample", "hi", "--system=be", "-m", TINY, status=2)


def test_a_chat_past_the_context_is_scored_only_with_a_window(program, chat_model):
    command = ("score", "yes", "--context", "z" * 120, "--chat=on", "-m", chat_model)
    assert "give a window" in program.refusal(*command, status=2)
    assert "without its beginning" in program.document(*command, "--window=50")["warnings"][0]
