"""IpiRId's class "clusters": how densely the training sequences lie around a locus."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import make_pipeline

from pirnascope.compiling import compiled
from pirnascope.learning.blocks import ragged
from pirnascope.papers.ipirid.kernels.context import FAR, KernelFeature, LogScaler, MappedSequences

# Chromosomes are moved this far apart, so that any distance between two of them exceeds FAR.
CHROMOSOME_STRIDE = 1 << 40


class Cluster(KernelFeature):
    """The cached part is each sequence's positions. `Neighbourhood` learns the rest."""

    def __init__(self, neighbours: int = 4) -> None:
        self.neighbours = neighbours

    def transform(self, X: MappedSequences) -> np.ndarray:
        starts = X.loci["start"].to_numpy()
        positions = starts + X.reference.genome.chromosome_at(starts) * CHROMOSOME_STRIDE
        return ragged(positions, np.bincount(X.loci["row"], minlength=len(X.sequences)))

    def learner(self, seed: int) -> Any:
        return make_pipeline(Neighbourhood(self.neighbours), LogScaler())


class Neighbourhood(TransformerMixin, BaseEstimator):
    """The distances among a locus and its nearest training sequences, as an upper triangle.

    Labels are not used. Of a sequence's loci, the one closest to its neighbours counts.
    In `fit_transform` a sequence is not its own neighbour, just as a new one would not be.
    """

    def __init__(self, neighbours: int = 4) -> None:
        self.neighbours = neighbours

    def fit(self, X: np.ndarray, y: Any = None) -> Self:
        positions, rows = _flatten(X)
        order = np.argsort(positions, kind="stable")
        self.positions_, self.owners_ = positions[order], rows[order]
        return self

    def fit_transform(self, X: np.ndarray, y: Any = None, **_: Any) -> np.ndarray:
        return self.fit(X)._distances(X, are_training=True)

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self._distances(X, are_training=False)

    def _distances(self, X: np.ndarray, are_training: bool) -> np.ndarray:
        positions, rows = _flatten(X)
        offsets = np.full((len(X), self.neighbours + 1), np.nan)
        following = np.searchsorted(self.positions_, positions)
        _densest(positions, rows, following, self.positions_, self.owners_, are_training, offsets)
        first, second = np.triu_indices(self.neighbours + 1, k=1)
        return np.fmin(np.abs(offsets[:, first] - offsets[:, second]), FAR).astype(np.float32)


def _flatten(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.concatenate(list(X)), np.repeat(np.arange(len(X)), list(map(len, X)))


@compiled
def _densest(
    positions: np.ndarray,
    rows: np.ndarray,
    following: np.ndarray,
    known: np.ndarray,
    owners: np.ndarray,
    skip_own: bool,
    offsets: np.ndarray,
) -> None:
    """Fill each row of `offsets` with 0 and its neighbours' signed distances, nearest first."""
    lowest_total = np.full(len(offsets), np.inf)
    found, taken = np.zeros(offsets.shape[1]), np.empty(offsets.shape[1], np.int64)
    for locus, row in enumerate(rows):
        left, right, n_found, total = following[locus] - 1, following[locus], 1, 0.0
        taken[0] = row if skip_own else -1
        while n_found < len(found):
            to_left = float(positions[locus] - known[left]) if left >= 0 else FAR
            to_right = float(known[right] - positions[locus]) if right < len(known) else FAR
            if min(to_left, to_right) >= FAR:
                found[n_found] = np.nan
            else:
                if to_left <= to_right:
                    found[n_found], taken[n_found], left = -to_left, owners[left], left - 1
                else:
                    found[n_found], taken[n_found], right = to_right, owners[right], right + 1
                if taken[n_found] in taken[:n_found]:
                    continue
            total += min(to_left, to_right, FAR)
            n_found += 1
        if total < lowest_total[row]:
            lowest_total[row] = total
            for slot in range(len(found)):
                offsets[row, slot] = found[slot]
