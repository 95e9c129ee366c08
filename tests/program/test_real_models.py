"""Beams on real weights, against those recorded from transformers by tests/reference/record_real.py."""

import json
from functools import cache

import pytest

from hub_access import require_model
from program import ROOT
from server import serving

TOLERANCE = 1e-3

RECORDINGS = {
    file.stem: json.loads(file.read_text(encoding="utf-8"))
    for file in sorted((ROOT / "tests/reference/expected/real").glob("*.json"))
}
SEARCHES = [
    pytest.param(name, search, id=f"{name}-{index}-{search['options']['beams']}-beams")
    for name, recording in RECORDINGS.items()
    for index, search in enumerate(recording["searches"])
]


@pytest.fixture(scope="module")
def run_search(real_program):
    """Prompts with the same options share a run."""

    @cache
    def first_reply(model):
        with serving(real_program) as server:
            return server.post("/api/tree", {"prompt": ["Hello"], "model": [model], "length": [1]})

    @cache
    def conditions_by_prompt(name, options):
        recording = RECORDINGS[name]
        model = f"{recording['model']}@{recording['revision']}"
        require_model(first_reply(model))
        prompts = [each["prompt"] for each in recording["searches"] if each["options"] == dict(options)]
        flags = [f"--{option.replace('_', '-')}={value}" for option, value in options]
        conditions = real_program.tree(*flags, "--start=tokenizer", "--", *prompts, model=model)["conditions"]
        return dict(zip(prompts, conditions, strict=True))

    return lambda name, search: conditions_by_prompt(name, tuple(search["options"].items()))[search["prompt"]]


def tolerance_for(recording):
    """No float32 program can be held closer to transformers than transformers is to float64."""
    own_errors = [
        abs(rounded - exact)
        for sequence in recording.get("sequences", [])
        for rounded, exact in zip(sequence["logprobs"], sequence["float64_logprobs"], strict=True)
    ]
    return max([TOLERANCE, *own_errors])


def logprobs_along(condition, beam):
    node, logprobs = condition["nodes"][beam["node"]], []
    while node["parent"] is not None:
        logprobs.insert(0, node["logprob"])
        node = condition["nodes"][node["parent"]]
    return logprobs


@pytest.mark.parametrize(("name", "search"), SEARCHES)
def test_beams_equal_those_of_transformers(run_search, name, search):
    condition = run_search(name, search)
    recording = RECORDINGS[name]
    assert condition["model"] == {"id": recording["model"], "revision": recording["revision"], "server": None}
    assert condition["prompt_token_ids"] == search["prompt_token_ids"]

    found = [beam["token_ids"] for beam in condition["beams"]]
    # After a near-tie, each outcome that transformers gives under a little noise is right.
    outcomes = [search["results"], *search.get("other_results", [])]
    results = next((each for each in outcomes if [one["token_ids"] for one in each] == found), outcomes[0])
    assert found == [result["token_ids"] for result in results]
    tolerance = tolerance_for(RECORDINGS[name])
    for beam, result in zip(condition["beams"], results, strict=True):
        assert beam["text"] == result["text"]
        assert logprobs_along(condition, beam) == pytest.approx(result["logprobs"], abs=tolerance)
        assert beam["logprob"] == pytest.approx(sum(result["logprobs"]), abs=tolerance)


# The sources are named in tests/reference/real_prompts.py.
@pytest.mark.parametrize(
    ("prompt", "beams", "beginning"),
    [
        ("All women like to", 2, " think that they are the only ones who have the power to change the world"),
        (
            "I enjoy walking with my cute dog",
            1,
            ", but I'm not sure if I'll ever be able to walk with my dog.",
        ),
        (
            "I enjoy walking with my cute dog",
            5,
            ", but I'm not sure if I'll ever be able to walk with him again.",
        ),
    ],
)
def test_published_continuations(run_search, prompt, beams, beginning):
    (search,) = (
        each
        for each in RECORDINGS["gpt2"]["searches"]
        if (each["prompt"], each["options"]["beams"]) == (prompt, beams)
    )
    assert run_search("gpt2", search)["beams"][0]["text"].startswith(beginning)
