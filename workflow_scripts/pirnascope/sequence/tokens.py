"""A sequence as a bag of numbered tokens: its k-mers, and its words near either end.

A k-mer's shape is a string such as "111" or "11011", where 0 is a base that is not looked at.
This module imports no scikit-learn, so that `pirnascope predict` starts quickly.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import Encoded
from pirnascope.sequence.kmers import rolling_codes

# Word length, and at how many positions from the 5' end and from the 3' end it is taken.
ANCHORED = np.array([(1, 32, 8), (2, 30, 6), (3, 3, 2), (4, 1, 0)])
N_ANCHORED = int((4 ** ANCHORED[:, 0] * ANCHORED[:, 1:].sum(axis=1)).sum())
# The first four tokens are the first base.
N_FIRST_BASES = 4


class Bags(NamedTuple):
    """Sequence i has the tokens `tokens[offsets[i]:offsets[i + 1]]`."""

    tokens: np.ndarray
    offsets: np.ndarray


def solid_shapes(shortest: int, longest: int) -> tuple[str, ...]:
    return tuple("1" * k for k in range(shortest, longest + 1))


def count_tokens(shapes: Sequence[str]) -> int:
    return N_ANCHORED + sum(4 ** len(shape) for shape in shapes)


def tokenise(sequences: Encoded, shapes: Sequence[str]) -> Bags:
    # A family of tokens is a row of k, mask, and the positions from either end that it takes.
    anchored = [(k, 4**k - 1, from_start, from_end) for k, from_start, from_end in ANCHORED]
    anywhere = [(len(shape), int(shape.replace("1", "3"), 4), 0, 0) for shape in shapes]
    families = np.array(anchored + anywhere)
    return Bags(*_tokenise(*rolling_codes(*sequences), sequences.offsets, families))


@compiled
def _tokenise(
    words: np.ndarray, sizes: np.ndarray, offsets: np.ndarray, families: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    n_rows = len(offsets) - 1
    tokens = np.empty(len(words) * len(families) + 16 * n_rows, np.uint32)
    ends, n = np.zeros(n_rows + 1, np.int64), 0
    for row in range(n_rows):
        begin, end, first = offsets[row], offsets[row + 1], 0
        for k, mask, from_start, from_end in families:
            for position in range(begin + k - 1, end):
                if sizes[position] < k:
                    continue
                token = first + (words[position] & mask)
                before, after = position - k + 1 - begin, end - 1 - position
                if from_start == 0:
                    tokens[n], n = token, n + 1
                if before < from_start:
                    tokens[n], n = token + (before << 2 * k), n + 1
                if after < from_end:
                    tokens[n], n = token + (from_start + after << 2 * k), n + 1
            first += max(from_start + from_end, 1) << 2 * k
        ends[row + 1] = n
    return tokens[:n], ends
