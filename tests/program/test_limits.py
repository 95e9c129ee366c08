"""Each limit can be reached, and one step past it is refused by name."""

import pytest

from program import TINY, TINY_CONTEXT

TREE = ["tree", "-m", TINY]


def test_beams(program):
    assert len(program.condition("a", "-k", "64", "-n", "2")["beams"]) == 64
    assert "64" in program.refusal(*TREE, "a", "-k", "65", status=2)


def test_new_tokens(program, model_copy):
    model_copy.repeat_positions(50)
    assert program.condition("a", "-k", "1", "-n", "4096", model=str(model_copy))["length"] == 4096
    message = program.refusal("tree", "-m", str(model_copy), "a", "-n", "4097", status=2)
    assert "4096" in message.replace(",", "")


def test_conditions(program):
    values = [f"--vary={name}={value}" for name in "XY" for value in range(8)]
    assert len(program.tree("<X><Y>", "-n", "1", *values)["conditions"]) == 64
    assert "64" in program.refusal(*TREE, "<X><Y>", *values, "--vary=X=8", status=2)


def test_combinations_too_many_to_count(program):
    names = [f"N{number}" for number in range(64)]
    values = [f"--vary={name}={value}" for name in names for value in "ab"]
    assert "64" in program.refusal(*TREE, "".join(f"<{name}>" for name in names), *values, status=2)


def test_text_size(program):
    assert "10 MB" in program.refusal(*TREE, "-", stdin=b"a " * 5_500_000, status=2)


def test_context(program):
    # The tiny vocabulary merges nothing with z, so each is one token, after the start token.
    fits = program.condition("z" * (TINY_CONTEXT - 5), "-n", "4")
    assert len(fits["prompt_token_ids"]) == TINY_CONTEXT - 4
    assert str(TINY_CONTEXT) in program.refusal(*TREE, "z" * (TINY_CONTEXT - 5), "-n", "6", status=2)


def test_long_run_of_one_character(program):
    assert str(TINY_CONTEXT) in program.refusal(*TREE, "--", "-" * 40_000, status=2)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("beams", "0"),
        ("beams", "2.5"),
        ("beams", "4294967299"),
        ("length", "0"),
        ("length", "-1"),
        ("length-penalty", "nan"),
        ("length-penalty", "1e999"),
        ("early-stopping", "sometimes"),
        ("no-repeat-ngram", "-1"),
        ("top", "-1"),
        ("start", "middle"),
        ("threads", "-1"),
        ("vary", "NAME"),
        ("colour", "red"),
    ],
)
def test_bad_value_names_its_option(program, option, value):
    assert option in program.refusal(*TREE, "a", f"--{option}={value}", status=2).replace("_", "-")
