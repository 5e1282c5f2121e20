"""The plain rules that a model must beat to have learned anything."""

from typing import Any, Self

import numpy as np

from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.sequence.alphabet import BASES, encode


class PlainRule(BinaryClassifier):
    """The training set's share of piRNAs among the sequences with the same value of one trait.

    `trait` is "length", "first_u", or a field of X that holds one small whole number.
    """

    def __init__(self, trait: str) -> None:
        self.trait = trait

    def fit(self, X: np.ndarray, y: Any) -> Self:
        values, labels = self._values(X), self._learn_classes(y)
        # One imagined sample at the overall share stands in for values that were never seen.
        size = values.max() + 2
        positives = np.bincount(values, labels, size) + labels.mean()
        self.shares_ = positives / (np.bincount(values, minlength=size) + 1)
        return self

    def _positive_probability(self, X: np.ndarray) -> np.ndarray:
        return self.shares_.take(self._values(X), mode="clip")

    def _values(self, X: np.ndarray) -> np.ndarray:
        if self.trait not in ("length", "first_u"):
            return X[self.trait].ravel().astype(int)
        encoded = encode(X["sequence"])
        starts_with_u = encoded.codes[encoded.offsets[:-1]] == BASES.index("T")
        return encoded.lengths if self.trait == "length" else starts_with_u.astype(int)
