"""The spectrum, mismatch and subsequence profiles (Luo et al. 2016, sections 2.2.1-2.2.3).

Each maps n sequences to an (n, sum of 4^k) float32 matrix, with the k-mers of each k in
alphabetical order. A k-mer with a letter other than A, C, G, T or U is not counted.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numba import njit

from pirnascope.compiling import compiled
from pirnascope.errors import InputError
from pirnascope.learning.fixed_feature import FixedFeature
from pirnascope.sequence.alphabet import UNKNOWN, encode, kmers
from pirnascope.sequence.kmers import rolling_codes

PAPER_K = (1, 2, 3, 4, 5)
LARGEST_K = 10


class _Profile(FixedFeature):
    k: int | Sequence[int]

    def transform(self, X: Iterable[str]) -> np.ndarray:
        codes, offsets = encode(X)
        rolling, sizes = rolling_codes(codes, offsets), self._sizes()
        matrix = np.zeros((len(offsets) - 1, sum(4**k for k in sizes)), np.float32)
        column = 0
        for k, (mismatches, delta) in zip(sizes, self._tolerances(), strict=True):
            if mismatches < 0 or mismatches >= k or not 0 <= delta <= 1:
                raise InputError(f"A profile needs 0 <= m < k and 0 <= delta <= 1, not {self!r}")
            # The gapped sum also counts contiguous forms, at delta^k: top them up to 1.
            if delta < 1:
                masks = _substitution_masks(k, mismatches)
                _add_contiguous(*rolling, offsets, k, masks, 1 - delta**k, matrix, column)
            if delta > 0:
                _add_gapped(codes, offsets, k, np.float32(delta), matrix, column)
            column += 4**k
        return matrix

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array([kmer for k in self._sizes() for kmer in kmers(k)], dtype=object)

    def _sizes(self) -> list[int]:
        sizes = np.atleast_1d(self.k).tolist()
        if not all(1 <= k <= LARGEST_K for k in sizes):
            raise InputError(f"k must be from 1 to {LARGEST_K}, not {self.k}")
        return sizes

    def _for_each_k(self, name: str, values: Any) -> list[Any]:
        if np.ndim(values) and len(values) != len(self._sizes()):
            raise InputError(f"{name} must be one value, or one for each k, not {values}")
        return np.broadcast_to(values, len(self._sizes())).tolist()

    def _tolerances(self) -> Iterator[tuple[int, float]]:
        """The mismatches allowed and the gap factor, for each k."""
        return ((0, 0.0) for _ in self._sizes())


class SpectrumProfile(_Profile):
    """Counts of exact k-mers."""

    def __init__(self, k: int | Sequence[int] = PAPER_K) -> None:
        self.k = k


class MismatchProfile(_Profile):
    """Counts of k-mers with up to `m` mismatches: one value, one per k, or by default k // 3."""

    def __init__(
        self, k: int | Sequence[int] = PAPER_K, m: int | Sequence[int] | None = None
    ) -> None:
        self.k = k
        self.m = m

    def _tolerances(self) -> Iterator[tuple[int, float]]:
        allowed = [k // 3 for k in self._sizes()] if self.m is None else self.m
        return ((m, 0.0) for m in self._for_each_k("m", allowed))


class SubsequenceProfile(_Profile):
    """Counts of k-mers, where a form with gaps that spans l bases counts delta^l.

    `delta` is one value, one per k, or by default the paper's: 0 for k < 3 and otherwise 1.
    """

    def __init__(
        self, k: int | Sequence[int] = PAPER_K, delta: float | Sequence[float] | None = None
    ) -> None:
        self.k = k
        self.delta = delta

    def _tolerances(self) -> Iterator[tuple[int, float]]:
        deltas = [k >= 3 for k in self._sizes()] if self.delta is None else self.delta
        return ((0, float(delta)) for delta in self._for_each_k("delta", deltas))


def _substitution_masks(k: int, mismatches: int) -> np.ndarray:
    """XOR with one of these turns a k-mer's code into that of one of its neighbours."""
    masks = np.arange(4**k)
    changed_bases = np.bitwise_count((masks | masks >> 1) & 0x55555555)
    return masks[changed_bases <= mismatches].astype(np.uint32)


@compiled
def _add_contiguous(
    words: np.ndarray,
    sizes: np.ndarray,
    offsets: np.ndarray,
    k: int,
    masks: np.ndarray,
    weight: float,
    matrix: np.ndarray,
    column: int,
) -> None:
    for row in range(len(offsets) - 1):
        counts = matrix[row, column:]
        for position in range(offsets[row], offsets[row + 1]):
            if sizes[position] >= k:
                kmer = words[position] & ((1 << 2 * k) - 1)
                for mask in masks:
                    counts[np.uint32(kmer ^ mask)] += np.float32(weight)


@compiled(fastmath=True)
def _add_gapped(
    codes: np.ndarray, offsets: np.ndarray, k: int, delta: float, matrix: np.ndarray, column: int
) -> None:
    """Add delta^span for every subsequence of k bases.

    Walking backwards makes each new base a word's first letter, so updates are contiguous.
    `shorter[4^j:2 * 4^j]` holds the words of j letters, weighted by their reach from here.
    """
    size = 1 << 2 * (k - 1)
    shorter = np.empty(2 * size, np.float32)
    for row in range(len(offsets) - 1):
        counts = matrix[row, column:]
        shorter[:] = 0
        shorter[1] = 1
        for position in range(offsets[row + 1] - 1, offsets[row] - 1, -1):
            base = codes[position]
            if base != UNKNOWN:
                _add_scaled(counts, base * size, shorter, size, delta)
                words = size >> 2
                while words:
                    _add_scaled(shorter, (4 + base) * words, shorter, words, np.float32(1))
                    words >>= 2
            if delta != 1:
                for word in range(4, 2 * size):
                    shorter[word] *= delta


@njit(inline="always")
def _add_scaled(to: np.ndarray, start: int, shorter: np.ndarray, words: int, by: float) -> None:
    # Unsigned indices spare the check for negative ones, which lets the loop vectorise.
    for word in range(words):
        to[np.uint64(start + word)] += by * shorter[np.uint64(words + word)]
