"""IpiRId's class "binding with targets": how a sequence pairs with a fixed set of transposons."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.preprocessing import StandardScaler
from sklearn.utils import gen_even_slices

from pirnascope.papers.ipirid.kernels.context import KernelFeature, MappedSequences
from pirnascope.papers.ipirid.kernels.duplex import summed_triplets
from pirnascope.papers.shared.triplets import FOLDERS, N_TRIPLETS, count_triplets, paired_bases
from pirnascope.sequence.alphabet import to_codes


class TargetBinding(KernelFeature):
    """The frequencies of the 32 triplet elements over the duplexes with all targets."""

    def __init__(self, engine: str = "numba") -> None:
        self.engine = engine

    def transform(self, X: MappedSequences) -> np.ndarray:
        if not X.reference.targets:
            return X.no_columns()
        # The other engines hold the GIL or keep global state.
        parallel = Parallel(X.n_jobs, prefer="threads" if self.engine == "numba" else "processes")
        counts = np.vstack(
            parallel(
                delayed(self.count)(X.sequences[rows], X.reference.targets)
                for rows in gen_even_slices(len(X.sequences), X.n_jobs)
            )
        )
        return (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).astype(np.float32)

    def count(self, sequences: Sequence[str], targets: Sequence[str]) -> np.ndarray:
        if self.engine == "numba":
            return summed_triplets(sequences, targets)
        counts = np.zeros((len(sequences), N_TRIPLETS), np.int32)
        for row, sequence in enumerate(sequences):
            for start, structure in FOLDERS[self.engine]([(sequence, each) for each in targets]):
                whole = ("." * start + structure).ljust(len(sequence), ".")
                counts[row] += count_triplets(to_codes(sequence), paired_bases(whole))
        return counts

    def learner(self, seed: int) -> Any:
        return StandardScaler()
