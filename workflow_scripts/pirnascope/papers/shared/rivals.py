"""Earlier predictors, as the papers retrained them. X is a structured array of features."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone

from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.papers.shared.svm import GaussianSVM


class OnBlock(BinaryClassifier):
    """Any classifier, on one field of X."""

    def __init__(self, block: str, estimator: BaseEstimator) -> None:
        self.block = block
        self.estimator = estimator

    def fit(self, X: np.ndarray, y: Any) -> Self:
        self.estimator_ = clone(self.estimator).fit(X[self.block], self._learn_classes(y))
        return self

    def _positive_probability(self, X: np.ndarray) -> np.ndarray:
        return self.estimator_.predict_proba(X[self.block])[:, 1]


def spectrum_svm(n_kmers: int) -> OnBlock:
    """Luo's piRNApredictor. The kernel width is the one that was libsvm's default."""
    return OnBlock("spectrum", GaussianSVM(gamma=1 / n_kmers))


def piano(block: str) -> OnBlock:
    """An SVM on the triplet elements in `block`."""
    return OnBlock(block, GaussianSVM())
