import numpy as np
import pandas as pd
import pytest
from scipy import stats

from pirnascope.errors import InputError
from pirnascope.study.design import Design, Sample, check_design
from pirnascope.study.differences import compare_features, compare_totals, median_of_ratios
from pirnascope.study.scaling import choose_scaling


def design_of(conditions, batches=None):
    batches = batches or [""] * len(conditions)
    rows = enumerate(zip(conditions, batches, strict=True))
    return Design([Sample(f"s{n}", "x", condition, batch) for n, (condition, batch) in rows])


def counts_of(design, changes, factors, noise=0.01, seed=0):
    """Negative binomial counts of 60 features, with `changes` in the last sample's condition."""
    rng, last = np.random.default_rng(seed), design.samples[-1].condition
    means = np.outer(rng.lognormal(6, 1, 60), factors)
    means[:, [each.condition == last for each in design.samples]] *= np.array(changes)[:, None]
    return pd.DataFrame(
        rng.poisson(means * rng.gamma(1 / noise, noise, means.shape)), columns=design.names
    )


def test_planted_changes_are_found_through_batches_and_awkward_names():
    design = design_of(["0 + wt`"] * 3 + ["C(x) ~ __import__"] * 3, ["1", "a:b", "=1"] * 2)
    factors = pd.Series([1, 2, 0.5, 3, 1, 1], design.names)
    counts = counts_of(design, [0.25] * 5 + [1] * 55, factors)
    counts.iloc[::2, [1, 4]] *= 6  # One batch has far more of every other feature.
    table = compare_features(counts, factors, design)
    assert table["name"][table["adjusted_p"] < 0.01].tolist() == [0, 1, 2, 3, 4]
    assert table["log2_fold_change"][:5].mean() == pytest.approx(-2, abs=0.15)
    shuffled = design_of("abbbaa", ["1", "2", "3"] * 2)
    assert (compare_features(counts, factors, shuffled)["adjusted_p"] < 0.05).sum() <= 1


def test_a_loss_of_everything_shows_on_the_given_scale_and_not_on_the_median():
    design = design_of("aabb")
    factors = pd.Series(1.0, design.names)
    counts = counts_of(design, [0.1] * 60, factors)
    on_scale, on_median = (
        compare_features(counts, each, design)["log2_fold_change"].median()
        for each in (factors, median_of_ratios(counts))
    )
    assert (2**on_scale, 2**on_median) == pytest.approx((0.1, 1), rel=0.1)


@pytest.mark.parametrize("n_features", [1, 3, 60])
def test_copies_of_one_library_and_few_features_do_not_break_the_fit(n_features):
    design = design_of("aabb")
    factors = pd.Series(1.0, design.names)
    noisy = counts_of(design, [0.1] + [1] * 59, factors).head(n_features)
    copies = noisy[["s0", "s0", "s3", "s3"]].set_axis(design.names, axis=1)
    for counts in (noisy, copies):
        table = compare_features(counts, factors, design)
        assert table["p"].notna().all()
        assert table["adjusted_p"][0] < 0.05


def test_without_replicates_there_are_fold_changes_and_no_p_values():
    design = design_of("aab")
    factors = pd.Series([1, 1, 2.0], design.names)
    counts = pd.DataFrame([[1000, 1000, 500], [0, 0, 40]], columns=design.names)
    table = compare_features(counts, factors, design)
    assert table["log2_fold_change"][0] == pytest.approx(-2, abs=0.01)
    assert 3 < table["log2_fold_change"][1] < 7
    assert table[["p", "adjusted_p"]].isna().all(axis=None)
    total = compare_totals(counts.iloc[0], factors, design).iloc[0]
    assert total["fold_change"] == pytest.approx(0.25, abs=0.01)
    assert np.isnan(total["p"])


@pytest.mark.parametrize("batches, test", [(None, stats.ttest_ind), ("123123", stats.ttest_rel)])
def test_totals_get_the_t_test_that_fits_the_design(batches, test):
    design = design_of("aaabbb", batches)
    reads = pd.Series([9e6, 7e6, 12e6, 5e6, 2e6, 4e6], design.names)
    scale = pd.Series([1, 1, 1.5, 1, 0.8, 1], design.names)
    expected = test(*np.log(reads / scale).to_numpy().reshape(2, 3)[::-1])
    row = compare_totals(reads, scale, design).iloc[0]
    assert row["p"] == pytest.approx(expected.pvalue, rel=1e-4)
    assert np.log(row["ci_low"]) == pytest.approx(expected.confidence_interval().low, rel=1e-4)


def test_the_baseline_is_the_control_or_else_the_first():
    assert design_of(["ko", "WT"]).comparisons == [("ko", "WT")]
    assert design_of("bac").comparisons == [("a", "b"), ("c", "b"), ("c", "a")]
    assert design_of("abcde").comparisons == [(name, "a") for name in "bcde"]


@pytest.mark.parametrize(
    "conditions, batches, message",
    [
        ("aabb", "1122", "cannot be told apart"),
        ("aabbcc", "121233", "cannot be told apart"),
        ("aabb", ["1", "2", "1", ""], "s3 has no batch"),
        ("aAbb", None, "'a' in one row and 'A' in another"),
    ],
)
def test_designs_that_cannot_be_meant_are_refused(conditions, batches, message):
    with pytest.raises(InputError, match=message):
        check_design(design_of(conditions, batches).samples)


@pytest.mark.parametrize(
    "mutant, method, loss",
    [
        ({"piRNA": 900, "miRNA": 1000, "rRNA": 5000}, "mirnas", 0.1),
        ({"piRNA": 900, "miRNA": 2, "rRNA": 1998}, "known_rnas", 0.1),
        ({"piRNA": 1100}, "reads", 11 / 9),
    ],
)
def test_the_scale_is_the_best_that_every_sample_has(mutant, method, loss):
    reads = {"wt": {"piRNA": 9000, "miRNA": 1000, "rRNA": 1000}, "mutant": mutant, "empty": {}}
    scaling = choose_scaling(reads, dict.fromkeys(reads))
    wild, lost = (reads[name]["piRNA"] / scaling.factors[name] for name in ("wt", "mutant"))
    assert (scaling.method, lost / wild) == (method, pytest.approx(loss))
    assert "empty" not in scaling.factors
    assert choose_scaling(reads, dict.fromkeys(reads, 2.0)).method == "size_factors"
