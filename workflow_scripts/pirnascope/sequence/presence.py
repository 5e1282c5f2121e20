"""A fixed-size table of which 14-mers a set of sequences has, hashed to one bit each."""

from collections.abc import Iterable

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import Encoded, encode
from pirnascope.sequence.kmers import rolling_codes, words_of

K = 14
TABLE_BITS = 24
# A read that shares this many bases with an RNA is taken to be a piece of it. Any stretch will
# do, which allows for tails, shifted ends and modified bases.
SHARED_LENGTH = 18
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def presence_table(sequences: Iterable[str]) -> np.ndarray:
    """Tables can be joined with `|`."""
    bits = np.zeros(1 << TABLE_BITS, bool)
    bits[_slots(words_of(encode(sequences), K).forward)] = True
    return np.packbits(bits, bitorder="little")


def is_present(codes: np.ndarray, table: np.ndarray) -> np.ndarray:
    """For each 14-mer's code."""
    return are_set(table, _slots(codes))


def are_set(bits: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """`bits` are packed, the lowest first."""
    is_there = np.empty(len(slots), bool)
    _look_up(slots, bits, is_there)
    return is_there


class Lookup:
    """Some reads, ready to be looked up in any number of tables."""

    def __init__(self, reads: Encoded) -> None:
        self.n_reads, self.words = len(reads.offsets) - 1, words_of(reads, K)

    def matches(self, table: np.ndarray, reverse: bool = False) -> np.ndarray:
        """Per read: its longest run of consecutive 14-mers in the table, and their total."""
        words, matches = self.words, np.zeros((self.n_reads, 2), np.int64)
        found = np.flatnonzero(is_present(words.reverse if reverse else words.forward, table))
        _count_runs(words.row[found], words.start[found], matches)
        return matches

    def shares_a_stretch(self, table: np.ndarray, length: int = SHARED_LENGTH) -> np.ndarray:
        return self.matches(table)[:, 0] > length - K


def could_share_a_stretch(reads: Encoded, table: np.ndarray) -> np.ndarray:
    """A quick first test that passes every read that does, from every fifth of its 14-mers."""
    words, starts, lengths = rolling_codes(*reads)[0], reads.offsets[:-1], reads.lengths
    found, rows = np.zeros(len(lengths), bool), np.arange(len(lengths))
    for last in range(SHARED_LENGTH - 1, lengths.max(initial=0), SHARED_LENGTH - K + 1):
        rows = rows[lengths[rows] > last]
        found[rows] |= is_present(words[starts[rows] + last] & (4**K - 1), table)
    return found


def _slots(codes: np.ndarray) -> np.ndarray:
    slots = codes.view(np.uint64) * _GOLDEN
    slots >>= np.uint64(64 - TABLE_BITS)
    return slots.view(np.int64)


@compiled
def _look_up(slots: np.ndarray, table: np.ndarray, is_there: np.ndarray) -> None:
    """Without a branch, so that its waits for memory overlap."""
    for word in range(len(slots)):
        is_there[word] = table[slots[word] >> 3] >> (slots[word] & 7) & 1


@compiled
def _count_runs(rows: np.ndarray, starts: np.ndarray, matches: np.ndarray) -> None:
    run = 0
    for word in range(len(rows)):
        row = rows[word]
        follows = word > 0 and rows[word - 1] == row and starts[word - 1] + 1 == starts[word]
        run = run + 1 if follows else 1
        matches[row, 0] += run > matches[row, 0]
        matches[row, 1] += 1
