"""The k-mers of many sequences as integers, for finding the ones that sequences share."""

from typing import NamedTuple

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import UNKNOWN, Encoded


class Words(NamedTuple):
    """Each k-mer without N: its code, its reverse complement's, its sequence and its start."""

    forward: np.ndarray
    reverse: np.ndarray
    row: np.ndarray
    start: np.ndarray

    @property
    def canonical(self) -> np.ndarray:
        """The same code on either strand."""
        return np.minimum(self.forward, self.reverse)


def words_of(sequences: Encoded, k: int) -> Words:
    """`k` is at most 31."""
    return Words(*_words(sequences.codes, sequences.offsets, k))


def is_among(codes: np.ndarray, sorted_codes: np.ndarray) -> np.ndarray:
    if not len(sorted_codes):
        return np.zeros(len(codes), bool)
    return sorted_codes.take(np.searchsorted(sorted_codes, codes), mode="clip") == codes


@compiled
def _words(codes: np.ndarray, offsets: np.ndarray, k: int) -> tuple[np.ndarray, ...]:
    forwards, reverses = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
    rows, starts = np.empty(len(codes), np.int32), np.empty(len(codes), np.int32)
    n = 0
    for row in range(len(offsets) - 1):
        forward = reverse = known = 0
        for position in range(offsets[row], offsets[row + 1]):
            base = codes[position] & 3
            known = 0 if codes[position] == UNKNOWN else known + 1
            forward = (forward << 2 | base) & ((1 << 2 * k) - 1)
            reverse = reverse >> 2 | (3 - base) << 2 * (k - 1)
            if known >= k:
                forwards[n], reverses[n] = forward, reverse
                rows[n], starts[n] = row, position - offsets[row] - k + 1
                n += 1
    return forwards[:n], reverses[:n], rows[:n], starts[:n]
