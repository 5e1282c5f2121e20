"""A model that is a list of piRNAs, for species whose piRNAs cannot be told by their sequence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.read_model.motif import UpstreamMotif
from pirnascope.sequence.alphabet import Encoded, encode
from pirnascope.sequence.kmers import is_among

# Cells nibble and tail a piRNA's 3' end, but leave its 5' end alone.
MOST_TRIMMED, LONGEST_TAIL = 3, 2
# Shorter stretches would match other RNAs by chance.
SHORTEST_MATCH = 18
LISTED_SCORE, UNLISTED_SCORE = 0.999, 0.001
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_DROPPED_BITS = np.uint64(24)


@dataclass
class ListPredictor:
    """`hashes` are sorted, and are of each listed piRNA, whole and trimmed."""

    hashes: np.ndarray
    motif: UpstreamMotif | None = None

    @classmethod
    def of(cls, pirnas: Sequence[str], motif: UpstreamMotif | None = None) -> Self:
        encoded = encode(pirnas)
        hashes = [
            _hash_without_end(*encoded, cut)[encoded.lengths - cut >= SHORTEST_MATCH]
            for cut in range(MOST_TRIMMED + 1)
        ]
        return cls(np.unique(np.concatenate(hashes)), motif)

    def score(self, reads: Encoded) -> np.ndarray:
        is_listed = np.zeros(len(reads.lengths), bool)
        for tail in range(LONGEST_TAIL + 1):
            is_listed |= is_among(_hash_without_end(*reads, tail), self.hashes)
        return np.where(is_listed, LISTED_SCORE, UNLISTED_SCORE)


@compiled
def _hash_without_end(codes: np.ndarray, offsets: np.ndarray, cut: int) -> np.ndarray:
    """A 40-bit hash of each sequence without its last `cut` bases."""
    hashes = np.empty(len(offsets) - 1, np.uint64)
    for row in range(len(hashes)):
        state = np.uint64(0)
        for position in range(offsets[row], offsets[row + 1] - cut):
            state = (state + np.uint64(codes[position] + 1)) * _MULTIPLIER
        hashes[row] = state >> _DROPPED_BITS
    return hashes
