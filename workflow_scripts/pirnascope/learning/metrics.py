"""Metrics as means over folds, with bootstrap intervals.

A predictions table has the columns `label` and `fold`, optionally `group`, and a column of
scores in [0, 1] for each method. A score above `THRESHOLD` is a call.
"""

import warnings
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from pirnascope.learning.calibration import THRESHOLD

METRICS = ("auc", "acc", "sn", "sp", "pre", "f1", "mcc", "auprc")
SAMPLE_COLUMNS = ("id", "sequence", "label", "fold", "group")
RESAMPLES = 500


def methods_in(predictions: pd.DataFrame) -> list[str]:
    return [column for column in predictions if column not in SAMPLE_COLUMNS]


def weighted_metrics(labels: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Shape (len(METRICS), resamples), from `weights` of shape (samples, resamples)."""
    order = np.argsort(-scores, kind="stable")
    labels, scores, weights = labels[order, None], scores[order], weights[order]
    ends_of_ties = np.append(scores[1:] != scores[:-1], True)
    # Row t counts the samples at or above the t-th highest score.
    hits, misses = (
        np.pad(np.cumsum(weights * mask, axis=0)[ends_of_ties], ((1, 0), (0, 0)))
        for mask in (labels == 1, labels == 0)
    )
    positives, negatives = hits[-1], misses[-1]
    last_call = np.count_nonzero(scores[ends_of_ties] > THRESHOLD)
    tp, fp = hits[last_call], misses[last_call]
    fn, tn = positives - tp, negatives - fp
    precisions = _ratio_or_zero(hits, hits + misses)
    with np.errstate(invalid="ignore"):
        values = {
            "auc": np.trapezoid(hits, misses, axis=0) / (positives * negatives),
            "acc": (tp + tn) / (positives + negatives),
            "sn": tp / positives,
            "sp": tn / negatives,
            "pre": precisions[last_call],
            "f1": _ratio_or_zero(2 * tp, 2 * tp + fp + fn),
            "mcc": _ratio_or_zero(
                tp * tn - fp * fn, np.sqrt((tp + fp) * (tn + fn) * positives * negatives)
            ),
            "auprc": (np.diff(hits, axis=0) * precisions[1:]).sum(axis=0) / positives,
        }
    return np.array([values[metric] for metric in METRICS])


def resampled_metrics(predictions: pd.DataFrame, methods: Sequence[str], seed: int) -> np.ndarray:
    """Shape (methods, metrics, 1 + RESAMPLES), the data as they are first.

    All methods see the same resamples, so their differences are paired. Whole groups are
    resampled where there are groups, as their members are not independent.
    """
    rng = np.random.default_rng(seed)
    by_fold = []
    for _, fold in predictions.groupby("fold"):
        units, _ = pd.factorize(fold.get("group", fold.index))
        n_units = units.max() + 1
        draws = rng.multinomial(n_units, np.full(n_units, 1 / n_units), RESAMPLES)
        weights = np.vstack([np.ones(n_units), draws]).T[units]
        labels = fold["label"].to_numpy()
        by_fold.append([weighted_metrics(labels, fold[m].to_numpy(), weights) for m in methods])
    # A resample of a few groups may lack a class in every fold. It is NaN, and is left out.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.nanmean(by_fold, axis=0)


def tabulate_intervals(resampled: np.ndarray, methods: Sequence[str]) -> pd.DataFrame:
    """Columns method, metric, value, ci_low and ci_high (95%)."""
    low, high = np.nanpercentile(resampled[:, :, 1:], [2.5, 97.5], axis=2)
    columns = {"value": resampled[:, :, 0].ravel(), "ci_low": low.ravel(), "ci_high": high.ravel()}
    index = pd.MultiIndex.from_product([methods, METRICS], names=["method", "metric"])
    return pd.DataFrame(columns, index).reset_index()


def score_predictions(predictions: pd.DataFrame, seed: int) -> pd.DataFrame:
    methods = methods_in(predictions)
    return tabulate_intervals(resampled_metrics(predictions, methods, seed), methods)


def _ratio_or_zero(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return np.divide(numerator, denominator, out=np.zeros_like(numerator), where=denominator > 0)


def mean_auc(predictions: pd.DataFrame, method: str) -> float:
    """The mean over the folds that have both classes."""
    aucs = [
        weighted_metrics(fold["label"].to_numpy(), fold[method].to_numpy(), np.ones((len(fold), 1)))
        for _, fold in predictions.groupby("fold")
    ]
    return pd.Series([each[METRICS.index("auc"), 0] for each in aucs]).mean()


def strongest(predictions: pd.DataFrame, methods: Iterable[str]) -> str:
    return max(methods, key=lambda method: mean_auc(predictions, method))


def score_against_baseline(predictions: pd.DataFrame, baseline: str, seed: int) -> pd.DataFrame:
    """`score_predictions`, with each method's paired `lead` over the baseline and its `ece`."""
    methods = methods_in(predictions)
    resampled = resampled_metrics(predictions, methods, seed)
    scores = tabulate_intervals(resampled, methods)
    leads = tabulate_intervals(resampled - resampled[methods.index(baseline)], methods)
    scores[["lead", "lead_low", "lead_high"]] = leads[["value", "ci_low", "ci_high"]]
    errors = {
        method: calibration_error(predictions["label"], predictions[method]) for method in methods
    }
    return scores.assign(baseline=baseline, ece=scores["method"].map(errors))


def reliability(labels: pd.Series, scores: pd.Series) -> pd.DataFrame:
    """Per tenth of the score range: its `samples`, their mean `score` and `share` of piRNAs."""
    bins = pd.DataFrame({"score": scores, "share": labels}).groupby(np.minimum(scores * 10 // 1, 9))
    return bins.mean().assign(samples=bins.size())


def calibration_error(labels: pd.Series, scores: pd.Series) -> float:
    """The expected calibration error, over ten bins of equal width."""
    bins = reliability(labels, scores)
    return float(np.average((bins["score"] - bins["share"]).abs(), weights=bins["samples"]))
