"""Labels for a library's reads, to train on."""

import logging
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.library.calls import call_library
from pirnascope.library.judging import PIRNAS
from pirnascope.library.known_rnas import KnownRNAs, shipped_known_rnas
from pirnascope.library.reading import Library
from pirnascope.sequence.alphabet import encode

# A read is labelled if its call is at least this sure.
CONFIDENCE = 0.9
MOST_PER_LABEL = 200_000
# Lists of piRNAs hold a few pieces of known RNAs, and raw libraries many.
MOST_KNOWN_IN_A_LIST = 0.1


class Labels(NamedTuple):
    """Rows of a library."""

    pirnas: np.ndarray
    others: np.ndarray


def label_library(
    library: Library, name: str, known: KnownRNAs | None = None, threads: int = 1
) -> Labels:
    """The commonest of the reads that the library's own evidence leaves no doubt about."""
    calls = call_library(library, known=known, threads=threads)
    if (verdict := calls.summary["verdict"]) != PIRNAS:
        raise InputError(
            f"{name}: no model can be trained on this library, whose verdict is {verdict!r}. "
            + " ".join(calls.summary["evidence"])
        )
    commonest = np.argsort(-library.counts, kind="stable")
    probability = calls.probability[commonest]
    return Labels(
        pirnas=commonest[probability >= CONFIDENCE][:MOST_PER_LABEL],
        others=commonest[probability <= 1 - CONFIDENCE][:MOST_PER_LABEL],
    )


def pirna_rows(library: Library, name: str, taken_as: str, threads: int = 1) -> np.ndarray:
    """The piRNAs in a user's file of positives, which is a "list", a "library" or "auto"."""
    if taken_as == "list" or (taken_as == "auto" and _looks_like_a_list(library)):
        return np.arange(len(library.counts))
    try:
        rows = label_library(library, name, threads=threads).pirnas
    except InputError as error:
        raise InputError(
            f"{error} If all its reads are piRNAs, give --positive-as list."
        ) from error
    logging.getLogger(__name__).warning(
        "%s: taken as a library, in which %d of %d sequences are clearly piRNAs. "
        "--positive-as list takes them all.",
        name,
        len(rows),
        len(library.counts),
    )
    return rows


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


def _looks_like_a_list(library: Library) -> bool:
    """It has named records, unlike FASTQ and BAM, and few known RNAs."""
    known_reads = library.counts[shipped_known_rnas().is_known(library.encoded)].sum()
    return library.ids is not None and known_reads <= MOST_KNOWN_IN_A_LIST * library.counts.sum()
