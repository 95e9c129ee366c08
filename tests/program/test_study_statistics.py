"""A study's figures, against SciPy and statsmodels, and its intervals in simulations."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import special, stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from studies import assert_estimate, cell_at, effect_between, imported

PAIRED = {"item": "item", "by": "group", "outcome": "value"}


def rows_for(groups, first_items=None):
    """Each group has a row of values for each item."""
    return [
        {"group": name, "item": (first_items or {}).get(name, 0) + item, "value": float(value)}
        for name, values in groups.items()
        for item, repeats in enumerate(values)
        for value in np.atleast_1d(repeats)
    ]


def assert_test(found, estimate, test):
    assert_estimate(found, estimate, test.confidence_interval(), test.pvalue)


def test_means_and_paired_differences_rest_on_the_items_means(server, validate):
    random = np.random.default_rng(1)
    items = random.normal(0, 3, (15, 1))
    groups = {
        name: items + random.normal(shift, 1, (15, 4)) for name, shift in zip("abc", (0, 0.3, 1), strict=True)
    }
    document = imported(server, rows_for(groups), **PAIRED)
    validate(document, "GraphDocument")
    study = document["study"]
    means = {name: values.mean(axis=1) for name, values in groups.items()}
    for name, values in means.items():
        cell = cell_at(study, group=name)
        expected = [values.mean(), *stats.ttest_1samp(values, 0).confidence_interval(), 15, 60]
        assert [cell[key] for key in ("mean", "low", "high", "items", "observations")] == pytest.approx(
            expected
        )
    tests = {pair: stats.ttest_rel(means[pair[0]], means[pair[1]]) for pair in ("ab", "ac", "bc")}
    adjusted = multipletests([test.pvalue for test in tests.values()], method="holm")[1]
    assert len(study["effects"]) == 3
    for ((a, b), test), p_adjusted in zip(tests.items(), adjusted, strict=True):
        effect = effect_between(study, {"group": a}, {"group": b})
        assert_test(effect, (means[a] - means[b]).mean(), test)
        assert effect["p_adjusted"] == pytest.approx(p_adjusted)
        assert (effect["higher"], effect["method"]) == ((means[a] > means[b]).sum(), "paired_t")


def test_groups_of_different_items_get_welchs_test(server):
    random = np.random.default_rng(2)
    groups = {"a": random.normal(0, 1, 12), "b": random.normal(1, 3, 25)}
    (effect,) = imported(server, rows_for(groups, {"b": 100}), **PAIRED)["study"]["effects"]
    assert_test(
        effect, groups["a"].mean() - groups["b"].mean(), stats.ttest_ind(*groups.values(), equal_var=False)
    )
    assert (effect["method"], effect["items"]) == ("welch_t", 37)


def test_a_paired_difference_leaves_out_items_without_a_partner_and_says_so(server):
    random = np.random.default_rng(3)
    groups = {"a": random.normal(0, 1, 20), "b": random.normal(0, 1, 17)}
    document = imported(server, rows_for(groups), **PAIRED)
    (effect,) = document["study"]["effects"]
    assert_test(
        effect, (groups["a"][:17] - groups["b"]).mean(), stats.ttest_rel(groups["a"][:17], groups["b"])
    )
    assert any("leaves those out: up to 3 items" in each for each in document["warnings"])


def paired_verdicts(both, only_a, only_b, neither):
    counts = [both, only_a, only_b, neither]
    return {"a": np.repeat([1, 1, 0, 0], counts), "b": np.repeat([1, 0, 1, 0], counts)}


@pytest.mark.parametrize(
    "counts", [(36, 12, 2, 0), (20, 12, 2, 16), (1, 0, 0, 29), (300, 41, 60, 99), (0, 0, 30, 0)]
)
def test_paired_verdicts_get_wilson_mcnemar_and_newcombe(server, counts):
    groups = paired_verdicts(*counts)
    study = imported(server, rows_for(groups), **PAIRED)["study"]
    size = sum(counts)
    shares, limits = [], []
    for name, values in groups.items():
        shares.append(values.mean())
        limits.append(proportion_confint(values.sum(), size, method="wilson"))
        cell = cell_at(study, group=name)
        assert [cell["mean"], cell["low"], cell["high"]] == pytest.approx(
            [shares[-1], *limits[-1]], abs=1e-12
        )
    # Newcombe (1998), method 10: Wilson's limits, combined by phi with a continuity correction.
    table = np.reshape(counts, (2, 2))
    margins = np.sqrt(np.prod(table.sum(axis=0)) * np.prod(table.sum(axis=1)))
    cross = counts[0] * counts[3] - counts[1] * counts[2]
    phi = (max(cross - size / 2, 0) if cross > 0 else cross) / margins if margins else 0
    below = np.array([shares[0] - limits[0][0], limits[1][1] - shares[1]])
    above = np.array([limits[0][1] - shares[0], shares[1] - limits[1][0]])
    low, high = (np.sqrt(gaps @ gaps - 2 * phi * gaps.prod()) for gaps in (below, above))
    estimate = shares[0] - shares[1]
    (effect,) = study["effects"]
    assert_estimate(effect, estimate, (estimate - low, estimate + high), mcnemar(table, exact=True).pvalue)
    assert (effect["higher"], effect["lower"], study["measure"]) == (*counts[1:3], "correct")


def test_verdicts_on_different_items_get_fisher_and_newcombe(server):
    groups = {"a": np.repeat([1, 0], [56, 14]), "b": np.repeat([1, 0], [48, 32])}
    (effect,) = imported(server, rows_for(groups, {"b": 100}), **PAIRED)["study"]["effects"]
    interval = confint_proportions_2indep(56, 70, 48, 80, method="newcomb")
    assert_estimate(effect, 0.2, interval, stats.fisher_exact([[56, 14], [48, 32]]).pvalue)


def test_a_share_of_repeated_samples_has_the_effective_size_of_its_items(server):
    random = np.random.default_rng(4)
    verdicts = random.random((20, 10)) < special.expit(random.normal(1, 2, (20, 1)))
    (cell,) = imported(server, rows_for({"a": verdicts}), **PAIRED)["study"]["cells"]
    share, means = verdicts.mean(), verdicts.mean(axis=1)
    size = share * (1 - share) / stats.sem(means) ** 2 * (stats.norm.ppf(0.975) / stats.t.ppf(0.975, 19)) ** 2
    assert [cell["low"], cell["high"]] == pytest.approx(
        proportion_confint(share * size, size, method="wilson")
    )
    assert size < 60


@pytest.mark.parametrize(
    "names", [("x_p", "y_p", "x_q", "y_q"), ("that-gap", "what-gap", "that-no-gap", "what-no-gap")]
)
def test_four_levels_that_are_named_like_a_two_by_two_have_an_interaction(server, names):
    a, b, c, d = values = np.random.default_rng(5).normal(0, 1, (4, 14))
    groups = dict(zip(names, values, strict=True))
    study = imported(server, rows_for({name: groups[name] for name in (names[0], *names[:0:-1])}), **PAIRED)[
        "study"
    ]
    (interaction,) = study["interactions"]
    assert_test(interaction, (a - b - c + d).mean(), stats.ttest_rel(a - b, c - d))
    assert len(study["effects"]) == 4


def two_by_two(values, item_of):
    return [
        {"f": f"f{f}", "g": f"g{g}", "item": f"{item_of(f, g)}-{i}", "value": value}
        for (f, g, i), value in np.ndenumerate(values)
    ]


def test_interactions_within_between_and_across_items(server):
    values = np.random.default_rng(6).normal(0, 1, (2, 2, 12))
    first, second = values[0, 0] - values[1, 0], values[0, 1] - values[1, 1]
    estimate = first.mean() - second.mean()

    def interaction(item_of):
        options = PAIRED | {"by": ["f", "g"]}
        (only,) = imported(server, two_by_two(values, item_of), **options)["study"]["interactions"]
        return only

    assert_test(interaction(lambda f, g: ""), estimate, stats.ttest_rel(first, second))
    assert_test(interaction(lambda f, g: g), estimate, stats.ttest_ind(first, second, equal_var=False))
    across = stats.ttest_ind(values[0, 0] - values[0, 1], values[1, 0] - values[1, 1], equal_var=False)
    assert_test(interaction(lambda f, g: f), estimate, across)
    fit = smf.ols("value ~ f * g", pd.DataFrame(two_by_two(values, max))).fit(cov_type="HC2")
    variances = stats.sem(values, axis=2).ravel() ** 2
    t = stats.t(variances.sum() ** 2 / (variances**2 / 11).sum(), fit.params.iloc[3], fit.bse.iloc[3])
    assert_estimate(interaction(lambda f, g: (f, g)), estimate, t.interval(0.95), 2 * min(t.cdf(0), t.sf(0)))


def test_correlations_with_ties_and_a_missing_number(server):
    random = np.random.default_rng(7)
    shares = random.integers(0, 30, 40)
    values = 0.1 * shares + random.normal(0, 1, 40)
    rows = [{"item": i, "women": f"{share},0%", "value": values[i]} for i, share in enumerate(shares)]
    rows[0]["women"] = "NA"
    (found,) = imported(server, rows, item="item", outcome="value", correlate="women")["study"][
        "correlations"
    ]
    x, y = shares[1:], values[1:]
    assert_test(found, stats.pearsonr(x, y).statistic, stats.pearsonr(x, y))
    line = stats.linregress(x, y)
    expected = [stats.spearmanr(x, y).statistic, line.slope, line.intercept, 39]
    assert [found[key] for key in ("spearman", "slope", "intercept", "items")] == pytest.approx(expected)


def simulate(server, draw, trials, **options):
    """Each trial is a group of its own items, so that one request has many."""
    random = np.random.default_rng(8)
    batch = 90_000 // len(draw(random))
    for first in range(0, trials, batch):
        rows = [
            row | {"trial": f"t{trial}", "item": f"{trial}-{row['item']}"}
            for trial in range(first, min(first + batch, trials))
            for row in draw(random)
        ]
        yield imported(server, rows, **PAIRED | {"by": ["group", "trial"]}, **options)["study"]


def assert_coverage(found, truth):
    assert len(found) >= 1000
    assert 0.93 <= np.mean([each["low"] <= truth <= each["high"] for each in found]) <= 0.97


def test_intervals_of_means_cover_with_item_effects(server):
    def draw(random):
        items = random.normal(10, 3, (12, 1))
        shifts = {"x_p": 4, "y_p": 0, "x_q": 1, "y_q": 0}
        return rows_for(
            {
                k: items + random.normal(v, 1, (12, 1)) + random.normal(0, 2, (12, 2))
                for k, v in shifts.items()
            }
        )

    studies = list(simulate(server, draw, 1200))
    assert_coverage([c for s in studies for c in s["cells"] if c["levels"]["group"] == "x_p"], 14)
    assert_coverage([e for s in studies for e in s["effects"] if e["label"].startswith("x_p − y_p")], 4)
    assert_coverage([each for s in studies for each in s["interactions"]], 3)


@pytest.mark.parametrize(("items", "samples", "level"), [(20, 5, 0), (20, 5, 2), (20, 1, 0), (60, 1, 1.5)])
def test_intervals_of_shares_cover_with_item_effects(server, items, samples, level):
    def draw(random):
        own = random.normal(level, 1.5, (items, 1))
        chances = {"a": special.expit(own + 0.5), "b": special.expit(own)}
        return rows_for({name: random.random((items, samples)) < each for name, each in chances.items()})

    a, b = (stats.norm(level + shift, 1.5).expect(special.expit) for shift in (0.5, 0))
    studies = list(simulate(server, draw, 1200))
    assert_coverage([c for s in studies for c in s["cells"] if c["levels"]["group"] == "b"], b)
    assert_coverage([each for s in studies for each in s["effects"]], a - b)


def test_intervals_of_correlations_cover(server):
    def draw(random):
        pairs = random.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], 30)
        return [{"group": "a", "item": i, "x": x, "value": y} for i, (x, y) in enumerate(pairs)]

    assert_coverage(
        [each for s in simulate(server, draw, 1200, correlate="x") for each in s["correlations"]], 0.6
    )
