"""Recognising a small-RNA kit from the reads themselves, and cutting its additions off."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from cutadapt.adapters import BackAdapter

POLY_A = "A" * 12
ADAPTERS = {
    "TGGAATTCTCGGGTGCCAAGG": "Illumina TruSeq or NEXTflex",
    "AGATCGGAAGAGCACACGTCT": "NEBNext",
    "AACTGTAGGCACCATCAAT": "QIAseq",
    "CTGTAGGCACCATCAAT": "miRNA cloning linker 1",
    "ATCTCGTATGCCGTCTTCTGCTTG": "Illumina v1.5",
    "TCGTATGCCGTCTTCTGCTTG": "Illumina v1",
    "ATCACCGACTGCCCATAGAGAG": "Ion Torrent",
    "AGTCGGAGGCCAAGCGGTCTT": "MGI",
    POLY_A: "poly(A) tailing",
}
PROBE_LENGTH = 10
_ANY_ADAPTER = re.compile("|".join(adapter[:12] for adapter in ADAPTERS if adapter != POLY_A))
# A library is raw if this share of its reads has an adapter.
RAW_SHARE = 0.1
# Template switching puts three bases before the insert.
TEMPLATE_SWITCH = 3
CORE_LENGTH = 10
FEWEST_TWINS = 20


class Kit(NamedTuple):
    """A raw read is `before` random bases, the insert, `after` random bases, and the adapter."""

    adapter: str
    before: int = 0
    after: int = 0

    def __str__(self) -> str:
        name = f"{ADAPTERS.get(self.adapter, 'adapter')} ({self.adapter})"
        extra = f", with {self.before} extra bases before and {self.after} after each insert"
        return name + (extra if self.before or self.after else "")

    def trimmer(self) -> Callable[[str], str | None]:
        """A function from a read to its insert, or to None if the read has no adapter."""
        adapter, before, after = self.adapter, self.before, self.after
        # With errors allowed, a tail would swallow the A-rich end of an insert.
        errors = 0 if adapter == POLY_A else 0.1
        match_to = BackAdapter(adapter, max_errors=errors, min_overlap=5).match_to

        def trim(read: str) -> str | None:
            end = read.find(adapter)
            if end < 0:
                if not read.isascii() or (match := match_to(read)) is None:
                    return None
                end = match.rstart
            return read[before : max(end - after, 0)]

        return trim


def unless_raw(read: str) -> str | None:
    """For a trimmed library: the read as it is, or None if an adapter was left on it."""
    return None if _ANY_ADAPTER.search(read) else read


def recognise_kit(reads: Sequence[str], adapter: str | None = None) -> Kit | None:
    """None if the reads are already trimmed. `adapter` replaces the search among known ones."""
    candidates = {}
    for known in [adapter] if adapter else ADAPTERS:
        trim, probe = Kit(known).trimmer(), known[:PROBE_LENGTH]
        starts = [len(insert) for r in reads if probe in r and (insert := trim(r)) is not None]
        if starts and len(starts) >= RAW_SHARE * len(reads):
            candidates[known] = median(starts), len(starts)
    if not candidates:
        return None
    # Later parts of a construct resemble other kits' adapters, so the earliest common one wins.
    most_reads = max(count for _, count in candidates.values())
    common = {
        known: start for known, (start, count) in candidates.items() if 2 * count > most_reads
    }
    kit = Kit(min(common, key=common.__getitem__))
    # A long UMI reaches into the cores that are compared, and shows in full only in a second pass.
    for _ in range(3):
        before, after = _random_ends([insert for insert in map(kit.trimmer(), reads) if insert])
        kit = Kit(kit.adapter, kit.before + before, kit.after + after)
    return kit._replace(before=max(kit.before, TEMPLATE_SWITCH)) if kit.adapter == POLY_A else kit


def _random_ends(inserts: Sequence[str]) -> tuple[int, int]:
    """How many bases at each end differ between copies of the same RNA.

    Inserts of one length with the same middle are taken as copies. In a plain library they are
    mostly identical, but random bases differ three times in four.
    """
    copies: dict[tuple[int, str], list[str]] = {}
    for insert in inserts:
        if (start := (len(insert) - CORE_LENGTH) // 2) >= 4:
            copies.setdefault((len(insert), insert[start : start + CORE_LENGTH]), []).append(insert)
    # Unrelated RNAs share a middle by chance, so only groups of three or more are trusted.
    twins = [pair for group in copies.values() if len(group) > 2 for pair in pairwise(group[:10])]
    if len(twins) < FEWEST_TWINS:
        return 0, 0

    def random_bases(pairs: list[tuple[str, str]]) -> int:
        reach = (int(median(len(first) for first, _ in pairs)) - CORE_LENGTH) // 2
        differing = [sum(a[at : at + 1] != b[at : at + 1] for a, b in pairs) for at in range(reach)]
        return max((at + 1 for at, n in enumerate(differing) if n > 0.45 * len(pairs)), default=0)

    return random_bases(twins), random_bases([(a[::-1], b[::-1]) for a, b in twins])
