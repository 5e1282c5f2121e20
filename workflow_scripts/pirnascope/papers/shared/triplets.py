"""Local structure-sequence triplet elements, LSSTE (Luo et al. 2016, section 2.2.6).

The 32 columns are the pairing patterns `...`, `..)`, `.).`, `.))`, `)..`, `).)`, `)).`, `)))`,
each with the middle base A, G, C and T: the order of the authors' files.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import RNA

from pirnascope.genome import tools
from pirnascope.io.rnaplex import NO_DUPLEX, Duplex
from pirnascope.learning.fixed_feature import FixedFeature
from pirnascope.sequence.alphabet import UNKNOWN, to_codes

N_TRIPLETS = 32
COLUMN_OF_BASE = np.array([0, 2, 1, 3])


def duplexfold(pairs: Sequence[tuple[str, str]]) -> list[Duplex]:
    """The best duplex of each (query, target) pair, from ViennaRNA's library."""
    folds = (RNA.duplexfold(target, query) for query, target in pairs)
    return [
        Duplex(fold.j - 1, fold.structure.split("&")[1]) if fold.energy < 1e4 else NO_DUPLEX
        for fold in folds
    ]


FOLDERS = {"viennarna": duplexfold, "rnaplex": tools.rnaplex}


def paired_bases(structure: str) -> np.ndarray:
    return np.array([mark == ")" for mark in structure], int)


def count_triplets(codes: np.ndarray, paired: np.ndarray) -> np.ndarray:
    patterns = 4 * paired[:-2] + 2 * paired[1:-1] + paired[2:]
    middles = codes[1:-1]
    known = middles != UNKNOWN
    return np.bincount(4 * patterns[known] + COLUMN_OF_BASE[middles[known]], minlength=N_TRIPLETS)


class LSSTE(FixedFeature):
    """Rows of (sequence, transposon target) to triplet frequencies within the duplex's span.

    A sequence with an empty target, or one that it cannot pair with, gets zeros.
    """

    def __init__(self, engine: str = "viennarna") -> None:
        self.engine = engine

    def transform(self, X: Iterable[Sequence[str]]) -> np.ndarray:
        pairs = [(sequence, target) for sequence, target in np.asarray(X, dtype=object)]
        rows = [row for row, pair in enumerate(pairs) if all(pair)]
        duplexes = FOLDERS[self.engine]([pairs[row] for row in rows])
        counts = np.zeros((len(pairs), N_TRIPLETS), np.float32)
        for row, (start, structure) in zip(rows, duplexes, strict=True):
            paired = paired_bases(structure)
            counts[row] = count_triplets(to_codes(pairs[row][0])[start:][: len(paired)], paired)
        return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
