"""The adapters and kits that are known by name."""

from typing import NamedTuple

TRUSEQ = "TGGAATTCTCGGGTGCCAAGG"
NEBNEXT = "AGATCGGAAGAGCACACGTCT"
QIASEQ = "AACTGTAGGCACCATCAAT"
POLY_A = "A" * 12


class Kit(NamedTuple):
    """A read is one of `before`, the insert, one of `after`, the adapter, and then `behind`.

    In those patterns, N is a random base that can serve as a UMI, and X is any other extra base.
    """

    title: str
    adapter: str
    before: tuple[str, ...] = ("",)
    after: tuple[str, ...] = ("",)
    behind: str = ""

    @property
    def cuts(self) -> tuple[int, int]:
        return len(self.before[0]), len(self.after[0])


KITS = {
    "truseq": Kit("Illumina TruSeq", TRUSEQ),
    "nextflex": Kit("NEXTflex v3", TRUSEQ, ("NNNN",), ("NNNN",)),
    "realseq": Kit("RealSeq", TRUSEQ, ("X",)),
    "fu2018": Kit(
        "Fu et al. 2018", TRUSEQ, ("NNNCGANNNTACNNN", "NNNATCNNNAGTNNN"), ("NNNGTCNNNTAGNNN",)
    ),
    "nebnext": Kit("NEBNext", NEBNEXT),
    "qiaseq": Kit("QIAseq", QIASEQ, behind="N" * 12),
    "encode": Kit("ENCODE miRNA-seq", "ACGGGCTAATATTTATCGGTGG", ("XXXXXX",)),
    "linker1": Kit("miRNA cloning linker 1", "CTGTAGGCACCATCAAT"),
    "illumina-v1.5": Kit("Illumina v1.5", "ATCTCGTATGCCGTCTTCTGCTTG"),
    "illumina-v1": Kit("Illumina v1", "TCGTATGCCGTCTTCTGCTTG"),
    "ion-torrent": Kit("Ion Torrent", "ATCACCGACTGCCCATAGAGAG"),
    "mgi": Kit("MGI", "AGTCGGAGGCCAAGCGGTCTT"),
    "polya": Kit("poly(A) tailing", POLY_A),
    "smarter": Kit("SMARTer or CATS", POLY_A, ("XXX",)),
    "d-plex": Kit("D-Plex", POLY_A, ("N" * 12 + "XGGG",)),
}
ADAPTERS = tuple(dict.fromkeys(kit.adapter for kit in KITS.values()))
# A second mate runs into the reverse complement of the 5' adapter.
SECOND_MATE_ADAPTERS = ("GATCGTCGGACTGTAGAACTC", "AGATCGGAAGAGCGTCGTGTA")
