"""Comparing the ends of reads with other copies of their RNA, and with the known RNAs."""

from typing import NamedTuple

import numpy as np

from pirnascope.io.reads import Reads
from pirnascope.library.known_rnas import shipped_known_rnas
from pirnascope.library.layout.columns import REACH, bases_at, encoded
from pirnascope.library.tally import starts_a_run
from pirnascope.sequence.alphabet import UNKNOWN
from pirnascope.sequence.kmers import words_of
from pirnascope.sequence.presence import SHARED_LENGTH, K, is_present

_COLUMNS = np.arange(REACH)


class Comparison(NamedTuple):
    """A row per read, and a column for each base counted from one of its ends."""

    differs: np.ndarray
    agrees: np.ndarray


class Copies(NamedTuple):
    """At one end: `flush` pairs of reads stop at the same place, and `staggered` ones do not."""

    flush: Comparison
    staggered: Comparison


class KnownMatches(NamedTuple):
    """`start_votes` counts the miRNAs and tRNAs that start at each place in the reads."""

    five: Comparison
    three: Comparison
    is_known: np.ndarray
    start_votes: np.ndarray


def compare_with_known(reads: Reads, counts: np.ndarray) -> KnownMatches:
    """A read agrees along its longest stretch of a known RNA, and differs in the next base."""
    known, words = shipped_known_rnas(), words_of(encoded(reads), K)
    first, length = np.zeros(len(reads), int), np.zeros(len(reads), int)
    start_votes = np.zeros(REACH)
    for role, table in known.tables.items():
        hits = np.flatnonzero(is_present(words.forward, table))
        places = words.row[hits].astype(np.int64) * (reads.longest + 1) + words.start[hits]
        firsts = np.flatnonzero(starts_a_run(places - np.arange(len(hits))))
        run_lengths = np.diff(np.r_[firsts, len(hits)])
        # For each word that is in the table: how far the match goes on from there.
        reach = np.repeat(firsts + run_lengths, run_lengths) - np.arange(len(hits)) + K - 1
        hits, reach = hits[reach >= SHARED_LENGTH], reach[reach >= SHARED_LENGTH]
        np.maximum.at(length, words.row[hits], reach)
        longest = hits[reach == length[words.row[hits]]]
        first[words.row[longest]] = words.start[longest]
        if role in known.ends:
            hits = hits[is_present(words.forward[hits], known.ends[role].starts)]
            hits = hits[words.start[hits] < REACH]
            start_votes += _votes(words.forward[hits], words.start[hits], counts[words.row[hits]])

    def from_an_end(gap: np.ndarray) -> Comparison:
        distance = _COLUMNS - gap[:, None]
        differs = (distance == -1) & (length > 0)[:, None]
        return Comparison(differs, (distance >= 0) & (distance < length[:, None]))

    five, three = from_an_end(first), from_an_end(reads.lengths - first - length)
    return KnownMatches(five, three, length > 0, start_votes)


def _votes(words: np.ndarray, places: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """One vote for each RNA at a place, and up to three if it has many reads there."""
    pairs, pair_of = np.unique(words * REACH + places, return_inverse=True)
    votes = 1 + np.log10(np.bincount(pair_of, counts, len(pairs)).clip(1, 100))
    return np.bincount(pairs % REACH, votes, REACH)


def compare_with_copies(
    reads: Reads,
    counts: np.ndarray,
    is_open: np.ndarray,
    barcode_5: np.ndarray,
    barcode_3: np.ndarray,
) -> tuple[Copies, Copies]:
    """Each read against the commonest other read that shares a stretch with it.

    Agreement within a barcode says nothing.
    """
    rows, at, partners, partner_at = _pair_up(reads, counts, barcode_5, barcode_3)
    own, other, shift = reads[rows], reads[partners], partner_at - at
    # How far the partner goes on past each end. Past its own end it has nothing to say.
    spare_5, spare_3 = shift, other.lengths - own.lengths - shift
    spare_3[is_open[partners]] = -1
    sides = []
    for positions, to_stretch, spare, is_barcode in (
        (np.tile(_COLUMNS, (len(rows), 1)), at, spare_5, barcode_5),
        (
            own.lengths[:, None] - 1 - _COLUMNS,
            own.lengths - at - SHARED_LENGTH,
            spare_3,
            barcode_3,
        ),
    ):
        mine, theirs = bases_at(own, positions), bases_at(other, positions + shift[:, None])
        is_compared = (mine != UNKNOWN) & (theirs != UNKNOWN) & (spare >= 0)[:, None]
        is_compared &= (to_stretch + SHARED_LENGTH)[:, None] > _COLUMNS
        is_compared &= ~(is_barcode & (spare == 0)[:, None])
        sides.append(Comparison(is_compared & (mine != theirs), is_compared & (mine == theirs)))

    # A PCR duplicate with an error agrees in its random bases too, and so proves nothing.
    is_lopsided = np.abs(np.log((counts[rows] + 0.1) / (counts[partners] + 0.1))) > np.log(4)
    n_differences = sum(side.differs.sum(axis=1) for side in sides)
    is_duplicate = (shift == 0) & (own.lengths == other.lengths)
    is_duplicate &= n_differences <= np.where(is_lopsided, 2, 1)
    is_kept = np.tile(~is_duplicate[:, None], REACH)
    # One random first base looks like an error, but one that is always in that place.
    is_kept_5 = is_kept.copy()
    is_kept_5[:, 0] |= ~is_lopsided

    def for_all_reads(side: Comparison, where: np.ndarray) -> Comparison:
        marks = np.zeros((2, len(reads), REACH), bool)
        marks[:, rows] = np.array(side) & where
        return Comparison(*marks)

    def by_kind(side: Comparison, kept: np.ndarray, spare: np.ndarray) -> Copies:
        is_flush = (spare == 0)[:, None]
        return Copies(for_all_reads(side, kept & is_flush), for_all_reads(side, kept & ~is_flush))

    return by_kind(sides[0], is_kept_5, spare_5), by_kind(sides[1], is_kept, spare_3)


def _pair_up(
    reads: Reads, counts: np.ndarray, barcode_5: np.ndarray, barcode_3: np.ndarray
) -> tuple[np.ndarray, ...]:
    """The reads that have a partner and where the shared stretch starts, then the same of those."""
    words = words_of(encoded(reads), SHARED_LENGTH)
    codes, rows, starts = words.forward, words.row, words.start
    to_end = reads.lengths[rows] - starts - SHARED_LENGTH
    # Unrelated RNAs share barcodes and simple repeats.
    changes = (codes ^ codes >> 4) & (4 ** (SHARED_LENGTH - 2) - 1)
    is_usable = np.bitwise_count((changes | changes >> 1) & 0x5555_5555_5555) > 5
    is_usable &= (starts >= _barcode_end(barcode_5)) & (to_end >= _barcode_end(barcode_3))
    order = np.flatnonzero(is_usable)
    order = order[np.argsort(codes[order])]
    is_first = starts_a_run(codes[order])
    order = order[~(is_first & np.r_[is_first[1:], True][: len(order)])]
    order = order[np.lexsort((order, -counts[rows[order]], codes[order]))]
    is_first = starts_a_run(codes[order])
    firsts, group = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    partners = order[firsts[group] + is_first]
    # A read's most widely shared stretch is the least likely to reach into random bases.
    off_centre = np.abs(starts[order] - to_end[order])
    best = np.lexsort((off_centre, -np.bincount(group)[group], rows[order]))
    best = best[starts_a_run(rows[order[best]])]
    best = best[rows[order[best]] != rows[partners[best]]]
    return rows[order[best]], starts[order[best]], rows[partners[best]], starts[partners[best]]


def _barcode_end(is_barcode: np.ndarray) -> int:
    return int(np.flatnonzero(is_barcode).max(initial=-1)) + 1
