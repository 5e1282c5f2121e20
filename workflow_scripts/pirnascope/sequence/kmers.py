"""The one k-mer encoder. A k-mer's code has its bases as digits in base 4, the first highest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import UNKNOWN, Encoded, encode

LONGEST_K = 31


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
    """`k` is at most `LONGEST_K`."""
    columns = [np.empty(len(sequences.codes), kind) for kind in ("i8", "i8", "i4", "i4")]
    n_words = _fill_words(*rolling_codes(*sequences), sequences.offsets, k, *columns)
    return Words(*(column[:n_words] for column in columns))


def shares_a_stretch(reads: Sequence[str], others: Sequence[str], length: int) -> np.ndarray:
    """Whether each read has `length` bases in common with any of `others`, on the same strand."""
    words, known = words_of(encode(reads), length), words_of(encode(others), length)
    shared = is_among(words.forward, np.unique(known.forward))
    return np.bincount(words.row[shared], minlength=len(reads)) > 0


def is_among(codes: np.ndarray, sorted_codes: np.ndarray) -> np.ndarray:
    if not len(sorted_codes):
        return np.zeros(len(codes), bool)
    return sorted_codes.take(np.searchsorted(sorted_codes, codes), mode="clip") == codes


def rolling_codes(codes: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each base: the code of the longest k-mer without N that ends there, and its k.

    The code of a shorter k-mer that ends there is `code & (4**k - 1)`.
    """
    words, sizes = np.empty(len(codes), np.int64), np.empty(len(codes), np.uint8)
    _roll(codes, offsets, words, sizes)
    return words, sizes


@compiled
def _roll(codes: np.ndarray, offsets: np.ndarray, words: np.ndarray, sizes: np.ndarray) -> None:
    for row in range(len(offsets) - 1):
        word = size = 0
        # An unsigned index spares numba the test for counting from the end.
        for position in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            if codes[position] == UNKNOWN:
                word = size = 0
            else:
                word = (word << 2 | codes[position]) & ((1 << 2 * LONGEST_K) - 1)
                size += size < LONGEST_K
            words[position], sizes[position] = word, size


@compiled
def _fill_words(
    words: np.ndarray,
    sizes: np.ndarray,
    offsets: np.ndarray,
    k: int,
    forwards: np.ndarray,
    reverses: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
) -> int:
    n = reverse = 0
    for row in range(len(offsets) - 1):
        for position in range(offsets[row], offsets[row + 1]):
            reverse = reverse >> 2 | (3 - (words[position] & 3)) << 2 * (k - 1)
            if sizes[position] >= k:
                forwards[n], reverses[n] = words[position] & ((1 << 2 * k) - 1), reverse
                rows[n], starts[n] = row, position - offsets[row] - k + 1
                n += 1
    return n
