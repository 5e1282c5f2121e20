"""A sample of reads as columns of bases, counted from either end."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pirnascope.io.reads import Reads
from pirnascope.sequence.alphabet import (
    BASES,
    UNKNOWN,
    Encoded,
    letters_to_codes,
    reverse_complement,
)

# The most extra bases that can be found at an end, plus one.
REACH = 40
SHORTEST_RNA = 15
FAMILY_WORD = 10
# A column with one base in this share of the RNAs was put there by the kit.
CONSTANT_SHARE = 0.88
FEWEST_RNAS, FEWEST_FOR_BARCODES = 6, 60


def encoded(reads: Reads) -> Encoded:
    codes = [letters_to_codes(block.own_letters()) for block in reads.blocks()]
    return Encoded(np.concatenate(codes), np.r_[0, np.cumsum(reads.lengths, dtype=np.int64)])


def reverse_complements(reads: Reads) -> Reads:
    return Reads.from_strings([reverse_complement(read) for read in reads.strings()])


def bases_at(reads: Reads, positions: np.ndarray) -> np.ndarray:
    """Codes at a row of positions for all reads, or one for each. Outside a read is UNKNOWN."""
    is_inside = (positions >= 0) & (positions < reads.lengths[:, None])
    letters = reads.letters[reads.starts[:, None] + positions * is_inside]
    return np.where(is_inside, letters_to_codes(letters), UNKNOWN).astype(np.uint8)


def first_bases(reads: Reads, width: int) -> np.ndarray:
    return letters_to_codes(reads.window(width))


def last_bases(reads: Reads, width: int) -> np.ndarray:
    """Column 0 has the last base."""
    return bases_at(reads, reads.lengths[:, None] - 1 - np.arange(width))


def word_codes(columns: np.ndarray) -> np.ndarray:
    """Each row as one number, or -1 if it has an unknown base."""
    codes = columns @ 4 ** np.arange(columns.shape[1])[::-1]
    return np.where((columns == UNKNOWN).any(axis=1), -1, codes)


def rna_weights(reads: Reads, last_start: int = 22) -> np.ndarray:
    """A weight for each distinct read, such that all versions of one RNA add up to about 1.

    Then a dominant RNA, with all its errors and random ends, proves no more than a rare one.
    Reads are versions of one RNA if they have the same word at the same place.
    """
    columns = first_bases(reads, last_start + FAMILY_WORD)
    relatives, variety = {}, {}
    for start in range(0, last_start + 1, 2):
        words = word_codes(columns[:, start : start + FAMILY_WORD])
        _, word_of_read, sizes = np.unique(words, return_inverse=True, return_counts=True)
        relatives[start] = np.where(words < 0, 1, sizes[word_of_read])
        variety[start] = len(sizes)
    # Words that reach into a barcode are shared by unrelated RNAs.
    clear = 12
    usable = [relatives[at] for at in relatives if at >= clear or 2 * variety[at] >= variety[clear]]
    # Errors can break all the words of a read, but leave it close to a dominant RNA.
    is_usual = columns == base_totals(columns, np.ones(len(columns))).argmax(axis=0)
    is_dominant = sliding_window_view(is_usual, 16, axis=1).sum(axis=2).max(axis=1) >= 14
    return 1 / np.max([*usable, np.where(is_dominant, is_dominant.sum(), 1)], axis=0)


def base_totals(columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weight of each base (rows) in each column."""
    return np.array([weights @ (columns == base) for base in range(len(BASES))])


def constant_bases(
    columns: np.ndarray, weights: np.ndarray, share: float = CONSTANT_SHARE, coverage: float = 0.8
) -> np.ndarray:
    """For each column: the base that nearly all RNAs have there, or UNKNOWN.

    A column counts only if it has this `coverage` of the fullest one.
    """
    totals = base_totals(columns, weights)
    seen = totals.sum(axis=0)
    is_constant = (seen >= max(FEWEST_RNAS, coverage * seen.max())) & (
        totals.max(0) >= share * seen
    )
    return np.where(is_constant, totals.argmax(axis=0), UNKNOWN)


def are_predictable(columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each column: whether the two before it give its base away, as in a mix of barcodes."""
    result = np.zeros(columns.shape[1], bool)
    for at in range(1, len(result)):
        words = word_codes(columns[:, max(at - 2, 0) : at + 1])
        totals = np.bincount(words[words >= 0], weights[words >= 0], 64).reshape(-1, 4)
        is_enough = totals.sum() >= max(FEWEST_FOR_BARCODES, 0.8 * weights.sum())
        result[at] = is_enough and totals.max(axis=1).sum() >= CONSTANT_SHARE * totals.sum()
    return result


def runs_of(is_set: np.ndarray) -> list[tuple[int, int]]:
    """The start and end of each run of True."""
    edges = np.flatnonzero(np.diff(np.r_[False, is_set, False])).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
