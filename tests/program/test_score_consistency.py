"""A text has the same scores, to the bit, however they are come by."""

import json

import pytest

from scoring import CASES, model_named, score

STORY = CASES["gpt2"]["several windows"]["request"]["text"]


def edits_of(text):
    middle = len(text) // 2
    return [
        text + " She",
        text + " Shed",
        text[:middle] + "very " + text[middle:],
        "So " + text,
        text[:middle],
    ]


def scored_afresh(program, model, text, **options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    (condition,) = json.loads(program.output("score", "--json", "-m", model_named(model), *flags, text))[
        "conditions"
    ]
    return condition


@pytest.mark.parametrize(
    ("model", "text", "options"),
    [
        ("tiny-gpt2", STORY[:400], {}),
        ("tiny-gpt2", STORY[:80], {"window": 8, "stride": 3, "start": "none", "words": "whitespace"}),
        ("tiny-bert", "The tide is in. She opened the window. We met at the station.", {}),
        ("tiny-roberta", "The tide is in. She opened the window. We met.", {"neighbours": 1}),
        ("gpt2", STORY[:150], {"window": 24}),
    ],
    ids=["default window", "small window", "masked", "neighbours", "gpt2"],
)
def test_rescoring_after_an_edit_equals_a_fresh_process(real_server, real_program, model, text, options):
    for edited in edits_of(text):
        score(real_server, model, text, **options)
        assert score(real_server, model, edited, **options) == scored_afresh(
            real_program, model, edited, **options
        )


def test_changing_an_option_is_not_answered_from_the_cache(server, program):
    text = "She opened the window, and the rain came in."
    for model, options in [
        ("tiny-gpt2", {"top": 1}),
        ("tiny-gpt2", {"top": 8}),
        ("tiny-gpt2", {"words": "whitespace"}),
        ("tiny-gpt2", {"start": "newline"}),
        ("tiny-gpt2", {"window": 8}),
        ("tiny-roberta", {"pll": "word", "top": 1}),
        ("tiny-roberta", {"pll": "word", "top": 8}),
        ("tiny-roberta", {"pll": "token", "top": 8}),
    ]:
        assert score(server, model, text, **options) == scored_afresh(program, model, text, **options)


def test_scoring_a_beam_reproduces_its_values(real_server, real_program):
    prompt = "All women like to"
    score(real_server, "gpt2", prompt)  # Skips if the model is out of reach.
    tree = real_program.condition(prompt, "--beams=3", "--length=10", model=model_named("gpt2"))
    assert len(tree["beams"]) == 3
    for beam in tree["beams"]:
        node, path = tree["nodes"][beam["node"]], []
        while node["parent"] is not None:
            path.insert(0, (node["token_id"], node["logprob"]))
            node = tree["nodes"][node["parent"]]
        tokens = score(real_server, "gpt2", prompt + beam["text"])["tokens"]
        assert [(token["token_id"], token["logprob"]) for token in tokens[-len(path) :]] == path


@pytest.mark.parametrize("model", ["tiny-gpt2", "tiny-bert"])
def test_texts_scored_together_equal_each_alone(program, model):
    texts = ["The tide is in.", "The tide is out, and the ferry waits.", "We met.", "The tide is in"]
    together = json.loads(program.output("score", "--json", "-m", model_named(model), *texts))["conditions"]
    assert [each["tokens"] for each in together] == [
        scored_afresh(program, model, text)["tokens"] for text in texts
    ]
