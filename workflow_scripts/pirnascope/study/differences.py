"""What differs between conditions. Counts have a row per feature and a column per sample."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from pirnascope.study.design import Comparison, Design

SIGNIFICANT = 0.05
# A feature with fewer reads in the whole comparison says nothing, and would only slow the fit.
FEWEST_READS = 10
# The median of fewer features than this is no yardstick for the others.
FEWEST_FOR_MEDIAN = 10
PSEUDOCOUNT = 0.5
FEATURE_COLUMNS = ["condition", "baseline", "name", "mean", "log2_fold_change", "p", "adjusted_p"]
TOTAL_COLUMNS = ["condition", "baseline", "fold_change", "ci_low", "ci_high", "p"]


def compare_totals(reads: pd.Series, scale: pd.Series, design: Design) -> pd.DataFrame:
    """One total against another, by a linear model of their log ratio, with a 95% interval.

    There are too few totals to share their noise as DESeq2 does, and each is a large number.
    """
    names = [name for name in design.names if scale.get(name, 0) > 0 and name in reads]
    comparisons, design, rows = design.comparisons, design.among(names), []
    ratios = np.log((reads[names] + PSEUDOCOUNT) / scale[names]).astype(float)
    for comparison in _possible(comparisons, design):
        if design.can_test(comparison):
            # A third condition may be far noisier, so it helps only where two leave too little.
            pair = design.among(name for each in comparison for name in design.members(each))
            fitted = pair if pair.can_test(comparison) and pair.freedom >= 2 else design
            change, margin, p = _t_test(ratios[fitted.names].to_numpy(), fitted, comparison)
        else:
            later, earlier = (ratios[design.members(name)].mean() for name in comparison)
            change, margin, p = later - earlier, np.nan, np.nan
        rows.append((*comparison, *np.exp([change, change - margin, change + margin]), p))
    return pd.DataFrame(rows, columns=TOTAL_COLUMNS)


def compare_features(
    counts: pd.DataFrame, factors: pd.Series, design: Design, threads: int = 1
) -> pd.DataFrame:
    """PyDESeq2's Wald test with the given size factors; without replicates, fold changes alone."""
    names = [name for name in design.names if name in factors and name in counts]
    comparisons, design = design.comparisons, design.among(names)
    counts, factors = counts.loc[counts[names].sum(axis=1) >= FEWEST_READS, names], factors[names]
    comparisons = _possible(comparisons, design)
    if counts.empty or not comparisons:
        return pd.DataFrame(columns=FEATURE_COLUMNS)
    fitted = (
        _fit(counts, factors, design, threads) if any(map(design.can_test, comparisons)) else None
    )
    normalised, tables = counts / factors, []
    for comparison in comparisons:
        later, earlier = (normalised[design.members(name)].mean(axis=1) for name in comparison)
        if design.can_test(comparison):
            table = _wald_test(fitted, design.contrast(comparison), threads)
        else:
            floor = PSEUDOCOUNT / factors.mean()
            table = pd.DataFrame({"log2_fold_change": np.log2((later + floor) / (earlier + floor))})
        table = table.set_axis(counts.index).assign(mean=(later + earlier) / 2, name=counts.index)
        tables.append(table.assign(**comparison._asdict()).reindex(columns=FEATURE_COLUMNS))
    return pd.concat(tables, ignore_index=True)


def median_of_ratios(counts: pd.DataFrame) -> pd.Series:
    """DESeq2's own size factors, which take the typical feature to be unchanged. May be empty."""
    counts = counts.loc[:, counts.sum() > 0]
    logs = np.log(counts[(counts > 0).all(axis=1)].astype(float))
    if len(logs) < FEWEST_FOR_MEDIAN:
        return pd.Series(dtype=float)
    return np.exp(logs.sub(logs.mean(axis=1), axis=0).median())


def _possible(comparisons: list[Comparison], design: Design) -> list[Comparison]:
    """A condition may have lost all its samples since the sheet was read."""
    return [each for each in comparisons if set(each) <= set(design.conditions)]


def _t_test(
    values: np.ndarray, design: Design, comparison: Comparison
) -> tuple[float, float, float]:
    """The difference, half its 95% interval, and p."""
    matrix, contrast = design.matrix(), design.contrast(comparison)
    solver, freedom = np.linalg.pinv(matrix), design.freedom
    effects = solver @ values
    noise = np.sqrt(np.sum((values - matrix @ effects) ** 2) / freedom)
    # Copies of one file have no noise, and their rounding errors must not pass for a difference.
    error = max(noise * np.linalg.norm(contrast @ solver), 1e-6)
    change = contrast @ effects
    p = 2 * stdtr(freedom, -abs(change) / error)
    return change, error * stdtrit(freedom, 1 - SIGNIFICANT / 2), p


def _fit(counts: pd.DataFrame, factors: pd.Series, design: Design, threads: int) -> Any:
    """The steps of `DeseqDataSet.deseq2` but the first, which would replace the size factors."""
    # The import takes over a second, which a study without replicates can spare.
    from pydeseq2.dds import DeseqDataSet

    # Users' names never enter a formula: the design is a matrix, and rows go by number.
    matrix = pd.DataFrame(design.matrix()).rename(index=str, columns=str)
    numbered = pd.DataFrame(counts.to_numpy(int).T).rename(index=str, columns=str)
    fitted = DeseqDataSet(
        counts=numbered,
        metadata=matrix[[]],
        design=matrix,
        refit_cooks=False,
        n_cpus=threads,
        quiet=True,
    )
    centred = (factors / np.exp(np.log(factors).mean())).to_numpy()
    fitted.obs["size_factors"] = centred
    fitted.layers["normed_counts"] = numbered.to_numpy() / centred[:, None]
    fitted.var["_normed_means"] = fitted.layers["normed_counts"].mean(axis=0)
    with warnings.catch_warnings():
        # Few features make it fall back from a trend to a mean, and it says so at length.
        warnings.simplefilter("ignore")
        fitted.fit_genewise_dispersions()
        if (fitted.var["genewise_dispersions"] > 100 * fitted.min_disp).any():
            fitted.fit_dispersion_trend()
            fitted.fit_dispersion_prior()
            fitted.fit_MAP_dispersions()
        else:
            # Replicates that differ by counting noise alone leave no trend to fit.
            fitted.var["dispersions"] = fitted.var["genewise_dispersions"]
        fitted.fit_LFC()
        fitted.calculate_cooks()
    return fitted


def _wald_test(fitted: Any, contrast: np.ndarray, threads: int) -> pd.DataFrame:
    from pydeseq2.ds import DeseqStats

    test = DeseqStats(fitted, contrast, independent_filter=False, n_cpus=threads, quiet=True)
    test.summary()
    names = {"log2FoldChange": "log2_fold_change", "pvalue": "p", "padj": "adjusted_p"}
    return test.results_df[list(names)].rename(columns=names)
