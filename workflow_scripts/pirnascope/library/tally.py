"""Counting equal reads, in any order and in little memory."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import NamedTuple

import numpy as np

from pirnascope.io.reads import Reads

_HASH_WIDTH = 80
# Any fixed, odd and patternless numbers will do.
_MULTIPLIERS = np.frombuffer(shake_128(b"reads").digest(8 * _HASH_WIDTH // 4), np.uint64) | 1
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SORT_WIDTH = 12
_RANK_OF_LETTER = np.searchsorted(np.frombuffer(b"\0ACGNT", np.uint8), range(256)).astype(np.uint8)


class Tally(NamedTuple):
    """Reads with their counts. Equal reads stay apart if their `tags` differ.

    `keys` are 64-bit hashes of read and tag. The chance that any two of five million
    distinct reads share one is about one in a million.
    """

    reads: Reads
    counts: np.ndarray
    tags: np.ndarray
    keys: np.ndarray

    @classmethod
    def of(cls, reads: Reads, counts: np.ndarray, tags: np.ndarray | None = None) -> Tally:
        """A row per read, as given."""
        tags = np.zeros(len(reads), np.int64) if tags is None else tags
        hashes = np.concatenate([_hashes(block) for block in reads.blocks()])
        return cls(reads, counts, tags, mixed(hashes + mixed(tags.view(np.uint64))))

    @classmethod
    def joined(cls, parts: Sequence[Tally]) -> Tally:
        reads, *columns = zip(*parts, strict=True)
        return cls(Reads.joined(reads), *map(np.concatenate, columns))

    @classmethod
    def sum(cls, parts: Sequence[Tally]) -> Tally:
        """Collapsed, and empty if there are no parts."""
        if not parts:
            return cls.of(Reads.joined([]), np.zeros(0, np.int64))
        return (parts[0] if len(parts) == 1 else cls.joined(parts)).collapsed()

    def take(self, rows: np.ndarray | slice) -> Tally:
        return Tally(self.reads[rows], self.counts[rows], self.tags[rows], self.keys[rows])

    def collapsed(self) -> Tally:
        """A row per distinct read, in the order of the keys, which is as good as random."""
        if (self.keys[1:] > self.keys[:-1]).all():
            return self
        order = np.argsort(self.keys)
        firsts = np.flatnonzero(starts_a_run(self.keys[order]))
        counts = np.add.reduceat(self.counts[order], firsts)
        return self.take(order[firsts])._replace(counts=counts)

    def counts_of(self, keys: np.ndarray) -> np.ndarray:
        """Of a collapsed tally. A key that it lacks has 0."""
        rows, is_found = self.find(keys)
        counts = np.zeros(len(keys), np.int64)
        counts[is_found] = self.counts[rows[is_found]]
        return counts

    def find(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """In a collapsed tally: each key's row, and whether it is there at all."""
        rows = np.searchsorted(self.keys, keys)
        is_found = rows < len(self.keys)
        is_found[is_found] = self.keys[rows[is_found]] == keys[is_found]
        return rows, is_found

    def commonest_first(self) -> Tally:
        """Equally common reads are in alphabetical order."""
        order = np.argsort(-self.counts, kind="stable")
        is_first, tied = starts_a_run(self.counts[order]), np.arange(len(order))
        # Each round sorts the rows that are still tied by their next few letters.
        for offset in range(0, self.reads.longest, _SORT_WIDTH):
            ranks = np.cumsum(is_first) << 3 * _SORT_WIDTH
            ranks += _alphabetical_ranks(self.reads[order[tied]].cut(offset))
            by_rank = np.argsort(ranks)
            order[tied], is_first = order[tied][by_rank], starts_a_run(ranks[by_rank])
            is_alone = is_first & np.r_[is_first[1:], True]
            tied, is_first = tied[~is_alone], is_first[~is_alone]
            if not len(tied):
                break
        return self.take(order)


class RunningTally:
    """The sum of collapsed tallies that come one by one."""

    FEWEST_TO_MERGE = 500_000

    def __init__(self) -> None:
        self._merged = Tally.sum([])
        self._waiting: list[Tally] = []

    def add(self, part: Tally) -> int:
        """Returns the number of distinct rows, as far as they are merged."""
        at, is_known = self._merged.find(part.keys)
        self._merged.counts[at[is_known]] += part.counts[is_known]
        self._waiting.append(Tally.joined([part.take(np.flatnonzero(~is_known))]))
        # Waiting for a share of what is merged keeps the total work in proportion to the reads.
        if sum(len(each.keys) for each in self._waiting) > max(
            len(self._merged.keys) // 4, self.FEWEST_TO_MERGE
        ):
            self.total()
        return len(self._merged.keys)

    def total(self) -> Tally:
        new = Tally.joined([Tally.sum(self._waiting)])
        columns = (np.concatenate(pair) for pair in zip(self._merged[1:], new[1:], strict=True))
        self._merged, self._waiting = Tally(self._merged.reads.followed_by(new.reads), *columns), []
        self._merged = self._merged.take(np.argsort(self._merged.keys, kind="stable"))
        return self._merged


def starts_a_run(values: np.ndarray) -> np.ndarray:
    is_first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first


def mixed(numbers: np.ndarray) -> np.ndarray:
    """A one-to-one scramble of 64-bit numbers."""
    numbers = (numbers ^ numbers >> 32) * _MIXER
    return numbers ^ numbers >> 29


def _hashes(reads: Reads) -> np.ndarray:
    # The zeros after a read add nothing, so its hash does not depend on the window's width.
    n_words = min(reads.longest // 4 + 1, _HASH_WIDTH // 4)
    hashes = reads.window(4 * n_words).view(np.uint32) @ _MULTIPLIERS[:n_words]
    rows = np.arange(len(reads))
    for offset in range(_HASH_WIDTH, reads.longest, _HASH_WIDTH):
        rows = rows[reads.lengths[rows] > offset]
        words = reads[rows].cut(offset).window(_HASH_WIDTH).view(np.uint32)
        hashes[rows] = mixed(hashes[rows]) + words @ _MULTIPLIERS
    return hashes


def _alphabetical_ranks(reads: Reads) -> np.ndarray:
    """Of the first `_SORT_WIDTH` letters, as the digits of a number."""
    digits = 8 ** np.arange(_SORT_WIDTH)[::-1]
    return np.concatenate(
        [_RANK_OF_LETTER[block.window(_SORT_WIDTH)] @ digits for block in reads.blocks()]
    )
