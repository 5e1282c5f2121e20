"""Cutting the inserts out of reads whose layout is known."""

from typing import NamedTuple

import numpy as np

from pirnascope.io.reads import WIDEST_WINDOW, Reads
from pirnascope.library.layout.kits import ADAPTERS, KITS, POLY_A
from pirnascope.library.tally import mixed

NOT_FOUND = -1
# This many bases of an adapter are not there by chance.
SEED_LENGTH = 12
# A shorter stub at a read's end counts only where the run is short enough to leave many.
SAFE_OVERLAP = 5
# One error in 8 bases, and two in 16.
ERROR_RATE = 0.125
# A read with this many wrong letters in a kit's fixed pattern has lost or gained a base.
WRONG_LETTERS = 4
LONGEST_UMI = 20


class Layout(NamedTuple):
    """The patterns are those of a `Kit`.

    `overlap` is the shortest stub of the adapter that counts. Reads without the adapter are kept
    only if it `is_optional`. `has_strays` marks the reads of a trimmed file that still have one.
    """

    adapter: str | None = None
    before: tuple[str, ...] = ("",)
    after: tuple[str, ...] = ("",)
    behind: str = ""
    overlap: int = SAFE_OVERLAP
    is_optional: bool = False
    is_padded: bool = False
    has_strays: bool = False

    @property
    def cuts(self) -> tuple[int, int]:
        return len(self.before[0]), len(self.after[0])

    @property
    def umi_length(self) -> int:
        return (self.before[0] + self.after[0] + self.behind).count("N")

    def __str__(self) -> str:
        kits = [
            kit for kit in KITS.values() if (kit.adapter, kit.cuts) == (self.adapter, self.cuts)
        ]
        text = f"adapter {self.adapter[:SEED_LENGTH]}" if self.adapter else "adapter already gone"
        if kits:
            text = f"{kits[0].title}: {text}"
        if any(self.cuts):
            return "{}, {} nt cut before the insert and {} after".format(text, *self.cuts)
        return text if self.adapter else "already trimmed"


class Trimmed(NamedTuple):
    """Where a read does not fit the layout, it is `untrimmed` and stands for its insert."""

    inserts: Reads
    untrimmed: np.ndarray
    umis: np.ndarray


def trim(reads: Reads, layout: Layout, with_umis: bool = False) -> Trimmed:
    """`umis` have three bits for each base, and are 0 unless they are asked for."""
    pieces, fits = before_adapter(reads, layout)
    cut_5, cut_3 = layout.cuts
    front, back = pieces.cut(0, cut_5), pieces.cut(pieces.lengths - cut_3)
    fits &= wrong_letters(front, layout.before) < WRONG_LETTERS
    fits &= wrong_letters(back, layout.after) < WRONG_LETTERS
    umis = np.zeros(len(reads), np.int64)
    if with_umis:
        behind = reads.cut(pieces.lengths + len(layout.adapter or ""))
        fits &= behind.lengths >= len(layout.behind)
        parts = (front, layout.before[0]), (back, layout.after[0]), (behind, layout.behind)
        columns = [
            part.window(len(pattern))[:, at]
            for part, pattern in parts
            for at, letter in enumerate(pattern[:WIDEST_WINDOW])
            if letter == "N"
        ]
        for column in columns[:LONGEST_UMI]:
            umis = umis << 3 | column >> 1 & 7  # These bits tell A, C, G, T and N apart.
    start = np.where(fits, cut_5, 0)
    return Trimmed(
        reads.cut(start, np.where(fits, pieces.lengths - cut_3, reads.lengths)), ~fits, umis
    )


def before_adapter(reads: Reads, layout: Layout) -> tuple[Reads, np.ndarray]:
    """Each read up to its adapter or padding, and whether it fits the layout so far."""
    if layout.is_padded:
        reads = without_padding(reads)
    fits = np.ones(len(reads), bool)
    if layout.has_strays:
        fits = ~has_any_seed(reads, {each[:SEED_LENGTH] for each in ADAPTERS if each != POLY_A})
    if not layout.adapter:
        return reads, fits
    starts = find_adapter(reads, layout.adapter, layout.overlap)
    is_found = starts != NOT_FOUND
    return reads.cut(0, np.where(is_found, starts, reads.lengths)), is_found | layout.is_optional


def without_padding(reads: Reads) -> Reads:
    rows = np.flatnonzero(reads.lengths <= WIDEST_WINDOW)
    lengths = reads.lengths.copy()
    lengths[rows] = np.strings.str_len(np.strings.rstrip(_as_texts(reads[rows]), b"N"))
    return reads.cut(0, lengths)


def wrong_letters(parts: Reads, patterns: tuple[str, ...]) -> np.ndarray:
    """For each part: how many fixed letters of the closest pattern it lacks."""
    if not patterns[0].strip("NX"):
        return np.zeros(len(parts), int)
    window, wrong = parts.window(len(patterns[0])), []
    for pattern in patterns:
        letters = np.frombuffer(pattern.encode(), np.uint8)
        is_fixed = [letter not in "NX" for letter in pattern]
        wrong.append((window[:, is_fixed] != letters[is_fixed]).sum(axis=1))
    return np.min(wrong, axis=0)


def find_adapter(reads: Reads, adapter: str, overlap: int) -> np.ndarray:
    """Where the adapter starts in each read, from the surest kind of match to the least sure."""
    starts = _find_tail(reads) if adapter == POLY_A else find_exactly(reads, adapter[:SEED_LENGTH])
    rest = np.flatnonzero(starts == NOT_FOUND)
    stubs = stub_lengths(reads[rest], adapter)
    has_stub = stubs >= overlap
    starts[rest[has_stub]] = (reads.lengths[rest] - stubs)[has_stub]
    if adapter != POLY_A and len(rest := rest[stubs < max(overlap, SAFE_OVERLAP)]):
        found = _find_with_errors(reads[rest], adapter, max(overlap, SAFE_OVERLAP))
        starts[rest] = np.where(found == NOT_FOUND, starts[rest], found)
    return starts


def find_exactly(reads: Reads, bases: str) -> np.ndarray:
    return np.strings.find(_as_texts(reads), bases.encode())


def has_any_seed(reads: Reads, seeds: set[str]) -> np.ndarray:
    """Wherever a seed lies, it covers eight letters that start at a multiple of four.

    Looking those up, as one number each, rules out nearly all reads at once.
    """
    pieces = "".join(seed[at : at + 8] for seed in seeds for at in range(4))
    is_piece = np.zeros(1 << 16, bool)
    is_piece[mixed(np.frombuffer(pieces.encode(), np.uint64)).astype(np.uint16)] = True
    fours = reads.window((_width_for(reads) + 3) // 4 * 4).view(np.uint32).astype(np.uint64)
    eights = fours[:, :-1] | fours[:, 1:] << 32
    rows = np.flatnonzero(is_piece[mixed(eights).astype(np.uint16)].any(axis=1))
    has_seed = np.zeros(len(reads), bool)
    for seed in seeds:
        has_seed[rows] |= find_exactly(reads[rows], seed) != NOT_FOUND
    return has_seed


def stub_lengths(reads: Reads, adapter: str) -> np.ndarray:
    """How many of the adapter's first bases each read ends in, short of a whole seed."""
    ends = _as_texts(reads.cut(reads.lengths - SEED_LENGTH))
    lengths = np.zeros(len(reads), int)
    for length in range(1, min(SEED_LENGTH, len(adapter))):
        lengths[np.strings.endswith(ends, adapter[:length].encode())] = length
    return lengths


def _find_with_errors(reads: Reads, adapter: str, overlap: int) -> np.ndarray:
    from cutadapt.adapters import BackAdapter

    match_to = BackAdapter(adapter, max_errors=ERROR_RATE, min_overlap=overlap).match_to
    matches = map(match_to, reads.strings())
    return np.array([NOT_FOUND if match is None else match.rstart for match in matches])


def _find_tail(reads: Reads) -> np.ndarray:
    """Five As, and four in the next five. An earlier error would pass for the insert's end."""
    window = reads.window(_width_for(reads))
    width = window.shape[1]
    is_a = np.pad(window == ord("A"), ((0, 0), (0, 10)))
    could_be_a = np.pad((window == ord("A")) | (window == 0), ((0, 0), (0, 10)), constant_values=1)
    is_tail = sum(could_be_a.view(np.uint8)[:, at : at + width] for at in range(5, 10)) >= 4
    for at in range(5):
        is_tail &= is_a[:, at : at + width]
    return np.where(np.any(is_tail, axis=1), np.argmax(is_tail, axis=1), NOT_FOUND)


def _as_texts(reads: Reads) -> np.ndarray:
    width = _width_for(reads)
    return reads.window(width).view(f"S{width}")[:, 0]


def _width_for(reads: Reads) -> int:
    return min(max(reads.longest, 1), WIDEST_WINDOW)
