"""Poly-G from dark cycles, tails and microsatellites."""

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import Encoded

# In a simple repeat, more than this share of the bases continue a unit of at most this length.
SIMPLE_SHARE, LONGEST_UNIT = 0.8, 3


def is_simple_repeat(reads: Encoded) -> np.ndarray:
    found = np.zeros(len(reads.offsets) - 1, bool)
    _mark_simple_repeats(*reads, found)
    return found


@compiled
def _mark_simple_repeats(codes: np.ndarray, offsets: np.ndarray, found: np.ndarray) -> None:
    for row in range(len(found)):
        read = codes[offsets[row] : offsets[row + 1]]
        for unit in range(1, LONGEST_UNIT + 1):
            repeated = 0
            for position in range(len(read) - unit):
                repeated += read[position] == read[position + unit]
            found[row] |= repeated > SIMPLE_SHARE * (len(read) - unit) > 0
