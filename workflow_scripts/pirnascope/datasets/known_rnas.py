"""Telling which reads come from a known miRNA, tRNA, rRNA or snoRNA."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from pirnascope.alphabet import encode
from pirnascope.words import is_among, words_of

# By the catalog's roles. A read that matches several gets the first.
CLASS_OF_ROLE = {
    "mirnas": "miRNA",
    "hairpins": "miRNA",
    "trnas": "tRNA",
    "rrnas": "rRNA",
    "snornas": "snoRNA",
}
SHARED_LENGTH = 18
READS_PER_BATCH = 200_000


def classify(reads: Sequence[str], known: Mapping[str, pd.DataFrame]) -> np.ndarray:
    """The class of RNA with which each read shares 18 nt on the same strand, or "".

    Sharing any 18 nt allows for tails, shifted ends and modified bases.
    """
    indexes = {}
    for role in (role for role in CLASS_OF_ROLE if role in known):
        # Mature tRNAs end in a CCA that their genes lack.
        rnas = known[role]["sequence"] + ("CCA" if role == "trnas" else "")
        indexes[role] = np.unique(words_of(encode(rnas), SHARED_LENGTH).forward)
    classes = np.full(len(reads), "", object)
    for first in range(0, len(reads), READS_PER_BATCH):
        words = words_of(encode(reads[first : first + READS_PER_BATCH]), SHARED_LENGTH)
        for role, index in reversed(indexes.items()):
            classes[first + words.row[is_among(words.forward, index)]] = CLASS_OF_ROLE[role]
    return classes


def pirna_candidates(
    inserts: Mapping[str, int], known: Mapping[str, pd.DataFrame], lengths: tuple[int, int]
) -> pd.DataFrame:
    """The plain rule: inserts of a piRNA's length that match no known RNA, with their counts."""
    table = pd.DataFrame(sorted(inserts.items()), columns=["sequence", "count"])
    table = table[table["sequence"].str.fullmatch(f"[ACGT]{{{lengths[0]},{lengths[1]}}}")]
    table = table[classify(table["sequence"].tolist(), known) == ""].reset_index(drop=True)
    return table.assign(id=[f"rule_derived_{row + 1}" for row in table.index])[
        ["id", "sequence", "count"]
    ]
