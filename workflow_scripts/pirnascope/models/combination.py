"""Direct combination and the AUC-weighted ensemble (Luo et al. 2016, section 2.3).

X is a structured array from `join_blocks`. With `search`, `fit` tries every subset of
`features` by cross-validation inside the training set and keeps the one with the best AUC.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from pirnascope.features.luo import LEARNED_STEPS
from pirnascope.models.base import BinaryClassifier
from pirnascope.models.binning import QuantileBinner
from pirnascope.models.forest import BinnedForest
from pirnascope.models.svm import GaussianSVM

PAPER_FEATURES = ("spectrum", "mismatch", "subsequence", "pssm", "psednc")
Subset = tuple[str, ...]
Matrices = dict[str, np.ndarray]


def all_subsets(features: Sequence[str]) -> list[Subset]:
    """Small ones first, so that a tie goes to the simpler model."""
    return [subset for size in range(len(features)) for subset in combinations(features, size + 1)]


class _Combination(BinaryClassifier):
    def __init__(
        self,
        features: Sequence[str] = PAPER_FEATURES,
        search: bool = True,
        classifier: str = "forest",
        trees: int = 500,
        inner_folds: int = 5,
        inner_trees: int = 50,
        random_state: int = 0,
    ) -> None:
        self.features = features
        self.search = search
        self.classifier = classifier
        self.trees = trees
        self.inner_folds = inner_folds
        self.inner_trees = inner_trees
        self.random_state = random_state

    def _candidates(self) -> list[Subset]:
        return all_subsets(self.features) if self.search else [tuple(self.features)]

    def _new_classifier(self, trees: int) -> BaseEstimator:
        return {
            "forest": BinnedForest(trees, prebinned=True, random_state=self.random_state),
            "svm": GaussianSVM(),
            "logistic": LogisticRegression(max_iter=1000),
        }[self.classifier]

    def _new_encoder(self, feature: str) -> Pipeline:
        """Binning and scaling work column by column, so every subset can share the result."""
        learned = [LEARNED_STEPS[feature]()] if feature in LEARNED_STEPS else []
        last = QuantileBinner() if self.classifier == "forest" else StandardScaler()
        return make_pipeline(*learned, last)

    def _inner_folds(
        self, X: np.ndarray, y: np.ndarray
    ) -> Iterator[tuple[Matrices, np.ndarray, Matrices, np.ndarray]]:
        splitter = StratifiedKFold(self.inner_folds, shuffle=True, random_state=self.random_state)
        for train, test in splitter.split(y, y):
            trained, tested = {}, {}
            for name in self.features:
                encoder = self._new_encoder(name)
                trained[name] = encoder.fit_transform(X[name][train], y[train])
                tested[name] = encoder.transform(X[name][test])
            yield trained, y[train], tested, y[test]

    def _inner_scores(
        self, subset: Subset, trained: Matrices, y: np.ndarray, tested: Matrices
    ) -> np.ndarray:
        model = self._new_classifier(self.inner_trees).fit(_merge(trained, subset), y)
        return model.predict_proba(_merge(tested, subset))[:, 1]

    def _fit_encoders(self, X: np.ndarray, y: np.ndarray, subset: Subset) -> Matrices:
        self.subset_ = subset
        self.encoders_ = {name: self._new_encoder(name).fit(X[name], y) for name in subset}
        return self._encode(X)

    def _encode(self, X: np.ndarray) -> Matrices:
        check_is_fitted(self)
        return {name: encoder.transform(X[name]) for name, encoder in self.encoders_.items()}


class DirectCombination(_Combination):
    """One classifier on the merged features. The chosen ones are in `subset_`."""

    def fit(self, X: np.ndarray, y: Any) -> Self:
        y = self._learn_classes(y)
        candidates = self._candidates()
        total_auc = np.zeros(len(candidates))
        if len(candidates) > 1:
            for trained, y_train, tested, y_test in self._inner_folds(X, y):
                total_auc += [
                    roc_auc_score(y_test, self._inner_scores(subset, trained, y_train, tested))
                    for subset in candidates
                ]
        encoded = self._fit_encoders(X, y, candidates[total_auc.argmax()])
        self.model_ = self._new_classifier(self.trees).fit(_merge(encoded, self.subset_), y)
        return self

    def _positive_probability(self, X: np.ndarray) -> np.ndarray:
        encoded = self._encode(X)
        return self.model_.predict_proba(_merge(encoded, self.subset_))[:, 1]


class WeightedEnsemble(_Combination):
    """A classifier per feature in `subset_`, averaged with `weights_` that follow inner AUC."""

    def fit(self, X: np.ndarray, y: Any) -> Self:
        y = self._learn_classes(y)
        folds = [
            (y_test, {n: self._inner_scores((n,), trained, y_train, tested) for n in self.features})
            for trained, y_train, tested, y_test in self._inner_folds(X, y)
        ]

        def inner_auc(weights: dict[str, float]) -> float:
            aucs = [
                roc_auc_score(truth, _weighted_mean(scores, weights)) for truth, scores in folds
            ]
            return float(np.mean(aucs))

        alone = {name: inner_auc({name: 1}) for name in self.features}
        best = max(({n: alone[n] for n in subset} for subset in self._candidates()), key=inner_auc)
        self.weights_ = {name: auc / sum(best.values()) for name, auc in best.items()}
        self.models_ = {
            name: self._new_classifier(self.trees).fit(matrix, y)
            for name, matrix in self._fit_encoders(X, y, tuple(best)).items()
        }
        return self

    def _positive_probability(self, X: np.ndarray) -> np.ndarray:
        scores = {n: self.models_[n].predict_proba(m)[:, 1] for n, m in self._encode(X).items()}
        return _weighted_mean(scores, self.weights_)


COMBINATIONS = {"direct": DirectCombination, "ensemble": WeightedEnsemble}


def _merge(matrices: Matrices, subset: Subset) -> np.ndarray:
    return np.hstack([matrices[name] for name in subset])


def _weighted_mean(scores: Matrices, weights: dict[str, float]) -> np.ndarray:
    return np.average([scores[name] for name in weights], axis=0, weights=list(weights.values()))
