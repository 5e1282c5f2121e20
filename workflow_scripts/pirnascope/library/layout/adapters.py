"""Finding which 3' adapter the reads run into, listed or not."""

import numpy as np

from pirnascope.io.reads import Reads
from pirnascope.library.layout.columns import (
    FEWEST_RNAS,
    SHORTEST_RNA,
    bases_at,
    constant_bases,
    encoded,
    runs_of,
)
from pirnascope.library.layout.kits import ADAPTERS, POLY_A, SECOND_MATE_ADAPTERS
from pirnascope.library.trimming import (
    NOT_FOUND,
    SAFE_OVERLAP,
    find_adapter,
    find_exactly,
    stub_lengths,
)
from pirnascope.sequence.alphabet import UNKNOWN, from_codes
from pirnascope.sequence.kmers import words_of

LONGEST_RNA = 35
PROBE_LENGTH = 10
SHORTEST_STUB = 3
SHORTEST_ADAPTER, LONGEST_ADAPTER = 8, 20
# Reads that are too long to be trimmed need an adapter in few, and other reads in most.
SHARE_IF_LONG, SHARE_OF_STUBS, SHARE_IF_SHORT = 0.1, 0.3, 0.5
FARTHEST_LOOK_BACK = 80
LONGEST_RUN = 305


def cycles_of(reads: Reads) -> int:
    """The length of the longest reads, apart from a stray few."""
    return int(np.quantile(reads.lengths, 0.98, method="higher"))


def has_one_length(reads: Reads) -> bool:
    """As from the sequencer, where all reads have the same number of cycles."""
    return bool(np.mean(reads.lengths >= cycles_of(reads) - 1) >= 0.9)


def looks_raw(reads: Reads) -> bool:
    return bool(np.median(reads.lengths) >= LONGEST_RNA)


def is_common(reads: Reads, weights: np.ndarray, adapter: str) -> bool:
    """Whether enough reads have this adapter for the file to be raw."""
    is_found = find_exactly(reads, adapter[:PROBE_LENGTH]) != NOT_FOUND
    is_uniform = has_one_length(reads)
    # Long RNAs have runs of A of their own.
    is_telling = is_uniform or adapter != POLY_A
    if is_telling and looks_raw(reads) and np.average(is_found, weights=weights) >= SHARE_IF_LONG:
        return True
    # A short run leaves only stubs, and one read in fifty has such an end by chance.
    n_with_stub = weights @ (is_found | (stub_lengths(reads, adapter) >= SHORTEST_STUB))
    if is_uniform and n_with_stub >= max(10, SHARE_OF_STUBS * weights.sum()):
        return True
    is_found |= stub_lengths(reads, adapter) >= SHORTEST_ADAPTER
    return bool(np.average(is_found, weights=weights) >= SHARE_IF_SHORT)


def recognise_adapter(reads: Reads, weights: np.ndarray, is_list: bool) -> str | None:
    """None if the reads show no adapter. A second mate's adapter is recognised too."""
    listed = [
        adapter
        for adapter in (*ADAPTERS, *SECOND_MATE_ADAPTERS)
        if is_common(reads, weights, adapter)
    ]
    first = _first_in_most_reads(reads, weights, listed) if listed else None
    # What the short sequences of a list share is a motif.
    found = None if is_list and not looks_raw(reads) else _discover_adapter(reads, weights)
    if not first or not found:
        return first or found
    # What is listed may be a later part of a construct that starts with an unlisted adapter.
    is_other = len(found) >= 16 and first[:PROBE_LENGTH] not in found
    return _first_in_most_reads(reads, weights, [first, found]) if is_other else first


def _discover_adapter(reads: Reads, weights: np.ndarray) -> str | None:
    if has_one_length(reads) or (looks_raw(reads) and cycles_of(reads) <= LONGEST_RUN):
        for length in (6, PROBE_LENGTH):
            seed = _commonest_word(reads, weights, length)
            if seed and (found := _earliest_constant_stretch(reads, weights, seed)):
                return found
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
    return adapters[int(np.argmax(np.round(is_first @ weights, 6)))]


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


def _earliest_constant_stretch(reads: Reads, weights: np.ndarray, seed: str) -> str | None:
    """With the reads lined up at `seed`: the first bases after the insert that they all share."""
    anchors = find_exactly(reads, seed)
    rows = np.flatnonzero(anchors >= SHORTEST_RNA)
    if not len(rows):
        return None
    look_back = min(int(np.median(anchors[rows])) - SHORTEST_RNA, FARTHEST_LOOK_BACK)
    columns = bases_at(reads[rows], anchors[rows, None] + np.arange(-look_back, LONGEST_ADAPTER))
    # Poor reads blur an adapter, and mostly towards its end.
    blurred = constant_bases(columns, weights[rows], share=0.6, coverage=0.05)
    is_sharp = constant_bases(columns, weights[rows], coverage=0.05) != UNKNOWN
    for start, end in runs_of(blurred != UNKNOWN):
        start += int(is_sharp[start:end].argmax())
        # A stretch that starts at the limit has no varying insert before it.
        if 0 < start <= look_back and is_sharp[start] and end - start >= SHORTEST_ADAPTER:
            return from_codes(blurred[start:end][:LONGEST_ADAPTER])
    return None
