"""Every recorded case against transformers, and the figures that minicons publishes."""

import pytest

from scoring import CASES, assert_matches, score_case


@pytest.mark.parametrize(("model", "name"), [(model, name) for model in CASES for name in CASES[model]])
def test_scores_equal_those_of_transformers(real_server, model, name):
    assert_matches(score_case(real_server, model, name), CASES[model][name])


# From the README of minicons.
@pytest.mark.parametrize(
    ("model", "name", "published"),
    [
        ("distilgpt2", "are", -39.8797),
        ("distilgpt2", "is", -42.7585),
        ("bert-base-uncased", "souvenir, word", -32.7798),
        ("bert-base-uncased", "souvenir, token", -18.0147),
    ],
)
def test_published_totals(real_server, model, name, published):
    assert score_case(real_server, model, name)["summary"]["logprob"] == pytest.approx(published, abs=0.01)
