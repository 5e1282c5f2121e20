"""What IpiRId's features share: their input, the choice among loci, and their scaling."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import StandardScaler

from pirnascope.genome.alignment import read_loci
from pirnascope.genome.reference import Reference
from pirnascope.io.tables import read_table
from pirnascope.io.text import PathLike
from pirnascope.learning.fixed_feature import FixedFeature

# The distance to something that is not on the chromosome at all.
FAR = 1e9


class MappedSequences(NamedTuple):
    """Sequences with their loci (see `find_loci`) in a reference."""

    sequences: Sequence[str]
    loci: pd.DataFrame
    reference: Reference
    n_jobs: int = 1

    def best_locus(self, values: np.ndarray, merit: np.ndarray, unmapped: Any) -> np.ndarray:
        """From a row of `values` per locus to one per sequence: that of the highest `merit`."""
        rows = self.loci["row"].to_numpy()
        order = np.lexsort((-merit, rows))
        mapped, first = np.unique(rows[order], return_index=True)
        chosen = np.full((len(self.sequences), values.shape[1]), unmapped, np.float32)
        chosen[mapped] = values[order[first]]
        return chosen

    def no_columns(self) -> np.ndarray:
        """The result of a feature whose track the species lacks."""
        return np.empty((len(self.sequences), 0), np.float32)


def read_mapped_sequences(
    dataset: PathLike,
    loci: PathLike,
    genome: PathLike,
    tracks: Iterable[str],
    n_jobs: int = 1,
) -> MappedSequences:
    """A data set's sequences, in a reference that shows the given annotation files alone."""
    reference = Reference(Path(genome).parent, list(tracks))
    sequences = read_table(dataset)["sequence"].tolist()
    return MappedSequences(sequences, read_loci(loci, reference.genome), reference, n_jobs)


class KernelFeature(FixedFeature):
    """`transform` takes `MappedSequences` and can be cached. Each fold then fits a `learner`."""

    def learner(self, seed: int) -> Any:
        return LogScaler()


class LogScaler(TransformerMixin, BaseEstimator):
    """Standardise log(1 + x), as distances and counts span orders of magnitude.

    `weights` then multiply the columns, and repeat if there are more columns than weights.
    """

    def __init__(self, weights: Sequence[float] = (1,)) -> None:
        self.weights = weights

    def fit(self, X: np.ndarray, y: Any = None) -> Self:
        self.scaler_ = StandardScaler().fit(np.log1p(X))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.scaler_.transform(np.log1p(X)) * np.resize(self.weights, X.shape[1])
