"""Features from a sequence's overlaps with the training sequences of each class.

piRNAs overlap each other at a few loci, with ping-pong partners on the other strand and the next
piRNA starting where one ends. Overlaps are found by seeds and scored without gaps.
"""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numba import njit
from sklearn.base import BaseEstimator, TransformerMixin

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import Encoded, encode
from pirnascope.sequence.kmers import rolling_codes, words_of

SEED = 7
MOST_PER_SEED = 400
# Only this many leading bases are compared, so that a sequence fits two machine words.
WIDTH = 62
MISMATCH_COST = 2
PING_PONG_OVERLAP = 10
SCORE_LEVELS = (9, 11, 13, 16, 20, 25)
SHORTEST_OVERLAP = 7
# Each overlap also adds scale x 2^(sharpness x (bits - cost x mismatches)) to some smooth sums,
# where `bits` is how unlikely its bases are by chance. The last column picks those that stick
# out to the left (-1) or the right (1).
SMOOTH_SUMS = np.array(
    [
        # scale, sharpness, cost, side
        (1 / 300, 1, 99, 0),
        (3, 0.5, 99, 0),
        (1 / 3000, 1, 6, 0),
        (1 / 2, 0.5, 5, 0),
        (20, 0.25, 5, 0),
        (1 / 500, 1, 9, 0),
        (1 / 1000, 1, 7, -1),
        (1 / 1000, 1, 7, 1),
    ]
)
BACKGROUND_ORDER = 3
# Keeps the sums within float32.
MOST_BITS = 80
# For each class and strand, after the neighbour counts at each score level and the smooth sums.
N_LEVELS = len(SCORE_LEVELS)
_FIRST = N_LEVELS + len(SMOOTH_SUMS)
BEST, MISMATCHES, OFFSET_5, OFFSET_3, SAME_5, SAME_3, PING_PONG = range(_FIRST, _FIRST + 7)
PER_SIDE = PING_PONG + 1


class OverlapEvidence(TransformerMixin, BaseEstimator):
    """Sequences to a summary of their overlaps with each training class, on each strand.

    `fit_transform` hides from each sequence the others of its group, by default only itself.
    """

    def fit(self, X: Sequence[str], y: Any, groups: np.ndarray | None = None) -> Self:
        encoded = encode(X)
        self.labels_, self.bits_ = np.asarray(y, np.int64), _bit_planes(*_strand(X, False))
        self.groups_ = np.arange(len(self.labels_)) if groups is None else np.asarray(groups)
        words = words_of(encoded, BACKGROUND_ORDER + 1)
        seen = np.bincount(
            np.append(words.forward, words.reverse), minlength=4 ** (BACKGROUND_ORDER + 1)
        )
        by_context = seen.reshape(-1, 4) + 1
        self.surprise_ = -np.log2(by_context / by_context.sum(axis=1, keepdims=True)).ravel()
        seeds = words_of(encoded, SEED)
        usable = np.flatnonzero(seeds.start <= WIDTH - SEED)
        # Shuffled, so that the first entries of a crowded seed are a fair sample of both classes.
        usable = np.random.default_rng(0).permutation(usable)
        order = usable[np.argsort(seeds.forward[usable], kind="stable")]
        self.seed_rows_, self.seed_starts_ = seeds.row[order], seeds.start[order].astype(np.int8)
        self.seed_offsets_ = np.searchsorted(seeds.forward[order], np.arange(4**SEED + 1))
        return self

    def fit_transform(self, X: Sequence[str], y: Any = None, groups: Any = None) -> np.ndarray:
        return self.fit(X, y, groups)._summarise(X, self.groups_)

    def transform(self, X: Sequence[str]) -> np.ndarray:
        return self._summarise(X, None)

    def _summarise(self, X: Sequence[str], groups: np.ndarray | None) -> np.ndarray:
        n = len(X)
        groups = np.full(n, -1) if groups is None else groups
        sides, flanks = np.zeros((n, 2, 2, PER_SIDE), np.float32), np.zeros((n, 2, 4), np.float32)
        known = np.column_stack([self.bits_, self.groups_, self.labels_])
        index = self.seed_offsets_, self.seed_rows_, self.seed_starts_, self.surprise_
        for reverse in (False, True):
            codes, offsets = _strand(X, reverse)
            queries = _bit_planes(codes, offsets), rolling_codes(codes, offsets)[0], offsets
            _search(*queries, groups, reverse, known, *index, sides, flanks)
        sides[..., N_LEVELS:BEST] /= np.maximum(np.bincount(self.labels_, minlength=2), 1)[:, None]
        counts = np.log(sides[..., :BEST] + 0.5)
        both_strands = np.log(sides[..., :BEST].sum(axis=1) + 0.5)
        best = sides[..., BEST]
        parts = [
            np.sign(sides) * np.log1p(np.abs(sides)),
            counts[:, :, 1] - counts[:, :, 0],
            both_strands[:, 1] - both_strands[:, 0],
            best[:, :, 1] - best[:, :, 0],
            best[:, :, 1].max(axis=1) - best[:, :, 0].max(axis=1),
            flanks / np.maximum(flanks.sum(axis=2, keepdims=True), 1),
        ]
        return np.hstack([part.reshape(n, -1) for part in parts])


def _strand(sequences: Sequence[str], reverse: bool) -> Encoded:
    """The first `WIDTH` bases of each, with N read as A, or their reverse complement."""
    step = -1 if reverse else 1
    codes, offsets = encode(sequence[:WIDTH][::step] for sequence in sequences)
    return Encoded(3 - (codes & 3) if reverse else codes & 3, offsets)


@compiled
def _bit_planes(codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Rows of the bases' high bits, their low bits and the length. Bit i belongs to base i."""
    planes = np.zeros((len(offsets) - 1, 3), np.int64)
    for row in range(len(planes)):
        planes[row, 2] = offsets[row + 1] - offsets[row]
        for bit in range(planes[row, 2]):
            base = np.int64(codes[offsets[row] + bit])
            planes[row, 0] |= (base >> 1) << bit
            planes[row, 1] |= (base & 1) << bit
    return planes


@njit(inline="always")
def _count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@compiled
def _search(
    queries: np.ndarray,
    words: np.ndarray,
    offsets: np.ndarray,
    groups: np.ndarray,
    reverse: bool,
    known: np.ndarray,
    seed_offsets: np.ndarray,
    seed_rows: np.ndarray,
    seed_starts: np.ndarray,
    surprise: np.ndarray,
    sides: np.ndarray,
    flanks: np.ndarray,
) -> None:
    """Add one strand's overlaps to `sides`, and the bases just outside each query to `flanks`."""
    counted_for, bits_before = np.full(len(known), -1), np.zeros(WIDTH + 1)
    for row in range(len(queries)):
        high, low, length = queries[row, 0], queries[row, 1], queries[row, 2]
        for position in range(length):
            context = words[offsets[row] + position] & (len(surprise) - 1)
            bits = surprise[context] if position >= BACKGROUND_ORDER else 2
            bits_before[position + 1] = bits_before[position] + bits
        for position in range(SEED - 1, length):
            seed = words[offsets[row] + position] & (4**SEED - 1)
            first = seed_offsets[seed]
            last = min(seed_offsets[seed + 1], first + MOST_PER_SEED)
            for entry in range(first, last):
                other = np.uint32(seed_rows[entry])
                # The other sequence starts at `shift` in the query.
                shift = position - (SEED - 1) - seed_starts[entry]
                begin, end = max(shift, 0), min(shift + known[other, 2], length)
                differing = (high >> begin ^ known[other, 0] >> (begin - shift)) | (
                    low >> begin ^ known[other, 1] >> (begin - shift)
                )
                mismatches = _count_bits(differing & ((1 << (end - begin)) - 1))
                score = end - begin - (1 + MISMATCH_COST) * mismatches
                if (
                    score < SHORTEST_OVERLAP
                    or counted_for[other] == row
                    or known[other, 3] == groups[row]
                ):
                    continue
                counted_for[other] = row
                side, overhang = (
                    sides[row, int(reverse), known[other, 4]],
                    shift + known[other, 2] - length,
                )
                for level in range(N_LEVELS):
                    side[level] += score >= SCORE_LEVELS[level]
                bits = bits_before[end] - bits_before[begin]
                for column, (scale, sharpness, cost, out) in enumerate(SMOOTH_SUMS):
                    if out == 0 or out * shift > 0:
                        side[N_LEVELS + column] += scale * 2 ** (
                            sharpness * (min(bits, MOST_BITS) - cost * mismatches)
                        )
                if score < SCORE_LEVELS[0]:
                    continue
                if score > side[BEST]:
                    side[BEST], side[MISMATCHES] = score, mismatches
                    side[OFFSET_5], side[OFFSET_3] = shift, overhang
                side[SAME_5] += shift == 0
                side[SAME_3] += overhang == 0
                side[PING_PONG] += reverse and length - shift == PING_PONG_OVERLAP
                if score >= SCORE_LEVELS[2]:
                    for end_index, at in ((0, -1 - shift), (1, length - shift)):
                        if 0 <= at < known[other, 2]:
                            base = (known[other, 0] >> at & 1) * 2 + (known[other, 1] >> at & 1)
                            flanks[row, end_index ^ reverse, 3 - base if reverse else base] += 1
