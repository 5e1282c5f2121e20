"""Recognising a small-RNA kit from the reads themselves, and cutting its additions off."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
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
PROBE_LENGTH, MIN_OVERLAP = 10, 5
_ANY_ADAPTER = re.compile("|".join(adapter[:12] for adapter in ADAPTERS if adapter != POLY_A))
# A library is raw if this share of its reads has an adapter.
RAW_SHARE = 0.1
# Template switching puts three bases before the insert.
TEMPLATE_SWITCH = 3
CORE_LENGTH = 10
FEWEST_TWINS = 20
# Random bases differ between 75% of copies, and a tailed 3' end between up to half.
RANDOM_SHARE = 0.5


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
        match_to = BackAdapter(adapter, max_errors=errors, min_overlap=MIN_OVERLAP).match_to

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


def recognise_kit(reads: Sequence[str], adapter: str | None, looks_raw: bool) -> Kit | None:
    """None if the reads are already trimmed. `adapter` replaces the search among known ones."""
    found = _first_adapter(reads, [adapter] if adapter else ADAPTERS, looks_raw)
    return _with_random_ends(found, reads) if found else None


def _first_adapter(reads: Sequence[str], candidates: Iterable[str], looks_raw: bool) -> str | None:
    copies = Counter(reads)
    starts = {
        known: found
        for known in candidates
        if (found := _adapter_starts(copies, known, looks_raw))
        and sum(copies[read] for read in found) >= RAW_SHARE * len(reads)
    }
    if not starts:
        return None
    # Later parts of a construct resemble other kits' adapters, so each read votes for its first.
    votes = Counter(
        min(starts, key=lambda known: starts[known].get(read, len(read)))
        for read in copies
        if any(read in found for found in starts.values())
    )
    return max(votes, key=votes.__getitem__)


def _with_random_ends(adapter: str, reads: Sequence[str]) -> Kit:
    kit = Kit(adapter)
    # A long UMI reaches into the cores that are compared, and shows in full only in a second pass.
    for _ in range(3):
        before, after = _random_ends([insert for insert in map(kit.trimmer(), reads) if insert])
        if not before and not after:
            break
        kit = Kit(adapter, kit.before + before, kit.after + after)
    # No kit adds a single random base.
    before = kit.before if kit.before > 1 else 0
    # No kit's ends differ by one base, but cells add one to the 3' end of many RNAs.
    after = before if abs(kit.after - before) == 1 else kit.after
    return Kit(adapter, max(before, TEMPLATE_SWITCH) if adapter == POLY_A else before, after)


def _adapter_starts(reads: Iterable[str], adapter: str, looks_raw: bool) -> dict[str, int]:
    trim, probe = Kit(adapter).trimmer(), adapter[:PROBE_LENGTH]
    # With 36 cycles, a piRNA leaves room for only a stub. In trimmed reads, one is chance.
    stubs = tuple(probe[:n] for n in range(MIN_OVERLAP, PROBE_LENGTH)) if looks_raw else ()
    return {
        read: read.find(probe) if probe in read else len(insert)
        for read in reads
        if (probe in read or read.endswith(stubs)) and (insert := trim(read)) is not None
    }


def _random_ends(inserts: Sequence[str]) -> tuple[int, int]:
    """How many bases at each end differ between copies of the same RNA.

    Inserts of one length with the same middle are taken as copies.
    """
    copies: dict[tuple[int, str], list[str]] = {}
    for insert in inserts:
        if (start := (len(insert) - CORE_LENGTH) // 2) >= 4:
            copies.setdefault((len(insert), insert[start : start + CORE_LENGTH]), []).append(insert)
    # Unrelated RNAs share a middle by chance, so only groups of three or more are trusted.
    twins = [pair for group in copies.values() if len(group) > 2 for pair in pairwise(group[:10])]
    if len(twins) < FEWEST_TWINS:
        return (4, 4) if _has_first_u_at_five(inserts) else (0, 0)

    def random_bases(pairs: list[tuple[str, str]]) -> int:
        reach = (int(median(len(first) for first, _ in pairs)) - CORE_LENGTH) // 2
        differing = [sum(a[at : at + 1] != b[at : at + 1] for a, b in pairs) for at in range(reach)]
        least = RANDOM_SHARE * len(pairs)
        return max((at + 1 for at, n in enumerate(differing) if n > least), default=0)

    return random_bases(twins), random_bases([(a[::-1], b[::-1]) for a, b in twins])


def _has_first_u_at_five(inserts: Sequence[str]) -> bool:
    """The sign of 4N ends where there are no copies: most piRNAs and miRNAs start with U."""
    distinct = set(inserts)
    first, fifth = (sum(insert[at : at + 1] == "T" for insert in distinct) for at in (0, 4))
    return len(distinct) >= FEWEST_TWINS and fifth > max(len(distinct) / 2, 1.5 * first)
