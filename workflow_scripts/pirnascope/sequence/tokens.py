"""A sequence as a bag of numbered tokens: its k-mers, and its words near either end.

A k-mer's shape is a string such as "111" or "11011", where 0 is a base that is not looked at.
This module imports no scikit-learn, so that `pirnascope predict` starts quickly.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import UNKNOWN, Encoded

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
    sizes = np.array([len(shape) for shape in shapes])
    masks = np.array([int(shape.replace("1", "3"), 4) for shape in shapes])
    return Bags(*_tokenise(*sequences, sizes, masks))


@compiled
def _tokenise(
    codes: np.ndarray, offsets: np.ndarray, sizes: np.ndarray, masks: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    n_rows = len(offsets) - 1
    tokens = np.empty(len(codes) * (len(sizes) + len(ANCHORED)) + 16 * n_rows, np.uint32)
    ends, n = np.zeros(n_rows + 1, np.int64), 0
    for row in range(n_rows):
        length, first = offsets[row + 1] - offsets[row], 0
        for family in range(len(ANCHORED) + len(sizes)):
            is_anchored = family < len(ANCHORED)
            k = ANCHORED[family, 0] if is_anchored else sizes[family - len(ANCHORED)]
            from_start, from_end = (
                (ANCHORED[family, 1], ANCHORED[family, 2]) if is_anchored else (0, 0)
            )
            word = known = 0
            for position in range(length):
                base = codes[offsets[row] + position]
                known = 0 if base == UNKNOWN else known + 1
                word = (word << 2 | base & 3) & ((1 << 2 * k) - 1)
                if known < k:
                    continue
                if not is_anchored:
                    tokens[n], n = first + (word & masks[family - len(ANCHORED)]), n + 1
                if position - k + 1 < from_start:
                    tokens[n], n = first + (position - k + 1 << 2 * k) + word, n + 1
                if length - 1 - position < from_end:
                    tokens[n], n = (
                        first + (from_start + length - 1 - position << 2 * k) + word,
                        n + 1,
                    )
            first += (from_start + from_end if is_anchored else 1) << 2 * k
        ends[row + 1] = n
    return tokens[:n], ends
