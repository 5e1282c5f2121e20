"""Counting the loci of very repetitive reads, and keeping a fair sample, without listing them.

Bowtie can stop after some hits, but those come from one strand and from the most similar copies.
So these reads are found in one pass over the genome. A read that matches with m mismatches has
one of m + 1 pieces intact, and each position is compared only with the reads whose piece it has.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numba import njit

from pirnascope.compiling import compiled
from pirnascope.genome.assembly import Genome
from pirnascope.sequence.alphabet import UNKNOWN, encode, reverse_complement, to_codes

LONGEST_PIECE = 12
BASES_PER_TILE = 1 << 20
# A word holds 32 bases, the first in its highest two bits.
WORD = 32
ONE, LOW_BITS = np.uint64(1), np.uint64(0x5555555555555555)


class Pieces(NamedTuple):
    """The pieces with code c are the entries from `bounds[c]` to `bounds[c + 1]`.

    Each has its `pattern`, its `offset` in that, and the pattern's first `word` with a `mask`.
    `is_used` has a bit per code, and fits in the processor's cache where `bounds` does not.
    """

    length: int
    is_used: np.ndarray
    bounds: np.ndarray
    pattern: np.ndarray
    offset: np.ndarray
    word: np.ndarray
    mask: np.ndarray


def sample_loci(
    reads: Sequence[str], genome: Genome, mismatches: int, most_loci: int, seed: int
) -> tuple[pd.DataFrame, np.ndarray]:
    """Up to `most_loci` of each read's loci (`row`, `start`, `reverse`), and how many it has.

    Every locus has a seeded random rank, and those of the lowest ranks are kept.
    """
    # Read r is pattern 2r, and its reverse complement is pattern 2r + 1.
    patterns = encode(text for read in reads for text in (read, reverse_complement(read)))
    pieces = _cut_pieces(patterns.codes, patterns.offsets, mismatches + 1)
    totals = np.zeros(len(reads), np.int64)
    ranks = np.full((len(reads), most_loci), np.iinfo(np.uint64).max, np.uint64)
    loci = np.full((len(reads), most_loci), -1, np.int64)
    overlap = int(patterns.lengths.max())
    for origin in range(0, int(genome.ends[-1]), BASES_PER_TILE):
        tile = np.full(BASES_PER_TILE + overlap, UNKNOWN, np.uint8)
        for start, text in genome.pieces(origin, origin + len(tile)):
            tile[start - origin :][: len(text)] = to_codes(text)
        _search(
            tile, origin, BASES_PER_TILE, patterns, pieces, mismatches, seed, totals, ranks, loci
        )
    rows = np.repeat(np.arange(len(reads)), totals.clip(max=most_loci))
    kept = loci[loci >= 0]
    return pd.DataFrame({"row": rows, "start": kept // 2, "reverse": kept % 2 == 1}), totals


def _cut_pieces(codes: np.ndarray, offsets: np.ndarray, per_pattern: int) -> Pieces:
    lengths, words = np.diff(offsets), _words(codes)
    length = min(int(lengths.min()) // per_pattern, LONGEST_PIECE)
    pattern = np.repeat(np.arange(len(lengths)), per_pattern)
    offset = np.tile(np.arange(per_pattern) * length, len(lengths))
    code = (words[offsets[pattern] + offset] >> np.uint64(2 * (WORD - length))).astype(np.int64)
    order = np.argsort(code)
    pattern, offset = pattern[order], offset[order]
    bounds = np.zeros(4**length + 1, np.int32)
    np.add.at(bounds, code + 1, 1)
    is_used = np.packbits(bounds[1:] > 0, bitorder="little")
    np.cumsum(bounds, dtype=np.int32, out=bounds)
    unused_bits = (2 * (WORD - lengths[pattern].clip(max=WORD))).astype(np.uint64)
    mask = LOW_BITS >> unused_bits << unused_bits
    return Pieces(length, is_used, bounds, pattern, offset, words[offsets[pattern]], mask)


@compiled
def _words(codes: np.ndarray) -> np.ndarray:
    """The word that starts at each position. An unknown base reads as A."""
    words, word = np.empty(len(codes), np.uint64), np.uint64(0)
    for at in range(len(codes) - 1, -1, -1):
        word = word >> np.uint64(2) | np.uint64(codes[at] & 3) << np.uint64(2 * WORD - 2)
        words[at] = word
    return words


@compiled
def _search(
    tile: np.ndarray,
    origin: int,
    n_starts: int,
    patterns: tuple[np.ndarray, np.ndarray],
    pieces: Pieces,
    mismatches: int,
    seed: int,
    totals: np.ndarray,
    ranks: np.ndarray,
    loci: np.ndarray,
) -> None:
    """Add the matches that begin in the tile's first `n_starts` bases to the last three arrays."""
    words, (codes, offsets) = _words(tile), patterns
    length, is_used, bounds, patterns_of, offsets_of, first_words, masks = pieces
    for at in range(len(tile)):
        code = np.int64(words[at] >> np.uint64(2 * (WORD - length)))
        if not is_used[code >> 3] >> (code & 7) & 1 or tile[at] == UNKNOWN:
            continue
        for entry in range(bounds[code], bounds[code + 1]):
            start = at - offsets_of[entry]
            if not 0 <= start < n_starts:
                continue
            differences = words[start] ^ first_words[entry]
            differences = (differences | differences >> ONE) & masks[entry]
            for _ in range(mismatches):
                differences &= differences - ONE
            if differences:
                continue
            pattern = patterns_of[entry]
            first, size = offsets[pattern], offsets[pattern + 1] - offsets[pattern]
            found, intact = _compare(codes, first, tile, start, size, length)
            # A match counts only through its first intact piece, and so only once.
            if found <= mismatches and intact == offsets_of[entry]:
                row, reverse = divmod(pattern, 2)
                totals[row] += 1
                rank = _rank(origin + start, reverse, seed)
                if rank < ranks[row, 0]:
                    _replace_highest(ranks[row], loci[row], rank, 2 * (origin + start) + reverse)


@njit(inline="always")
def _compare(
    codes: np.ndarray, first: int, tile: np.ndarray, start: int, size: int, piece_length: int
) -> tuple[int, int]:
    """The number of mismatches, and the offset of the first intact piece.

    Positions are passed in place of slices, which would cost more than the comparison.
    """
    found, intact = 0, 0
    for at in range(size):
        if tile[start + at] == UNKNOWN:
            return size, -1  # as in Bowtie, no match spans an N
        if codes[first + at] != tile[start + at]:
            found += 1
            if intact <= at < intact + piece_length:
                intact += piece_length
    return found, intact


@njit(inline="always")
def _rank(start: int, reverse: int, seed: int) -> np.uint64:
    """pandas' hash of the row (start, reverse, seed), with which stored models were trained."""
    rank = (np.uint64(0x345678) ^ _mix(start)) * np.uint64(1_000_003)
    rank = (rank ^ _mix(reverse)) * np.uint64(1_082_529)
    return (rank ^ _mix(seed)) * np.uint64(1_165_053) + np.uint64(97_531)


@njit(inline="always")
def _mix(number: int) -> np.uint64:
    """The finaliser of SplitMix64."""
    bits = np.uint64(number)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@njit
def _replace_highest(ranks: np.ndarray, loci: np.ndarray, rank: np.uint64, locus: int) -> None:
    """Both arrays form one heap, with the highest rank first."""
    at = 0
    while 2 * at + 1 < len(ranks):
        child = 2 * at + 1
        if child + 1 < len(ranks) and ranks[child + 1] > ranks[child]:
            child += 1
        if ranks[child] <= rank:
            break
        ranks[at], loci[at] = ranks[child], loci[child]
        at = child
    ranks[at], loci[at] = rank, locus
