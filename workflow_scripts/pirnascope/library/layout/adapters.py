"""Finding which 3' adapter the reads run into, listed or not."""

import numpy as np

from pirnascope.io.reads import Reads
from pirnascope.library.layout.columns import (
    FEWEST_RNAS,
    bases_at,
    constant_bases,
    encoded,
    runs_of,
)
from pirnascope.library.layout.kits import ADAPTERS, SECOND_MATE_ADAPTERS
from pirnascope.library.trimming import (
    NOT_FOUND,
    SAFE_OVERLAP,
    find_adapter,
    find_exactly,
    stub_lengths,
)
from pirnascope.sequence.alphabet import UNKNOWN, from_codes
from pirnascope.sequence.kmers import words_of

SHORTEST_RNA, LONGEST_RNA = 15, 35
PROBE_LENGTH = 10
SHORTEST_STUB = 3
SHORTEST_ADAPTER, LONGEST_ADAPTER = 8, 20
# Reads that are too long to be trimmed need an adapter in few, and other reads in most.
SHARE_IF_LONG, SHARE_IF_SHORT = 0.1, 0.5
# Poor reads blur an adapter, but no base of an insert is as common as this.
ADAPTER_CONSENSUS = 0.75
FARTHEST_LOOK_BACK = 80
LONGEST_RUN = 305


def has_one_length(reads: Reads) -> bool:
    """As from the sequencer, where all reads have the same number of cycles."""
    return bool(np.mean(reads.lengths >= reads.longest - 1) >= 0.9)


def looks_raw(reads: Reads) -> bool:
    return bool(np.median(reads.lengths) >= LONGEST_RNA)


def is_common(reads: Reads, weights: np.ndarray, adapter: str) -> bool:
    """Whether enough reads have this adapter for the file to be raw."""
    is_found = find_exactly(reads, adapter[:PROBE_LENGTH]) != NOT_FOUND
    if looks_raw(reads) and np.average(is_found, weights=weights) >= SHARE_IF_LONG:
        return True
    if has_one_length(reads) and weights.sum() >= FEWEST_RNAS:
        # A short run leaves only stubs, and one read in fifty has such an end by chance.
        is_found |= stub_lengths(reads, adapter) >= SHORTEST_STUB
        return bool(np.average(is_found, weights=weights) >= 0.3)
    is_found |= stub_lengths(reads, adapter) >= SHORTEST_ADAPTER
    return bool(np.average(is_found, weights=weights) >= SHARE_IF_SHORT)


def recognise_adapter(reads: Reads, weights: np.ndarray) -> str | None:
    """None if the reads show no adapter. A second mate's adapter is recognised too."""
    listed = [
        adapter
        for adapter in (*ADAPTERS, *SECOND_MATE_ADAPTERS)
        if is_common(reads, weights, adapter)
    ]
    if listed:
        first = _first_in_most_reads(reads, weights, listed)
        # What is listed may be a later part of a construct that starts with an unlisted adapter.
        starts = find_exactly(reads, first[:PROBE_LENGTH])
        return _earliest_constant_stretch(reads, weights, starts, before=True) or first
    if has_one_length(reads) or (looks_raw(reads) and reads.longest <= LONGEST_RUN):
        for length in (PROBE_LENGTH, 6):
            if seed := _commonest_word(reads, weights, length):
                return _earliest_constant_stretch(reads, weights, find_exactly(reads, seed))
    return None


def shortest_telling_stub(reads: Reads, weights: np.ndarray, adapter: str) -> int:
    """The shortest stub that is more often the adapter's start than the end of a longer RNA."""
    is_open = find_adapter(reads, adapter, SAFE_OVERLAP) == NOT_FOUND
    seen = np.bincount(stub_lengths(reads[is_open], adapter), weights[is_open], SAFE_OVERLAP)
    lengths = np.arange(SAFE_OVERLAP - 1, 0, -1)
    # About two in three of the RNAs that fill the whole read end in no stub at all.
    by_chance = 1.5 * seen[0] * 0.25**lengths
    gains = np.cumsum(seen[lengths] - 2 * by_chance)
    return int(lengths[gains.argmax()]) if gains.max() >= 3 else SAFE_OVERLAP


def _first_in_most_reads(reads: Reads, weights: np.ndarray, adapters: list[str]) -> str:
    """Later parts of a construct resemble other kits' adapters. A tie goes to the longer match."""
    places = []
    for adapter in adapters:
        stubs = stub_lengths(reads, adapter)
        place = np.where(stubs >= SHORTEST_STUB, reads.lengths - stubs, np.inf)
        starts = find_exactly(reads, adapter[:PROBE_LENGTH])
        is_whole = find_exactly(reads, adapter[:16]) != NOT_FOUND
        places.append(np.where(starts == NOT_FOUND, place, starts - 0.5 * is_whole))
    is_first = np.isfinite(places) & (places == np.min(places, axis=0))
    return adapters[int(np.argmax(is_first @ weights))]


def _commonest_word(reads: Reads, weights: np.ndarray, length: int) -> str | None:
    """Of those behind the shortest insert, if a good share of the RNAs have it."""
    words = words_of(encoded(reads.cut(SHORTEST_RNA, 2 * FARTHEST_LOOK_BACK)), length)
    totals = np.bincount(words.forward, weights[words.row], 4**length)
    # Runs of one base are what the sequencer writes after the end of the molecule.
    totals[np.arange(4) * (4**length - 1) // 3] = 0
    # Long RNAs that are related share words too, and they vary in length.
    share = 0.15 if has_one_length(reads) else 0.7
    if totals.max() < max(FEWEST_RNAS, share * weights.sum()):
        return None
    return from_codes(totals.argmax() >> 2 * np.arange(length)[::-1] & 3)


def _earliest_constant_stretch(
    reads: Reads, weights: np.ndarray, anchors: np.ndarray, before: bool = False
) -> str | None:
    """With the reads lined up at `anchors`: the first bases after the insert that they share.

    With `before`, only a stretch that starts well ahead of the anchors counts.
    """
    rows = np.flatnonzero(anchors >= SHORTEST_RNA)
    if not len(rows):
        return None
    look_back = min(int(np.median(anchors[rows])) - SHORTEST_RNA, FARTHEST_LOOK_BACK)
    positions = anchors[rows, None] + np.arange(-look_back, LONGEST_ADAPTER)
    shared = constant_bases(bases_at(reads[rows], positions), weights[rows], ADAPTER_CONSENSUS)
    latest = look_back - PROBE_LENGTH if before else look_back
    for start, end in runs_of(shared != UNKNOWN):
        # A stretch that starts at the limit has no varying insert before it.
        if 0 < start <= latest and end - start >= SHORTEST_ADAPTER:
            return from_codes(shared[start:end][:LONGEST_ADAPTER])
    return None
