"""Columns as a few ordered bins, which is all that a decision tree needs of them."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from pirnascope.compiling import compiled

N_BINS = 32
ROWS_FOR_EDGES = 2048


class QuantileBinner(TransformerMixin, BaseEstimator):
    """Map each column to uint8 codes below `N_BINS`. Few distinct values get a bin each."""

    def fit(self, X: Any, y: Any = None) -> Self:
        X = validate_data(self, X, dtype=np.float32)
        sample = X[:: max(1, len(X) // ROWS_FOR_EDGES)]
        self.edges_ = _edges(np.sort(np.ascontiguousarray(sample.T)), X.max(axis=0))
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float32, order="C", reset=False)
        return _count_edges_below(X, self.edges_[np.isfinite(self.edges_).any(axis=1)])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = []
        return tags


@compiled
def _edges(sorted_columns: np.ndarray, maxima: np.ndarray) -> np.ndarray:
    """Shape (N_BINS - 1, columns): ascending, padded with infinity."""
    edges = np.full((N_BINS - 1, len(sorted_columns)), np.inf, np.float32)
    for column, values in enumerate(sorted_columns):
        steps = np.flatnonzero(values[1:] != values[:-1]) + 1
        used = start = 0
        for index, step in enumerate(steps):
            bins_left = N_BINS - used
            is_full = (step - start) * bins_left >= len(values) - start
            if bins_left > 1 and (is_full or len(steps) - index < bins_left):
                edges[used, column] = values[step - 1] / 2 + values[step] / 2
                used, start = used + 1, int(step)
        # A rare k-mer may be absent from the sample and still be worth a split.
        if used < N_BINS - 1 and maxima[column] > values[-1]:
            edges[used, column] = values[-1]
    return edges


@compiled
def _count_edges_below(X: np.ndarray, edges: np.ndarray) -> np.ndarray:
    bins = np.zeros(X.shape, np.uint8)
    for row in range(len(X)):
        for edge in range(len(edges)):
            for column in range(X.shape[1]):
                bins[row, column] += X[row, column] > edges[edge, column]
    return bins
