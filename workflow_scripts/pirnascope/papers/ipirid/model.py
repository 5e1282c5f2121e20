"""IpiRId (Boucheham et al. 2017), and the earlier tools as that paper describes them.

X is a structured array with a field for each kernel's cached feature, and `sequence`.
"""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from pirnascope.learning.blocks import join_blocks
from pirnascope.papers.ipirid.kernels.patterns import PATTERNS, measure_patterns
from pirnascope.papers.ipirid.kernels.registry import build_kernel
from pirnascope.papers.ipirid.kernels.swarm import standardise_within_classes
from pirnascope.papers.ipirid.mkl import MKLClassifier
from pirnascope.papers.shared.rivals import OnBlock
from pirnascope.papers.shared.svm import GaussianSVM

_WILDCARDS = np.char.count(PATTERNS, "X")
_LENGTHS = np.char.str_len(PATTERNS)


class KernelEncoder(TransformerMixin, BaseEstimator):
    """Fits each kernel's learned steps. Kernels that X has no field for are left out."""

    def __init__(self, kernels: Mapping[str, Mapping[str, Any]], random_state: int = 0) -> None:
        self.kernels = kernels
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: Any) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: np.ndarray, y: Any = None, **_: Any) -> np.ndarray:
        self.learners_ = {
            name: build_kernel(name, settings).learner(self.random_state)
            for name, settings in self.kernels.items()
            if name in (X.dtype.names or ())
        }
        return join_blocks({n: each.fit_transform(X[n], y) for n, each in self.learners_.items()})

    def transform(self, X: np.ndarray) -> np.ndarray:
        return join_blocks({name: each.transform(X[name]) for name, each in self.learners_.items()})


def make_ipirid(kernels: Mapping[str, Mapping[str, Any]], seed: int = 0, **mkl: Any) -> Pipeline:
    return make_pipeline(KernelEncoder(kernels, seed), MKLClassifier(**mkl))


class DiscriminantKmers(TransformerMixin, BaseEstimator):
    """The frequencies of the `n` plain 1- to 5-mers with the highest Fisher scores."""

    def __init__(self, n: int) -> None:
        self.n = n

    def fit(self, X: np.ndarray, y: Any) -> Self:
        kmers = PATTERNS[_WILDCARDS == 0]
        _, gaps = standardise_within_classes(measure_patterns(X, kmers, "frequency"), np.asarray(y))
        self.patterns_ = kmers[np.argsort(-np.abs(gaps), kind="stable")[: self.n]]
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return measure_patterns(X, self.patterns_, "frequency")


class CommonMotifs(TransformerMixin, BaseEstimator):
    """The frequencies of the 4- and 5-mers with three fixed bases that 40% of the piRNAs have."""

    def fit(self, X: np.ndarray, y: Any) -> Self:
        motifs = PATTERNS[(_LENGTHS > 3) & (_LENGTHS - _WILDCARDS == 3)]
        shares = (measure_patterns(X[np.asarray(y) == 1], motifs, "frequency") > 0).mean(axis=0)
        self.patterns_ = motifs[shares >= min(0.4, shares.max())]
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return measure_patterns(X, self.patterns_, "frequency")


def fisher_pirnapredictor() -> OnBlock:
    """Fisher's discriminant on k-mer frequencies, shrunk as k-mers may outnumber samples."""
    fisher = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto")
    return OnBlock("sequence", make_pipeline(DiscriminantKmers(1337), fisher))


def pibomd() -> OnBlock:
    return OnBlock("sequence", make_pipeline(CommonMotifs(), StandardScaler(), GaussianSVM()))
