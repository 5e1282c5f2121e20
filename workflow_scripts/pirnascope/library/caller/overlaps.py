"""Which reads come from the same place, as their overlaps show."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.library.caller.starts import PrefixIndex, Starts
from pirnascope.sequence.alphabet import Encoded
from pirnascope.sequence.kmers import words_of

READS_PER_BATCH = 8192
PING_PONG_OVERLAP = 10
CONTIG_VOTES = 30


class Pairs(NamedTuple):
    """Pairs of starts, each listed once."""

    first: np.ndarray
    second: np.ndarray

    def sum_over_partners(self, values: np.ndarray) -> np.ndarray:
        return _sum_over_partners(self.first, self.second, values.astype(np.float32))


class Overlaps(NamedTuple):
    same_strand: Pairs
    other_strand: Pairs

    def sum_over_neighbours(self, values: np.ndarray) -> np.ndarray:
        on_same_strand = self.same_strand.sum_over_partners(values)
        return on_same_strand + self.other_strand.sum_over_partners(values)

    def find_contigs(self, votes: np.ndarray) -> np.ndarray:
        """Number the groups of starts that overlaps join, directly or through others.

        Two groups that each have `CONTIG_VOTES` stay apart. Otherwise the repeats of a deep
        library would join all its clusters and genes into one.
        """
        leaders, sizes = np.arange(len(votes), dtype=np.int32), votes.astype(np.float32)
        for pairs in self:
            _join(*pairs, leaders, sizes, CONTIG_VOTES)
        return leaders


def find_overlaps(starts: Starts, threads: int) -> Overlaps:
    """Two reads overlap if the first bases of one lie within the other, on either strand."""
    index = PrefixIndex(starts.prefixes, starts.prefix_length)

    def search(number: int, reads: Encoded) -> tuple[np.ndarray, np.ndarray]:
        words = words_of(reads, starts.prefix_length)
        own = words.row + np.int32(number * READS_PER_BATCH)
        same, other = index.find(words.forward), index.find(words.reverse)
        # Each of two reads that face each other finds the other.
        is_same, is_other = (same >= 0) & (same != own), other > own
        return np.array([own[is_same], same[is_same]]), np.array([own[is_other], other[is_other]])

    batches = list(starts.reads.batches(READS_PER_BATCH))
    with ThreadPoolExecutor(threads) as pool:
        found = list(pool.map(search, range(len(batches)), batches))
    return Overlaps(*(Pairs(*np.hstack(parts)) for parts in zip(*found, strict=True)))


def ping_pong_surprise(starts: Starts, is_candidate: np.ndarray) -> np.ndarray:
    """-log of the chance of its partner, for a start that has one, and otherwise 0.

    A partner's first ten bases pair with its own. In a deep library every read has one by chance,
    and the surprise is 0.
    """
    heads = starts.prefixes >> 2 * (starts.prefix_length - PING_PONG_OVERLAP)
    partners = heads[is_candidate]
    # A deep library has fewer possible heads than starts.
    every = np.arange(4**PING_PONG_OVERLAP) if len(heads) > 4**PING_PONG_OVERLAP else heads
    wanted, expected = np.zeros_like(every), np.full(len(every), float(len(partners)))
    for at in range(PING_PONG_OVERLAP):
        paired = 3 - (every >> 2 * at & 3)
        wanted = wanted << 2 | paired
        counts = np.bincount(partners >> 2 * (PING_PONG_OVERLAP - 1 - at) & 3, minlength=4) + 1
        expected *= (counts / counts.sum())[paired]
    is_there = np.zeros(4**PING_PONG_OVERLAP, bool)
    is_there[partners] = True
    chance = -np.expm1(-np.maximum(expected, 1e-6))
    surprise = np.where(is_there[wanted] & (wanted != every), -np.log(chance), 0)
    return surprise if every is heads else surprise[heads]


@compiled
def _sum_over_partners(first: np.ndarray, second: np.ndarray, values: np.ndarray) -> np.ndarray:
    sums = np.zeros(len(values), np.float32)
    for pair in range(len(first)):
        sums[first[pair]] += values[second[pair]]
        sums[second[pair]] += values[first[pair]]
    return sums


@compiled
def _join(
    first: np.ndarray, second: np.ndarray, leaders: np.ndarray, sizes: np.ndarray, enough: int
) -> None:
    """Union-find. Afterwards each start has the lowest start of its group as its leader."""
    for pair in range(len(first)):
        one, other = first[pair], second[pair]
        while leaders[one] != one:
            leaders[one] = leaders[leaders[one]]
            one = leaders[one]
        while leaders[other] != other:
            leaders[other] = leaders[leaders[other]]
            other = leaders[other]
        if one != other and min(sizes[one], sizes[other]) < enough:
            leaders[max(one, other)] = min(one, other)
            sizes[min(one, other)] += sizes[max(one, other)]
    for start in range(len(leaders)):
        leaders[start] = leaders[leaders[start]]
