"""What the reads say about where their inserts start and end.

The reads come without their adapter. Each line of evidence is a log likelihood ratio, either for
the insert starting at each place, or for each column being the kit's and not the RNA's.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pirnascope.io.reads import Reads
from pirnascope.library.layout.columns import (
    REACH,
    SHORTEST_RNA,
    are_predictable,
    base_totals,
    constant_bases,
    first_bases,
    last_bases,
    rna_weights,
    runs_of,
)
from pirnascope.library.layout.comparisons import (
    Comparison,
    Copies,
    compare_with_copies,
    compare_with_known,
)
from pirnascope.sequence.alphabet import BASES, UNKNOWN

A, C, G, T = range(len(BASES))
# How often a true base of the RNA differs, by its distance from the end. Cells trim and tail
# 3' ends, and reverse transcriptase adds a base at the 5' end.
_RNA_DIFFERS_5 = np.r_[0.2, np.full(REACH - 1, 0.1)]
_RNA_DIFFERS_3 = np.r_[0.3, 0.2, np.full(REACH - 2, 0.1)]
# How often a random base differs from a copy, and from all the known RNAs.
_RANDOM_AGAINST_COPY, _RANDOM_AGAINST_KNOWN = 0.75, 0.65
LONGEST_TAIL = 3
# A bias for a base is at least this far above its share in the following columns.
LEAST_BIAS = 0.25
CLEAR = 3


class End(NamedTuple):
    """By distance from one end of the reads.

    `is_extra` is the evidence that a column is the kit's. `is_barcode` marks runs of columns that
    are the same in nearly all RNAs, and `is_random` the columns that have all four bases.
    """

    is_extra: np.ndarray
    is_barcode: np.ndarray
    is_random: np.ndarray


class Evidence(NamedTuple):
    """`first_u` and `known_starts` speak for the insert starting at each place."""

    five: End
    three: End
    first_u: np.ndarray
    known_starts: np.ndarray
    n_rnas: float
    n_known: float
    median_length: int


def gather_evidence(pieces: Reads, counts: np.ndarray, is_open: np.ndarray) -> Evidence:
    """From distinct reads in a random order. A read that `is_open` ended before its adapter."""
    weights, by_length = rna_weights(pieces), np.argsort(pieces.lengths)
    middle = np.searchsorted(np.cumsum(weights[by_length]), weights.sum() / 2)
    median_length = int(pieces.lengths[by_length[middle]])
    front, back = first_bases(pieces, REACH), last_bases(pieces, REACH)
    back[is_open] = UNKNOWN
    leaves_an_rna = np.arange(REACH) < median_length - SHORTEST_RNA
    barcode_5, first_u = _barcode_and_first_u(front, weights, leaves_an_rna)
    barcode_3 = _in_runs((constant_bases(back, weights) != UNKNOWN) & leaves_an_rna)

    known = compare_with_known(pieces, counts)
    copies_5, copies_3 = compare_with_copies(pieces, counts, is_open, barcode_5, barcode_3)
    # More versions of one RNA add to the evidence, but ever more slowly.
    shares = (weights * (1 - np.log(weights)))[:, None]
    # Cells make tails of A and U, so near the 3' end only a C or a G shows a random base.
    could_be_tail = ((back == A) | (back == T)) & (np.arange(REACH) < LONGEST_TAIL)
    flush_5, other_5 = _weigh(copies_5, known.five, shares * (front != UNKNOWN), _RNA_DIFFERS_5)
    flush_3, other_3 = _weigh(
        copies_3, known.three, shares * ((back != UNKNOWN) & ~could_be_tail), _RNA_DIFFERS_3
    )
    # Flush reads may be one molecule. So their agreement counts only if they differ elsewhere.
    if max(flush_5.max(), flush_3.max()) < CLEAR:
        flush_5, flush_3 = np.maximum(flush_5, 0), np.maximum(flush_3, 0)
    return Evidence(
        End(flush_5 + other_5, barcode_5, _has_all_bases(front)),
        End(flush_3 + other_3, barcode_3, _has_all_bases(back)),
        damped(first_u),
        damped(_excess(known.start_votes)),
        float(weights.sum()),
        float(weights @ known.is_known),
        median_length,
    )


def _barcode_and_first_u(
    front: np.ndarray, weights: np.ndarray, leaves_an_rna: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    constant = constant_bases(front, weights)
    is_barcode = _in_runs(((constant != UNKNOWN) | are_predictable(front, weights)) & leaves_an_rna)
    first_u = np.where(is_barcode, 0, _bias(front, weights, T))
    # The partners of piRNAs that start with U have an A at their tenth base.
    first_u[:-9] += np.where(is_barcode, 0, _bias(front, weights, A))[9:] / 2
    for _, end in runs_of(is_barcode[:-1]):
        # The U that closes a barcode may be the first base of piRNAs, unless another U follows.
        if constant[end - 1] == T and first_u[end] < CLEAR:
            is_barcode[end - 1] = False
    return is_barcode, first_u


def _weigh(
    copies: Copies, known: Comparison, shares: np.ndarray, rna_differs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each column at one end: the evidence of flush copies that it is extra, and the rest."""

    def weigh(found: Comparison, random_differs: float) -> np.ndarray:
        differing, agreeing = (np.sum(shares, axis=0, where=marks) for marks in found)
        return damped(_log_ratio(differing, agreeing, random_differs, rna_differs), 3)

    flush = weigh(copies.flush, _RANDOM_AGAINST_COPY)
    # Outside random bases, columns that agree are a barcode.
    if flush.max() >= CLEAR:
        flush[: flush.argmax()] = np.maximum(flush[: flush.argmax()], 0)
    staggered = weigh(copies.staggered, _RANDOM_AGAINST_COPY)
    return flush, staggered + weigh(known, _RANDOM_AGAINST_KNOWN)


def damped(evidence: np.ndarray, scale: float = 10) -> np.ndarray:
    """Reads are not independent, so no one line of evidence may grow without bound."""
    return np.sign(evidence) * scale * np.log1p(np.abs(evidence) / scale)


def _log_ratio(
    yes: np.ndarray, no: np.ndarray, rate: np.ndarray | float, other_rate: np.ndarray
) -> np.ndarray:
    return yes * np.log(rate / other_rate) + no * np.log((1 - rate) / (1 - other_rate))


def _bias(columns: np.ndarray, weights: np.ndarray, base: int) -> np.ndarray:
    """For each column: the evidence that it has far more of `base` than the next eight."""
    totals = base_totals(columns, weights)
    having, seen = totals[base], totals.sum(axis=0)

    def following(values: np.ndarray) -> np.ndarray:
        return sliding_window_view(np.r_[values[1:], np.zeros(8)], 8).sum(axis=1)

    usual = np.clip((following(having) + 1) / (following(seen) + 4), 0.25, 0.65)
    biased = np.clip(having / (seen + 1), usual + LEAST_BIAS, 0.95)
    return np.maximum(_log_ratio(having, seen - having, biased, usual), 0)


def _excess(votes: np.ndarray) -> np.ndarray:
    """For each place: the Poisson evidence that it has more votes than the six on either side."""
    window = np.r_[np.ones(6), 0, np.ones(6)]
    around = np.convolve(votes, window, "same") / np.convolve(np.ones(len(votes)), window, "same")
    usual = np.maximum(around, 0.03)
    votes = np.maximum(votes, usual)
    return votes * np.log(votes / usual) - (votes - usual)


def _in_runs(is_set: np.ndarray) -> np.ndarray:
    """Biology fixes single columns, such as the first U."""
    return is_set & (np.r_[False, is_set[:-1]] | np.r_[is_set[1:], False])


def _has_all_bases(columns: np.ndarray) -> np.ndarray:
    totals = base_totals(columns, np.ones(len(columns)))
    return (totals.min(axis=0) >= 0.05 * totals.sum(axis=0)) | (totals.sum(axis=0) < 50)
