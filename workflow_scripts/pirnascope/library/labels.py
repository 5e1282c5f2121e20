"""Labels for a library's reads, to train on."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from pirnascope.library.known_rnas import KnownRNAs
from pirnascope.library.reading import Library
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.sequence.kmers import shares_a_stretch, words_of

DEBRIS_WORD, DEBRIS_SHARE = 15, 0.4
_CLEAN = re.compile(f"[ACGT]{{{DEBRIS_WORD},}}")


def pirna_candidates(
    inserts: Mapping[str, int], known: KnownRNAs, lengths: tuple[int, int]
) -> pd.DataFrame:
    """The plain rule: inserts of a piRNA's length that match no known RNA, with their counts."""
    table = pd.DataFrame(sorted(inserts.items()), columns=["sequence", "count"])
    table = table[table["sequence"].str.fullmatch(f"[ACGT]{{{lengths[0]},{lengths[1]}}}")]
    table = table[~known.is_known(encode(table["sequence"]))].reset_index(drop=True)
    return table.assign(id=[f"rule_derived_{row + 1}" for row in table.index])[
        ["id", "sequence", "count"]
    ]


def label_by_context(
    inserts: Iterable[str],
    known: KnownRNAs,
    transposons: Sequence[str],
    lengths: tuple[int, int],
) -> tuple[list[str], list[str]]:
    """A library's rule-derived piRNAs and its other reads. Doubtful reads are in neither list.

    No reference lists every abundant RNA. Debris of the rest gives itself away by overlapping
    reads that are far too short or long for a piRNA.
    """
    reads = np.array([read for read in sorted(inserts) if _CLEAN.fullmatch(read)], object)
    if not len(reads):
        return [], []
    sizes, is_known = encode(reads).lengths, known.is_known(encode(reads))
    is_typical = (lengths[0] <= sizes) & (sizes <= lengths[1])
    is_unusual = (sizes < lengths[0] - 2) | (sizes > lengths[1] + 2)
    is_transposon = shares_a_stretch(
        reads.tolist(), [*transposons, *map(reverse_complement, transposons)], DEBRIS_WORD
    )

    words = words_of(encode(reads), DEBRIS_WORD)
    _, codes = np.unique(words.forward, return_inverse=True)
    unusual_share = np.bincount(codes, (is_unusual | is_known)[words.row]) / np.bincount(codes)
    context = pd.Series(unusual_share[codes]).groupby(words.row).max().to_numpy()
    is_debris = ~is_transposon & (context >= DEBRIS_SHARE)
    is_other = is_known | is_debris
    return reads[is_typical & ~is_other].tolist(), reads[is_other].tolist()


def label_library(library: Library, name: str, known: KnownRNAs) -> tuple[list[str], list[str]]:
    return label_by_context(library.sequences, known, [], (23, 32))
