"""Pseudo dinucleotide composition (Luo et al. 2016, section 2.2.5)."""

from collections.abc import Iterable

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.learning.fixed_feature import FixedFeature
from pirnascope.sequence.alphabet import encode, kmers, reverse_complement
from pirnascope.sequence.kmers import rolling_codes

# Standardised twist, tilt, roll, shift, slide and rise of DNA steps, as tabulated by repDNA.
# A step and its reverse complement share their values.
STEP_PROPERTIES = {
    "AA": (0.06, 0.50, 0.27, 1.59, 0.11, -0.11),
    "AC": (1.50, 0.50, 0.80, 0.13, 1.29, 1.04),
    "AG": (0.78, 0.36, 0.09, 0.68, -0.24, -0.62),
    "AT": (1.07, 0.22, 0.62, -1.02, 2.51, 1.17),
    "CA": (-1.38, -1.36, -0.27, -0.86, -0.62, -1.25),
    "CC": (0.06, 1.08, 0.09, 0.56, -0.82, 0.24),
    "CG": (-1.66, -1.22, -0.44, -0.82, -0.29, -1.39),
    "GA": (-0.08, 0.50, 0.27, 0.13, -0.39, 0.71),
    "GC": (-0.08, 0.22, 1.33, -0.35, 0.65, 1.59),
    "TA": (-1.23, -2.37, -0.44, -2.24, -1.51, -1.39),
}
_STEPS = np.array([STEP_PROPERTIES[min(step, reverse_complement(step))] for step in kmers(2)])
_STEP_DISTANCES = ((_STEPS[:, None] - _STEPS) ** 2).mean(axis=2)


class PseDNC(FixedFeature):
    """Sixteen dinucleotide frequencies and `lam` correlation factors. Shape (n, 16 + lam).

    A rank of correlation that a sequence is too short for has the factor 0.
    """

    def __init__(self, lam: int = 1, w: float = 0.05) -> None:
        self.lam = lam
        self.w = w

    def transform(self, X: Iterable[str]) -> np.ndarray:
        codes, offsets = encode(X)
        words, sizes = rolling_codes(codes, offsets)
        steps, known = words[1:] & 15, sizes[1:] >= 2
        return _psednc(steps, known, offsets, self.lam, float(self.w), _STEP_DISTANCES)


@compiled
def _psednc(
    steps: np.ndarray,
    known: np.ndarray,
    offsets: np.ndarray,
    lam: int,
    w: float,
    distances: np.ndarray,
) -> np.ndarray:
    matrix = np.zeros((len(offsets) - 1, 16 + lam), np.float32)
    for row in range(len(matrix)):
        values = matrix[row]
        for rank in range(lam + 1):
            pairs, total = 0, 0.0
            for first in range(offsets[row], offsets[row + 1] - 1 - rank):
                if known[first] and known[first + rank]:
                    pairs += 1
                    total += distances[steps[first], steps[first + rank]]
                    if rank == 0:
                        values[steps[first]] += 1
            if rank == 0:
                values /= max(pairs, 1)
            elif pairs:
                values[15 + rank] = w * total / pairs
        values /= 1 + values[16:].sum()
    return matrix
