"""What the model reads is what the user gave, and anything added is stated."""

import pytest

from program import TINY, TINY_END_OF_TEXT


def bytes_read(condition):
    return b"".join(
        bytes(token["bytes"]) for token in condition["prompt_tokens"][condition["start_tokens"] :]
    )


@pytest.mark.parametrize("prompt", ["Tea 🫖 “hot” 鬱", "we met\nin 東京", "a real Ġ", "e\u0301\r\n", "  "])
def test_token_bytes_join_to_the_prompt(program, prompt):
    condition = program.condition(prompt, "-n", "1")
    assert bytes_read(condition) == prompt.encode()
    assert condition["start_tokens"] == 1


@pytest.mark.parametrize(
    ("content", "prompt"),
    [
        (b"The ferry", "The ferry"),
        (b"The ferry\n", "The ferry"),
        (b"The ferry\n\n", "The ferry\n"),
        (b"The\r\nferry\r\n", "The\nferry"),
        (b"The\rferry\r", "The\nferry"),  # CR is the only line break here.
        (b"The\rferry\n", "The\rferry"),
        (b"\xef\xbb\xbfThe ferry\r\n", "The ferry"),
    ],
)
def test_prompt_file_drops_byte_order_mark_and_last_line_break_and_reads_crlf_as_lf(program, content, prompt):
    (program.folder / "a prompt.txt").write_bytes(content)
    condition = program.condition("--prompt-file", "a prompt.txt")
    assert condition["prompt"] == prompt
    assert bytes_read(condition) == prompt.encode()


def test_prompt_file_in_utf16_needs_its_mark_or_its_name(program):
    for encoding in ("utf-16", "utf-16-le"):
        (program.folder / encoding).write_text("The ferry", encoding=encoding)
    assert program.condition("--prompt-file", "utf-16")["prompt"] == "The ferry"
    assert "--encoding utf-16le" in program.refusal(
        "tree", "-m", TINY, "--prompt-file", "utf-16-le", status=2
    )
    assert program.condition("--prompt-file", "utf-16-le", "--encoding", "utf-16le")["prompt"] == "The ferry"


def test_prompt_file_can_be_repeated(program):
    for name in ["one", "two"]:
        (program.folder / name).write_text(f"File {name}\n")
    conditions = program.tree("--prompt-file", "two", "--prompt-file", "one")["conditions"]
    assert [condition["prompt"] for condition in conditions] == ["File two", "File one"]


@pytest.mark.parametrize("arguments", [["-"], ["--prompt-file", "-"]])
def test_dash_reads_standard_input(program, arguments):
    assert program.condition(*arguments, stdin=b"The ferry\n")["prompt"] == "The ferry"


def test_empty_prompt_starts_from_the_start_token(program):
    condition = program.condition("")
    assert (condition["prompt_token_ids"], condition["start_tokens"]) == ([TINY_END_OF_TEXT], 1)
    assert len(condition["beams"]) == 3


@pytest.mark.parametrize(
    ("start", "before"), [("auto", b"<|endoftext|>"), ("newline", b"\n"), ("tokenizer", b""), ("none", b"")]
)
def test_start_token_is_stated(program, start, before):
    condition = program.condition("The ferry", "--start", start)
    assert b"".join(bytes(token["bytes"]) for token in condition["prompt_tokens"]) == before + b"The ferry"
    assert condition["start_tokens"] == (1 if before else 0)


def test_typed_special_token_is_text_unless_asked_for(program):
    prompt = "a<|endoftext|>b"
    assert TINY_END_OF_TEXT not in program.condition(prompt)["prompt_token_ids"][1:]
    assert program.condition(prompt, "--special")["prompt_token_ids"][2] == TINY_END_OF_TEXT


def test_trailing_space_is_kept_with_a_warning(program):
    document = program.tree("She opened the ")
    assert bytes_read(document["conditions"][0]) == b"She opened the "
    (warning,) = document["warnings"]
    assert "space" in warning
    result = program.run("tree", "-m", TINY, "She opened the ")
    assert warning in result.stderr
    assert warning not in result.stdout
    assert program.tree("She opened the")["warnings"] == []
