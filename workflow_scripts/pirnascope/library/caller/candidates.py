"""The reads that could be piRNAs, as one candidate for each 5' end and length."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pirnascope.library.caller.overlaps import Overlaps, find_overlaps
from pirnascope.library.caller.starts import Starts, find_starts
from pirnascope.sequence.alphabet import Encoded

# The reads that overlap at one place share this many votes, by their counts. In a deep library
# every position of a cluster has some read, and only the abundant ones show the piRNAs' bias.
VOTES_PER_PLACE = 4
MIRNA_LENGTHS = range(21, 24)
# The fit learns from a sample of about this many candidates.
MOST_FITTED = 40_000
CANDIDATES_PER_BATCH = 16_384
# The size of a table with a row for each length.
LENGTH_LIMIT = 64
type Rows = np.ndarray | slice


class Shares(NamedTuple):
    """For each start, the shares of its reads that are known RNAs, or of other lengths."""

    known: np.ndarray
    short: np.ndarray
    long: np.ndarray
    mirna_sized: np.ndarray


@dataclass
class Candidates:
    """`start`, `length` and `votes` have a row for each candidate.

    `rows` are the library's rows that belong to any, and `of_rows` says to which.
    """

    lengths: range
    starts: Starts
    overlaps: Overlaps
    shares: Shares
    start_votes: np.ndarray
    start: np.ndarray
    length: np.ndarray
    votes: np.ndarray
    rows: np.ndarray
    of_rows: np.ndarray

    @cached_property
    def candidate_votes(self) -> np.ndarray:
        """For each start, the part of its votes that its candidates have."""
        return self.sum_by_start(self.votes)

    @cached_property
    def contigs(self) -> np.ndarray:
        return self.overlaps.find_contigs(self.candidate_votes)

    def sum_by_start(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.start, values, len(self.start_votes)).astype(np.float32)

    def for_all(self, function: Callable[[slice], np.ndarray], threads: int) -> np.ndarray:
        """`function` of some candidates, applied in batches that fit the processor's cache."""
        firsts = range(0, len(self.start), CANDIDATES_PER_BATCH)
        batches = (slice(first, first + CANDIDATES_PER_BATCH) for first in firsts)
        with ThreadPoolExecutor(threads) as pool:
            return np.concatenate(list(pool.map(function, batches)))

    def draw_sample(self) -> tuple[np.ndarray, np.ndarray]:
        """Some candidates, drawn by their votes, and the votes that they then have."""
        least = max(self.votes.sum() / MOST_FITTED, 1e-9)
        chosen = np.flatnonzero(
            np.random.default_rng(0).random(len(self.votes)) * least < self.votes
        )
        return chosen, np.maximum(self.votes[chosen], least) / max(least, 1.0)


def find_candidates(
    reads: Encoded,
    counts: np.ndarray,
    is_usable: np.ndarray,
    is_known: np.ndarray,
    lengths: range,
    threads: int,
) -> Candidates:
    """All usable reads are neighbours. Those of `lengths` that are not known are candidates."""
    usable, sizes = np.flatnonzero(is_usable), reads.lengths
    starts = find_starts(reads, counts, usable, lengths)
    overlaps = find_overlaps(starts, threads)

    def share(has_trait: np.ndarray) -> np.ndarray:
        rows = usable[has_trait[usable]]
        with_trait = np.bincount(starts.of_row[rows], counts[rows], len(starts.counts))
        return (with_trait / starts.counts).astype(np.float16)

    is_short, is_long = sizes < lengths[0], sizes > lengths[-1]
    is_mirna_sized = (sizes >= MIRNA_LENGTHS[0]) & (sizes <= MIRNA_LENGTHS[-1])
    shares = Shares(share(is_known), share(is_short), share(is_long), share(is_mirna_sized))
    at_place = starts.counts + overlaps.same_strand.sum_over_partners(starts.counts)
    start_votes = np.minimum(VOTES_PER_PLACE * starts.counts / at_place, 1)

    rows = np.flatnonzero(is_usable & ~is_known & ~is_short & ~is_long)
    keys = starts.of_row[rows] * np.int64(len(lengths)) + sizes[rows] - lengths[0]
    keys, of_rows = np.unique(keys, return_inverse=True)
    start, extra_bases = np.divmod(keys, len(lengths))
    votes = start_votes[start] * np.bincount(of_rows, counts[rows]) / starts.counts[start]
    votes[shares.known[start] > 0.5] = 0
    length = (lengths[0] + extra_bases).astype(np.uint8)
    return Candidates(
        lengths,
        starts,
        overlaps,
        shares,
        start_votes,
        start.astype(np.int32),
        length,
        votes.astype(np.float32),
        rows,
        of_rows.astype(np.int32),
    )
