"""A library's reads, grouped by their 5' end.

Copies of one RNA, with their ragged 3' ends and sequencing errors, are one observation. Otherwise
one abundant RNA would pass for a population. Groups are in the order of their sequences, so
nothing that follows depends on the order of the reads.
"""

from math import ceil, log
from typing import NamedTuple

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import Encoded
from pirnascope.sequence.kmers import rolling_codes
from pirnascope.sequence.presence import are_set

SHORTEST_READ = 18
# Reads are compared by their first bases. Enough are taken for chance matches to stay this rare.
CHANCE_MATCHES, WORDS_PER_READ, SHORTEST_PREFIX = 0.005, 26, 13
# A start that differs in one base from one with this many times its reads is a sequencing error.
ERROR_RATIO = 10
# A read's sort key holds this many bases, and then its length.
KEY_BASES, LENGTH_BITS = 28, 6


class PrefixIndex:
    """Finds codes among the sorted codes of `k` bases.

    A table of bits, which stays in the processor's cache, rules out most that are not there.
    """

    def __init__(self, prefixes: np.ndarray, k: int) -> None:
        self.prefixes, self.k = prefixes, k
        self._shift = max(2 * k - len(prefixes).bit_length() - 3, 0)
        heads, n_heads = prefixes >> self._shift, 1 << 2 * k - self._shift
        is_head = np.zeros(n_heads, bool)
        is_head[heads] = True
        self._bits = np.packbits(is_head, bitorder="little")
        # The codes whose bits share a byte are a bucket.
        self._buckets = np.zeros(len(self._bits) + 1, np.int32)
        np.cumsum(np.bincount(heads >> 3, minlength=len(self._bits)), out=self._buckets[1:])

    def find(self, codes: np.ndarray) -> np.ndarray:
        """The position of each code, or -1."""
        found, heads = np.full(len(codes), -1, np.int32), codes >> self._shift
        rows = np.flatnonzero(are_set(self._bits, heads))
        buckets = heads[rows] >> 3
        firsts, stops = self._buckets[buckets], self._buckets[buckets + 1]
        found[rows] = _find(codes[rows], self.prefixes, firsts, stops)
        return found


class Starts(NamedTuple):
    """`of_row` gives each read's start, or -1. The other arrays have a row for each start.

    `rows` and `reads` are its commonest read, of a `preferred` length if it has any.
    """

    of_row: np.ndarray
    rows: np.ndarray
    reads: Encoded
    counts: np.ndarray
    prefixes: np.ndarray
    prefix_length: int


def find_starts(reads: Encoded, counts: np.ndarray, rows: np.ndarray, preferred: range) -> Starts:
    """Of the given `rows`, which have no N and at least `SHORTEST_READ` bases."""
    keys = np.concatenate(
        [_sort_keys(rolling_codes(*batch)[0], batch.offsets) for batch in reads.batches()]
    )
    rows = rows[np.argsort(keys[rows])]
    keys = keys[rows]
    n_distinct = np.count_nonzero(np.diff(keys)) + 1
    k = ceil(log(n_distinct * WORDS_PER_READ / CHANCE_MATCHES, 4))
    k = min(max(k, SHORTEST_PREFIX), SHORTEST_READ)

    prefixes = keys >> (2 * (KEY_BASES - k) + LENGTH_BITS)
    is_first = np.diff(prefixes, prepend=-1) != 0
    firsts, groups = np.flatnonzero(is_first), is_first.cumsum() - 1
    prefixes, totals = prefixes[firsts], np.bincount(groups, counts[rows])
    bounds, lengths = np.append(firsts, len(rows)), (preferred[0], preferred[-1])
    commonest = _commonest_rows(*reads, rows, keys, counts[rows], bounds, lengths)

    parents = _parents(PrefixIndex(prefixes, k), totals)
    is_kept = parents == np.arange(len(parents))
    start_of_group = (is_kept.cumsum() - 1)[parents]
    of_row = np.full(len(counts), -1, np.int32)
    of_row[rows] = start_of_group[groups]
    return Starts(
        of_row,
        commonest[is_kept],
        reads.take(commonest[is_kept]),
        np.bincount(start_of_group, totals).astype(np.float32),
        prefixes[is_kept],
        k,
    )


def _parents(index: PrefixIndex, counts: np.ndarray) -> np.ndarray:
    """For each prefix, the one that it is a misread copy of, or else itself."""
    parents = np.arange(len(counts))
    tall = np.flatnonzero(counts >= ERROR_RATIO)
    for change in (other << 2 * at for at in range(index.k) for other in (1, 2, 3)):
        found = index.find(index.prefixes[tall] ^ change)
        is_error = (found >= 0) & (counts[found] * ERROR_RATIO <= counts[tall])
        is_error &= counts[tall] > counts[parents[found]]
        parents[found[is_error]] = tall[is_error]
    while not np.array_equal(grandparents := parents[parents], parents):
        parents = grandparents
    return parents


@compiled
def _sort_keys(words: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    keys = np.zeros(len(offsets) - 1, np.int64)
    for row in range(len(keys)):
        length = offsets[row + 1] - offsets[row]
        if length:
            used = min(length, KEY_BASES)
            bases = words[offsets[row] + used - 1] << 2 * (KEY_BASES - used)
            keys[row] = bases << LENGTH_BITS | min(length, (1 << LENGTH_BITS) - 1)
    return keys


@compiled
def _commonest_rows(
    codes: np.ndarray,
    offsets: np.ndarray,
    rows: np.ndarray,
    keys: np.ndarray,
    counts: np.ndarray,
    bounds: np.ndarray,
    preferred: tuple[int, int],
) -> np.ndarray:
    """`rows`, `keys` and `counts` are sorted by key. Ties go to the alphabetically first read."""
    chosen = np.empty(len(bounds) - 1, np.int64)
    for group in range(len(chosen)):
        best, at = (False, -1), bounds[group]
        while at < bounds[group + 1]:
            key, row, total = keys[at], rows[at], 0
            while at < bounds[group + 1] and keys[at] == key:
                if rows[at] != row and _comes_first(codes, offsets, rows[at], row):
                    row = rows[at]
                total, at = total + counts[at], at + 1
            length = key & ((1 << LENGTH_BITS) - 1)
            merit = (preferred[0] <= length <= preferred[1], total)
            if merit > best:
                best, chosen[group] = merit, row
    return chosen


@compiled
def _comes_first(codes: np.ndarray, offsets: np.ndarray, row: int, other: int) -> bool:
    length, other_length = offsets[row + 1] - offsets[row], offsets[other + 1] - offsets[other]
    for at in range(min(length, other_length)):
        if codes[offsets[row] + at] != codes[offsets[other] + at]:
            return codes[offsets[row] + at] < codes[offsets[other] + at]
    return length < other_length


@compiled
def _find(
    codes: np.ndarray, prefixes: np.ndarray, firsts: np.ndarray, stops: np.ndarray
) -> np.ndarray:
    """Each code's position in its own range of `prefixes`, which is not empty, or -1."""
    # A loop without branches comes first, so that its waits for memory overlap.
    found = np.where(prefixes[firsts] == codes, firsts, -1)
    for at in np.flatnonzero((found < 0) & (stops - firsts > 1)):
        position = firsts[at] + np.searchsorted(prefixes[firsts[at] : stops[at]], codes[at])
        if position < stops[at] and prefixes[position] == codes[at]:
            found[at] = position
    return found
