"""Direct combination and the AUC-weighted ensemble (Luo et al. 2016, section 2.3).

X is a structured array from `join_blocks`. With `search`, `fit` tries every subset of
`features` by cross-validation inside the training set and keeps the one with the best AUC.
A subset that is hopeless after one inner fold is spared the later ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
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

from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.papers.luo2016.binning import QuantileBinner
from pirnascope.papers.luo2016.features import LEARNED_STEPS
from pirnascope.papers.luo2016.forest import BinnedForest
from pirnascope.papers.luo2016.racing import far_behind_the_best
from pirnascope.papers.shared.svm import GaussianSVM

PAPER_FEATURES = ("spectrum", "mismatch", "subsequence", "pssm", "psednc")
type Subset = tuple[str, ...]
type Matrices = dict[str, np.ndarray]


@dataclass
class SharedFits:
    """Lets combinations with the same training set and settings reuse each other's classifiers."""

    inner_scores: dict[Subset, np.ndarray] = field(default_factory=dict)
    models: dict[Subset, BaseEstimator] = field(default_factory=dict)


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

    def _inner_splits(self, y: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        splitter = StratifiedKFold(self.inner_folds, shuffle=True, random_state=self.random_state)
        return list(splitter.split(y, y))

    def _inner_scores(
        self, X: np.ndarray, y: np.ndarray, subsets: list[Subset], shared: SharedFits
    ) -> dict[Subset, np.ndarray]:
        """Each sample's score by each subset, from the inner fold that held it out.

        Hopeless subsets are left out, apart from single features, which the ensemble needs.
        """
        new = {subset: np.empty(len(y)) for subset in subsets if subset not in shared.inner_scores}
        is_scored = np.zeros(len(y), bool)
        for train, test in self._inner_splits(y):
            trained, tested = {}, {}
            for name in {name for subset in new for name in subset}:
                encoder = self._new_encoder(name)
                trained[name] = encoder.fit_transform(X[name][train], y[train])
                tested[name] = encoder.transform(X[name][test])
            for subset, scores in new.items():
                model = self._new_classifier(self.inner_trees)
                model.fit(_merge(trained, subset), y[train])
                scores[test] = model.predict_proba(_merge(tested, subset))[:, 1]
            is_scored[test] = True
            so_far = {subset: scores[is_scored] for subset, scores in new.items()}
            for subset in far_behind_the_best(y[is_scored], so_far):
                if len(subset) > 1:
                    del new[subset]
        shared.inner_scores |= new
        return shared.inner_scores

    def _fit_encoders(self, X: np.ndarray, y: np.ndarray, subset: Subset) -> Matrices:
        self.subset_ = subset
        self.encoders_ = {name: self._new_encoder(name).fit(X[name], y) for name in subset}
        return self._encode(X)

    def _fit_model(
        self, encoded: Matrices, y: np.ndarray, subset: Subset, shared: SharedFits
    ) -> BaseEstimator:
        if subset not in shared.models:
            shared.models[subset] = self._new_classifier(self.trees).fit(_merge(encoded, subset), y)
        return shared.models[subset]

    def _encode(self, X: np.ndarray) -> Matrices:
        check_is_fitted(self)
        return {name: encoder.transform(X[name]) for name, encoder in self.encoders_.items()}


class DirectCombination(_Combination):
    """One classifier on the merged features. The chosen ones are in `subset_`."""

    def fit(self, X: np.ndarray, y: Any, shared: SharedFits | None = None) -> Self:
        y, shared = self._learn_classes(y), shared or SharedFits()
        best, *others = candidates = self._candidates()
        if others:
            scores, splits = self._inner_scores(X, y, candidates, shared), self._inner_splits(y)
            finalists = [subset for subset in candidates if subset in scores]
            best = max(finalists, key=lambda subset: _mean_auc(y, scores[subset], splits))
        self.model_ = self._fit_model(self._fit_encoders(X, y, best), y, best, shared)
        return self

    def _positive_probability(self, X: np.ndarray) -> np.ndarray:
        encoded = self._encode(X)
        return self.model_.predict_proba(_merge(encoded, self.subset_))[:, 1]


class WeightedEnsemble(_Combination):
    """A classifier per feature in `subset_`, averaged with `weights_` that follow inner AUC."""

    def fit(self, X: np.ndarray, y: Any, shared: SharedFits | None = None) -> Self:
        y, shared = self._learn_classes(y), shared or SharedFits()
        by_subset = self._inner_scores(X, y, [(name,) for name in self.features], shared)
        scores, splits = {n: by_subset[n,] for n in self.features}, self._inner_splits(y)
        alone = {name: _mean_auc(y, scores[name], splits) for name in self.features}
        best = max(
            ({name: alone[name] for name in subset} for subset in self._candidates()),
            key=lambda weights: _mean_auc(y, _weighted_mean(scores, weights), splits),
        )
        self.weights_ = {name: auc / sum(best.values()) for name, auc in best.items()}
        encoded = self._fit_encoders(X, y, tuple(best))
        self.models_ = {name: self._fit_model(encoded, y, (name,), shared) for name in best}
        return self

    def _positive_probability(self, X: np.ndarray) -> np.ndarray:
        scores = {n: self.models_[n].predict_proba(m)[:, 1] for n, m in self._encode(X).items()}
        return _weighted_mean(scores, self.weights_)


COMBINATIONS = {"direct": DirectCombination, "ensemble": WeightedEnsemble}


def _merge(matrices: Matrices, subset: Subset) -> np.ndarray:
    return np.hstack([matrices[name] for name in subset])


def _mean_auc(
    y: np.ndarray, scores: np.ndarray, splits: list[tuple[np.ndarray, np.ndarray]]
) -> float:
    return float(np.mean([roc_auc_score(y[test], scores[test]) for _, test in splits]))


def _weighted_mean(scores: Matrices, weights: dict[str, float]) -> np.ndarray:
    return np.average([scores[name] for name in weights], axis=0, weights=list(weights.values()))
