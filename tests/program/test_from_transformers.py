"""Models of the user's own process, in all four views."""

import json
import subprocess
from pathlib import Path

import pytest

from hub_access import require_model
from program import TINY
from workers import reference_python

GPT2 = "openai-community/gpt2"


@pytest.fixture(scope="module")
def script(package_environment, real_server):
    python = reference_python()
    require_model(real_server.post("/api/tree", {"prompt": "A", "model": GPT2, "length": 1}))
    command = [python, Path(__file__).with_name("from_transformers_cases.py"), TINY, GPT2]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def cases(script):
    assert script.stdout, script.stderr
    return json.loads(script.stdout)


def assert_close(served, engine, place=""):
    """Rounding can swap two alternatives, and move a rank by a few places among thousands."""
    if isinstance(engine, dict):
        assert served.keys() == engine.keys()
        for key in engine.keys() - {"model", "top", "next"}:
            assert_close(served[key], engine[key], f"{place}.{key}")
    elif isinstance(engine, list):
        for index, pair in enumerate(zip(served, engine, strict=True)):
            assert_close(*pair, f"{place}[{index}]")
    elif isinstance(engine, float) or (place.endswith(".rank") and engine):
        assert served == pytest.approx(
            engine, abs=1e-3, rel=1e-3 if place.endswith(("rank", "perplexity")) else 0
        ), place
    else:
        assert served == engine, place


@pytest.mark.parametrize("view", ["tree", "score", "sample", "answers"])
def test_gpt2_gives_the_engines_results(cases, view):
    assert_close(cases["gpt2"]["served"][view], cases["gpt2"]["engine"][view])


@pytest.mark.parametrize("family", ["opt", "mamba"])
def test_a_family_that_the_engine_lacks_works_in_all_four_views(cases, family):
    case = cases[family]

    def expected(view, count):
        return pytest.approx(sum(case["expected"][view][-count:]), abs=1e-4)

    beam = case["tree"][1]["beams"][0]
    assert beam["logprob"] == expected("tree", len(beam["token_ids"]))
    tokens = case["score"][0]["tokens"]
    assert [token["logprob"] for token in tokens] == pytest.approx(case["expected"]["score"], abs=1e-4)
    assert all(token["rank"] and token["entropy"] for token in tokens)
    output = case["sample"][1]["outputs"][0]
    assert output["logprob"] == expected("sample", len(output["token_ids"]))
    form = case["answers"][0]["answers"][0]["forms"][0]
    assert form["tokens_logprob"] == expected("answers", len(form["token_ids"]))
    assert form["end_logprob"] < 0
    assert case["still_training"]
    assert case["after_training"] > case["before_training"]


@pytest.mark.parametrize("how", ["closed", "dropped"])
def test_a_model_that_is_no_longer_served_is_freed(cases, how):
    assert cases["freed"][how]


def test_python_ends_cleanly_while_the_model_is_computing(script):
    assert script.returncode == 0, script.stderr
