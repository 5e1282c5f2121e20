"""Telling which reads come from a known miRNA, tRNA, rRNA or snoRNA."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from pirnascope.genome.alignment import weighted_loci
from pirnascope.genome.reference import Reference
from pirnascope.library.signatures import WINDOW, find_clusters, ping_pong_partners, row_holding
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.sequence.kmers import is_among, words_of

# By the catalog's roles. A read that matches several gets the first.
CLASS_OF_ROLE = {
    "mirnas": "miRNA",
    "hairpins": "miRNA",
    "trnas": "tRNA",
    "rrnas": "rRNA",
    "snornas": "snoRNA",
}
SHARED_LENGTH = 18
DEBRIS_WORD, DEBRIS_SHARE = 15, 0.4
# By chance, 44% of reads have 1U or 10A.
LEAST_BIAS = 0.65
READS_PER_BATCH = 200_000
_CLEAN = re.compile(f"[ACGT]{{{DEBRIS_WORD},}}")


def classify(reads: Sequence[str], known: Mapping[str, pd.DataFrame]) -> np.ndarray:
    """The class of RNA with which each read shares 18 nt on the same strand, or "".

    Sharing any 18 nt allows for tails, shifted ends and modified bases.
    """
    classes = np.full(len(reads), "", object)
    for role in (role for role in reversed(CLASS_OF_ROLE) if role in known):
        classes[shares_a_stretch(reads, mature_forms(role, known[role]))] = CLASS_OF_ROLE[role]
    return classes


def mature_forms(role: str, table: pd.DataFrame) -> list[str]:
    """Mature tRNAs end in a CCA that their genes lack."""
    return [rna + "CCA" * (role == "trnas") for rna in table["sequence"]]


def shares_a_stretch(
    reads: Sequence[str], rnas: Sequence[str], length: int = SHARED_LENGTH
) -> np.ndarray:
    index, shares = np.unique(words_of(encode(rnas), length).forward), np.zeros(len(reads), bool)
    for first in range(0, len(reads), READS_PER_BATCH):
        words = words_of(encode(reads[first : first + READS_PER_BATCH]), length)
        shares[first + words.row[is_among(words.forward, index)]] = True
    return shares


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


def label_by_context(
    inserts: Iterable[str],
    known: Mapping[str, pd.DataFrame],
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
    sizes, is_known = encode(reads).lengths, classify(reads.tolist(), known) != ""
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


def with_evidence(
    candidates: pd.DataFrame, reference: Reference, max_loci: int, seed: int, threads: int
) -> pd.DataFrame:
    """Those of `pirna_candidates` that lie in a cluster or have a ping-pong partner."""
    loci, _ = weighted_loci(candidates, reference, max_loci, seed, threads)
    # The debris of an abundant mRNA is as dense as a cluster, but lacks the 1U and 10A.
    has_bias = loci["row"].map(candidates["sequence"].str.match("T|.{9}A"))
    biased = loci[has_bias.groupby(loci["start"] // WINDOW).transform("mean") >= LEAST_BIAS]
    in_cluster = biased["row"][row_holding(find_clusters(biased, reference.genome), biased) >= 0]
    return candidates.loc[np.union1d(in_cluster, ping_pong_partners(loci).index)]
