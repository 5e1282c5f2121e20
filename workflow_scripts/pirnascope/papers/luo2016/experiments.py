"""The experiments of Luo et al. 2016."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import PredefinedSplit, cross_val_score

from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.learning.fixed_feature import FixedFeature
from pirnascope.papers.luo2016.combination import (
    COMBINATIONS,
    DirectCombination,
    SharedFits,
    WeightedEnsemble,
)
from pirnascope.papers.luo2016.features import compute_blocks
from pirnascope.papers.luo2016.forest import BinnedForest
from pirnascope.papers.luo2016.psednc import PseDNC
from pirnascope.papers.shared import rivals
from pirnascope.papers.shared.profiles import SubsequenceProfile

GAPPED_K = (3, 4, 5)


def predict_fold(
    dataset: pd.DataFrame, blocks: np.ndarray, is_test: np.ndarray, **settings: Any
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every method's scores for the test rows, and the subset that each combination chose.

    `settings` are the parameters of the two combinations.
    """
    train, labels, test = blocks[~is_test], dataset["label"][~is_test], blocks[is_test]
    scores = dataset.loc[is_test, ["id", "sequence", "label"]]
    subsets = []
    for name, model in _fit_all_methods(train, labels, settings):
        scores[name] = model.predict_proba(test)[:, 1]
        if isinstance(model, DirectCombination | WeightedEnsemble) and name in COMBINATIONS:
            subsets.append((name, "+".join(model.subset_)))
    return scores, pd.DataFrame(subsets, columns=["method", "subset"])


def _fit_all_methods(
    X: np.ndarray, y: pd.Series, settings: dict[str, Any]
) -> Iterator[tuple[str, BinaryClassifier]]:
    features, shared = X.dtype.names or (), SharedFits()
    for name in features:
        yield name, DirectCombination(**{**settings, "features": [name]}).fit(X, y, shared)
    yield from _fit_full_models(X, y, settings, shared)
    if "lsste" in features:
        yield "piano", rivals.piano("lsste").fit(X, y)


def _fit_full_models(
    X: np.ndarray, y: pd.Series, settings: dict[str, Any], shared: SharedFits
) -> Iterator[tuple[str, BinaryClassifier]]:
    for name, combination in COMBINATIONS.items():
        yield name, combination(**settings).fit(X, y, shared)
    yield "pirnapredictor", rivals.spectrum_svm(X["spectrum"].shape[1]).fit(X, y)


def predict_with_subset(
    train: pd.DataFrame,
    test: pd.DataFrame,
    subset: Sequence[str],
    features: Mapping[str, Mapping[str, Any]],
    settings: Mapping[str, Any],
) -> pd.DataFrame:
    """`test` with the scores of the two combinations, without their search, and piRNApredictor."""
    used = {name: features[name] for name in (*subset, "spectrum")}
    X_train, X_test = compute_blocks(train, used), compute_blocks(test, used)
    fixed = {**settings, "features": subset, "search": False}
    for name, model in _fit_full_models(X_train, train["label"], fixed, SharedFits()):
        test = test.assign(**{name: model.predict_proba(X_test)[:, 1]})
    return test


def sweep_parameter(
    dataset: pd.DataFrame,
    folds: np.ndarray,
    parameter: str,
    values: Sequence[float],
    trees: int,
    seed: int,
) -> pd.DataFrame:
    """Mean AUC at each value of `delta` (Figure 2) or `lambda` (Figure 4)."""
    features: dict[tuple[str, float], FixedFeature] = (
        {(f"k = {k}", delta): SubsequenceProfile(k, delta) for k in GAPPED_K for delta in values}
        if parameter == "delta"
        else {("PseDNC", lam): PseDNC(int(lam)) for lam in values}
    )
    forest, splits = BinnedForest(trees, random_state=seed), PredefinedSplit(folds)
    rows = []
    for (series, value), feature in features.items():
        X = feature.transform(dataset["sequence"])
        aucs = cross_val_score(forest, X, dataset["label"], scoring="roc_auc", cv=splits)
        rows.append((parameter, series, value, np.nanmean(aucs)))
    return pd.DataFrame(rows, columns=["parameter", "series", "value", "auc"])
