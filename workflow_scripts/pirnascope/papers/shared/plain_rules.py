"""The plain rules that a model must beat to have learned anything."""

from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.stats import chi2, chi2_contingency

from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.papers.shared.rule_names import SEQUENCE_RULES
from pirnascope.sequence.alphabet import BASES, encode

SIGNIFICANCE = 0.001


class PlainRule(BinaryClassifier):
    """The training set's share of piRNAs among the sequences with the same value of one trait.

    `trait` is "length", "first_u", or a field of X that holds one small whole number.
    """

    def __init__(self, trait: str) -> None:
        self.trait = trait

    def fit(self, X: np.ndarray, y: Any, groups: Any = None) -> Self:
        values, labels = self._values(X), self._learn_classes(y)
        # Where lengths are matched, what a training set has too many of, its test fold lacks.
        # Learning that would score below chance.
        if self.trait == "length" and not _classes_differ(values, labels, groups):
            self.shares_ = np.array([labels.mean()])
            return self
        # One imagined sample at the overall share stands in for values that were never seen.
        size = values.max() + 2
        positives = np.bincount(values, labels, size) + labels.mean()
        self.shares_ = positives / (np.bincount(values, minlength=size) + 1)
        return self

    def _positive_probability(self, X: np.ndarray) -> np.ndarray:
        return self.shares_.take(self._values(X), mode="clip")

    def _values(self, X: np.ndarray) -> np.ndarray:
        if self.trait not in SEQUENCE_RULES.values():
            return X[self.trait].ravel().astype(int)
        encoded = encode(X["sequence"])
        starts_with_u = encoded.codes[encoded.offsets[:-1]] == BASES.index("T")
        return encoded.lengths if self.trait == "length" else starts_with_u.astype(int)


def _classes_differ(values: np.ndarray, labels: np.ndarray, groups: Any) -> bool:
    """A chi-squared test, weakened by the size of a sample's group, as its members are alike."""
    test = chi2_contingency(pd.crosstab(values, labels))
    sizes = np.ones(1) if groups is None else np.unique(groups, return_counts=True)[1]
    group_size = np.average(sizes, weights=sizes)
    return bool(test.dof and chi2.sf(test.statistic / group_size, test.dof) < SIGNIFICANCE)
