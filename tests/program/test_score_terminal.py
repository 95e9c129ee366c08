"""The picture that `score` draws in a terminal."""

import re

import pytest

from program import TINY

SCORE = ["score", "-m", TINY]
TEXT = "She opened the window and the rain came in."
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
ERASE_PROGRESS = "\r\x1b[K"


def test_a_terminal_gets_the_text_in_colours(program):
    shown = program.output_on_terminal(*SCORE, TEXT)
    assert COLOUR.search(shown)
    assert TEXT in COLOUR.sub("", shown)


@pytest.mark.parametrize("measure", ["unexpectedness", "rank", "surprisal", "entropy"])
def test_the_legend_names_the_measure(program, measure):
    assert measure in program.output_on_terminal(*SCORE, "--measure", measure, TEXT).lower()


def test_no_color_and_pipes_get_no_colours(program):
    for shown in (
        program.with_environment(NO_COLOR="1").output_on_terminal(*SCORE, TEXT).replace(ERASE_PROGRESS, ""),
        program.output(*SCORE, TEXT),
    ):
        assert "\x1b" not in shown
        assert TEXT not in shown, "Brackets stand in for the colours."
        assert TEXT in re.sub(r"[][]", "", shown)
        assert "unexpectedness" in shown.lower()


def test_escapes_in_the_text_stay_text(program):
    hostile = "a \x1b[2J b \x1b]0;title\x07 c \x9b31m d\x08"
    arguments = ["--suggest", "--threshold=0", "--context", hostile, "-m", TINY + "-untied", hostile]
    shown = COLOUR.sub("", program.output_on_terminal(*SCORE, *arguments)).replace(ERASE_PROGRESS, "")
    assert "[2J" in shown
    assert not set(shown) & set("\x1b\x07\x08\x9b")


def test_a_character_split_over_tokens_is_drawn_once(program):
    shown = COLOUR.sub("", program.output_on_terminal(*SCORE, "--threshold=1000", "Tea 🫖 “hot” 鬱"))
    assert "Tea 🫖 “hot” 鬱" in shown
    assert "\ufffd" not in shown
