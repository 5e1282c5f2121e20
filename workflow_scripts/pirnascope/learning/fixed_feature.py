"""The base class of features that learn nothing from the training set."""

from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags, gen_batches

ROWS_PER_TASK = 2048


class FixedFeature(TransformerMixin, BaseEstimator):
    """Each row depends on its own sequence alone, so the matrix can be cached across folds."""

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def transform_in_parallel(feature: FixedFeature, X: Any, n_jobs: int) -> np.ndarray:
    """The same matrix as `feature.transform(X)`, a batch of rows per task."""
    X = np.asarray(X, dtype=object)
    tasks = (delayed(feature.transform)(X[rows]) for rows in gen_batches(len(X), ROWS_PER_TASK))
    return np.vstack(Parallel(n_jobs)(tasks))
