"""Poly-G from dark cycles, tails and microsatellites."""

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import Encoded

# In a simple repeat, more than this share of the bases continue a unit of at most this length.
SIMPLE_SHARE, LONGEST_UNIT = 0.8, 3


def is_simple_repeat(reads: Encoded) -> np.ndarray:
    return _is_simple_repeat(reads.codes, reads.offsets)


@compiled
def _is_simple_repeat(codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    found = np.zeros(len(offsets) - 1, np.bool_)
    for row in range(len(found)):
        read = codes[offsets[row] : offsets[row + 1]]
        for unit in range(1, min(LONGEST_UNIT + 1, len(read))):
            repeated = 0
            for position in range(len(read) - unit):
                repeated += read[position] == read[position + unit]
            found[row] |= repeated > SIMPLE_SHARE * (len(read) - unit)
    return found
