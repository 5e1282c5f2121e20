"""The benchmark model, on the folds that the other methods have."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from pirnascope.learning.folds import splits
from pirnascope.papers.benchmark.audit import predict_plain
from pirnascope.papers.benchmark.model import BenchmarkClassifier


def predict_own(
    train: pd.DataFrame,
    test: pd.DataFrame,
    seed: int,
    without: Collection[str] = (),
) -> pd.DataFrame:
    """`test` with the scores of our model and the plain rules. Its labels are never read."""
    model = BenchmarkClassifier(without=without, random_state=seed)
    model.fit(train["sequence"], train["label"], train.get("group"))
    return predict_plain(train, test).assign(pirnascope=model.predict_proba(test["sequence"])[:, 1])


def cross_validate(
    samples: pd.DataFrame, seed: int, n_jobs: int = 1, without: Collection[str] = ()
) -> pd.DataFrame:
    tasks = (delayed(predict_own)(train, test, seed, without) for train, test in splits(samples))
    return pd.concat(Parallel(n_jobs)(tasks))


def predict_with_genome(
    samples: pd.DataFrame, blocks: np.ndarray, kernels: Mapping[str, Mapping[str, Any]], seed: int
) -> pd.DataFrame:
    """Our model on IpiRId's folds, with its kernels' features and, for comparison, without."""
    parts = []
    for fold in np.unique(samples["fold"][samples["fold"] >= 0]):
        is_test = (samples["fold"] == fold).to_numpy()
        train = samples[(samples["fold"] >= 0) & ~is_test]
        scores = {}
        for name, used in (("pirnascope", kernels), ("pirnascope_sequence_only", None)):
            model = BenchmarkClassifier(used, random_state=seed)
            model.fit(blocks[train.index], train["label"], train["group"])
            scores[name] = model.predict_proba(blocks[is_test])[:, 1]
        parts.append(samples[is_test].assign(**scores))
    return pd.concat(parts)
