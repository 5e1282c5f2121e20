"""Sequencing runs with known inserts. Nothing here comes from the package, not even the kits."""

from typing import NamedTuple

import numpy as np

TRUSEQ = "TGGAATTCTCGGGTGCCAAGG"
NEBNEXT = "AGATCGGAAGAGCACACGTCT"
FLOW_CELL = "GAACTCCAGTCACTAGCTTATCTCGTATGCCGTCTTCTGCTTGAAAAAAAAAA" + "G" * 150
# let-7, miR-1, miR-7, miR-9, miR-124, miR-184, miR-125 and miR-92, which most animals have.
MIRNAS = (
    "TGAGGTAGTAGGTTGTATAGTT",
    "TGGAATGTAAAGAAGTATGTAT",
    "TGGAAGACTAGTGATTTTGTTGT",
    "TCTTTGGTTATCTAGCTGTATGA",
    "TAAGGCACGCGGTGAATGCC",
    "TGGACGGAGAACTGATAAGGGT",
    "TCCCTGAGACCCTAACTTGTGA",
    "TATTGCACTTGTCCCGGCCTGT",
)


class Design(NamedTuple):
    """N is a random base, and | separates alternatives. No `adapter` means a trimmed file."""

    before: str = ""
    after: str = ""
    adapter: str = TRUSEQ
    behind: str = ""

    @property
    def is_tailed(self):
        return self.adapter.startswith("AAAAAAAA")


KITS = {
    "truseq": Design(),
    "nextflex": Design("NNNN", "NNNN"),
    "realseq": Design("N"),
    "fu2018": Design("NNNCGANNNTACNNN|NNNATCNNNAGTNNN", "NNNGTCNNNTAGNNN"),
    "nebnext": Design(adapter=NEBNEXT),
    "qiaseq": Design(adapter="AACTGTAGGCACCATCAAT", behind="N" * 12 + NEBNEXT),
    "encode": Design("CAGTCG|TGACTC|GCTAGA|ATCGAT", adapter="ACGGGCTAATATTTATCGGTGG"),
    "linker1": Design(adapter="CTGTAGGCACCATCAAT"),
    "illumina-v1.5": Design(adapter="ATCTCGTATGCCGTCTTCTGCTTG"),
    "illumina-v1": Design(adapter="TCGTATGCCGTCTTCTGCTTG"),
    "ion-torrent": Design(adapter="ATCACCGACTGCCCATAGAGAG"),
    "mgi": Design(adapter="AGTCGGAGGCCAAGCGGTCTT"),
    "polya": Design(adapter="A" * 25, behind=NEBNEXT),
    "smarter": Design("GGG|GGG|NGG|NNN", adapter="A" * 15, behind=NEBNEXT),
    "d-plex": Design("N" * 13 + "GGG", adapter="A" * 10 + "C" + "A" * 10, behind=NEBNEXT),
}


def bases(rng, length, shares=None):
    return "".join(np.array(list("ACGT"))[rng.choice(4, length, p=shares)])


def filled(rng, pattern, n):
    """`n` draws of a pattern."""
    options = np.array([list(option) for option in pattern.split("|")], "U1")
    letters = options[rng.integers(len(options), size=n)]
    letters = np.where(letters == "N", rng.choice(list("ACGT"), letters.shape), letters)
    return ["".join(row) for row in letters.tolist()]


def unlisted_design(rng):
    def extra():
        length = int(rng.choice([0, 0, 2, 3, 4, 5, 6, 8, 10, 12]))
        kind = rng.choice(["random", "random", "barcode", "barcodes"])
        if kind == "random":
            return "N" * length
        return "|".join(bases(rng, length) for _ in range(1 if kind == "barcode" else 4))

    return Design(extra(), extra(), rng.choice([TRUSEQ, NEBNEXT, bases(rng, 21), ""]))


def draw_inserts(rng, n):
    """Molecules of an invented animal: piRNAs, miRNAs, debris, and perhaps one dominant RNA."""
    gc = rng.uniform(0.33, 0.55)
    shares = [(1 - gc) / 2, gc / 2, gc / 2, (1 - gc) / 2]
    kinds = rng.dirichlet([1, 0.7, 0.5])
    n_pirnas, n_mirnas, n_debris = rng.multinomial(n, kinds)

    cluster = bases(rng, int(10 ** rng.uniform(3.5, 5.7)), shares)
    at_u = np.array(list(cluster[:-40])) == "T"
    first_u = rng.uniform(0.55, 0.95)
    odds = np.where(at_u, first_u / at_u.sum(), (1 - first_u) / (~at_u).sum())
    odds *= rng.lognormal(0, 1.2, len(odds))
    starts = rng.choice(len(odds), n_pirnas, p=odds / odds.sum())
    lengths = np.round(rng.normal(rng.uniform(25, 30), 1.3, n_pirnas)).astype(int)
    inserts = [cluster[at : at + length] for at, length in zip(starts, lengths, strict=True)]

    mirnas = list(MIRNAS[: rng.choice([0, 0, 2, 8])])
    mirnas += [rng.choice(list("TTTAC")) + bases(rng, 21, shares) for _ in range(60)]
    precursors = [mirna + bases(rng, 2) for mirna in rng.permutation(mirnas)]
    levels = 1 / np.arange(1, len(precursors) + 1) ** 1.3
    picks = rng.choice(len(precursors), n_mirnas, p=levels / levels.sum())
    trims = rng.choice([1, 2, 3, 4], n_mirnas, p=[0.1, 0.6, 0.2, 0.1])
    tails = rng.choice(["", "A", "T", "AA", "TT"], n_mirnas, p=[0.75, 0.12, 0.08, 0.03, 0.02])
    inserts += [precursors[p][:-k] + tail for p, k, tail in zip(picks, trims, tails, strict=True)]

    long_rna = bases(rng, int(10 ** rng.uniform(3, 5)), shares)
    spans = rng.integers(len(long_rna) - 40, size=n_debris), rng.integers(16, 38, n_debris)
    inserts += [long_rna[at : at + length] for at, length in zip(*spans, strict=True)]

    dominant = bases(rng, rng.integers(21, 33), shares)
    is_dominant = rng.random(n) < rng.choice([0, 0, 0.5, 0.9])
    return [dominant if swap else insert for insert, swap in zip(inserts, is_dominant, strict=True)]


def sequence(rng, inserts, design, cycles=75, duplicates=1, error_rate=0):
    """The reads, and for each its insert as read, or None where the run leaves that unknowable."""
    n = len(inserts)
    parts = (filled(rng, pattern, n) for pattern in (design.before, design.after, design.behind))
    molecules = list(zip(inserts, *parts, strict=True))
    if duplicates > 1:
        molecules = [
            molecules[at] for at in rng.integers(max(n // duplicates, 1), size=n) * duplicates % n
        ]
    reads, truths = [], []
    for insert, before, after, behind in molecules:
        read = before + insert + after
        is_knowable = not design.adapter or len(read) + 5 <= cycles
        if design.adapter:
            read = (read + design.adapter + behind + FLOW_CELL)[:cycles]
        for at in rng.integers(len(read), size=rng.binomial(len(read), error_rate)):
            read = read[:at] + "ACGT".replace(read[at], "")[rng.integers(3)] + read[at + 1 :]
        reads.append(read)
        is_knowable &= not (design.is_tailed and insert.endswith("A"))
        truths.append(read[len(before) :][: len(insert)] if is_knowable else None)
    return reads, truths


def fastq(reads):
    return "".join(f"@r{n}\n{read}\n+\n{'I' * len(read)}\n" for n, read in enumerate(reads))


def fasta(reads, names=None):
    names = names or [f"s{n}" for n in range(len(reads))]
    return "".join(f">{name}\n{read}\n" for name, read in zip(names, reads, strict=True))


def sam(records):
    """From name, flag, chromosome, position, CIGAR, sequence and any tags."""
    lines = ["@SQ\tSN:one\tLN:1000", "@SQ\tSN:two\tLN:1000"]
    for name, flag, chrom, position, cigar, read, *tags in records:
        fields = [name, flag, chrom, position, 30, cigar, "*", 0, 0, read, "*", *tags]
        lines.append("\t".join(map(str, fields)))
    return "\n".join(lines) + "\n"
