"""The base class of the package's two-class estimators."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets

from pirnascope.learning.calibration import THRESHOLD


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """Subclasses give `fit` and `_positive_probability`. The larger label is the positive one."""

    def predict_proba(self, X: Any) -> np.ndarray:
        positive = self._positive_probability(X)
        return np.column_stack([1 - positive, positive])

    def predict(self, X: Any) -> np.ndarray:
        is_positive = self._positive_probability(X) > THRESHOLD
        return self.classes_[is_positive.astype(int)]

    def _positive_probability(self, X: Any) -> np.ndarray:
        raise NotImplementedError

    def _learn_classes(self, y: Any) -> np.ndarray:
        """Set `classes_`, and return the labels as 0 and 1."""
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported. Got {len(self.classes_)} class(es)."
            )
        return labels.astype(np.uint8)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
