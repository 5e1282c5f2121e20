"""The position-specific scoring matrix (Luo et al. 2016, section 2.2.4).

It has two steps, so that the first can be cached and only the second is fitted in each fold.
"""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import check_is_fitted

from pirnascope.learning.fixed_feature import FixedFeature
from pirnascope.sequence.alphabet import UNKNOWN, encode

PSEUDOCOUNT = 1e-10


class LeadingBases(FixedFeature):
    """The codes of the first `d` bases, padded with `UNKNOWN` (the paper's E). Shape (n, d)."""

    def __init__(self, d: int = 30) -> None:
        self.d = d

    def transform(self, X: Iterable[str]) -> np.ndarray:
        codes, offsets = encode(X)
        positions = offsets[:-1, None] + np.arange(self.d)
        positions[positions >= offsets[1:, None]] = -1
        return np.append(codes, np.uint8(UNKNOWN))[positions]


class PositionScores(TransformerMixin, BaseEstimator):
    """Replace each base code by log(4 x its count there / the number of training positives)."""

    def fit(self, X: np.ndarray, y: Any) -> Self:
        positives = X[np.asarray(y) == 1]
        counts = (positives[:, :, None] == np.arange(4)).sum(axis=0) + PSEUDOCOUNT
        self.scores_ = np.pad(np.log(4 * counts / len(positives)), ((0, 0), (0, 1)))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        check_is_fitted(self)
        return self.scores_[np.arange(X.shape[1]), X].astype(np.float32)


def make_pssm(d: int = 30) -> Pipeline:
    """Sequences to PSSM scores, as one transformer."""
    return make_pipeline(LeadingBases(d), PositionScores())
