"""A simulated genome with the shape of hg38, and its other sources in their providers' formats.

Everything but the least numbers of small RNAs scales with its size: at 3,100 Mb it has five million
repeats, 261 alternative contigs, and a library of about five million distinct reads.
"""

from contextlib import ExitStack

import numpy as np
from xopen import xopen

from pirnascope.sequence.alphabet import from_codes, reverse_complement
from pirnascope.simulate.species import random_dna

FULL_MB = 3100
CHROMOSOME_MB = [248, 242, 198, 190, 182, 171, 159, 145, 138, 134, 135, 133]
CHROMOSOME_MB += [114, 107, 102, 90, 83, 80, 59, 64, 47, 51, 156, 57]
NAMES = [f"chr{name}" for name in [*range(1, 23), "X", "Y"]]
# Every block starts with a repeat. What follows it is unique, and holds the genes.
BLOCK, REPEAT, FAMILIES = 620, 280, 1000
CLASSES = ("SINE", "LINE", "LTR", "DNA")
ALT_CONTIGS, ALT_BLOCKS = 261, 680
ADAPTER = "TGGAATTCTCGGGTGCCAAGGAACTCCAGTCAC"
# By the end of their addresses in config/catalog/human.yaml.
FILES = """hg38.fa.gz rmsk.txt.gz gap.txt.gz centromeres.txt.gz H3K9me3.broadPeak.gz
H3K27me3.broadPeak.gz hg19ToHg38.over.chain.gz hsa.gold.fa.gz hg38-tRNAs.fa high_conf_mature.fa
hsa.gff3 gtf.gz rRNA_hg38.fasta nameedit.fa piRNAcluster.bed.gz
reads.fastq.gz""".split()  # noqa: SIM905


def write_files(folder, megabases, seed=1):
    rng, scale = np.random.default_rng(seed), megabases / FULL_MB
    consensus = rng.integers(4, size=(FAMILIES, REPEAT), dtype=np.uint8)
    with ExitStack() as stack:
        out = {name: stack.enter_context(xopen(folder / name, "wt", threads=0)) for name in FILES}
        for name, mb in zip(NAMES, CHROMOSOME_MB, strict=True):
            share = mb / sum(CHROMOSOME_MB)
            blocks = _blocks(int(share * megabases * 1e6 / BLOCK), name, consensus, rng, out)
            text = _write_chromosome(name, blocks, out)
            _write_tracks(name, len(text), rng, out)
            clusters = _write_small_rnas(name, text, share, scale, rng, out)
            _write_reads(text, clusters, int(share * scale * 6e6), rng, out)
            for n in range(round(ALT_CONTIGS * scale * share + (name == "chr6"))):
                first = clusters[n % len(clusters)] // BLOCK  # so that it doubles a cluster
                _write_chromosome(f"{name}_KI{n}v1_alt", blocks[first : first + ALT_BLOCKS], out)
        out["rRNA_hg38.fasta"].write(f">28S\n{random_dna(rng, 5000)}\n")
        out["nameedit.fa"].write(f">ENST1 gene_biotype:snoRNA\n{random_dna(rng, 120)}\n")


def _blocks(count, name, consensus, rng, out):
    """The commonest family has a fifth of the copies, as Alu has. Copies differ by 2 to 25%."""
    blocks = rng.choice(np.array([0, 0, 0, 1, 1, 2, 2, 3, 3, 3], np.uint8), (count, BLOCK))
    is_cpg = (blocks[:, :-1] == 1) & (blocks[:, 1:] == 2)
    is_cpg[::150] = False  # islands
    blocks[:, :-1][is_cpg] = 3
    families = (rng.zipf(1.25, count) - 1) % FAMILIES
    percents, is_reverse = rng.integers(2, 26, count), rng.random(count) < 0.5
    copies = np.where(is_reverse[:, None], 3 - consensus[families, ::-1], consensus[families])
    is_kept = rng.integers(75, size=copies.shape, dtype=np.uint8) >= percents[:, None]
    blocks[:, :REPEAT][is_kept] = copies[is_kept]
    for n, (family, percent, reverse) in enumerate(
        zip(families, percents, is_reverse, strict=True)
    ):
        place, kind = (
            (name, n * BLOCK, n * BLOCK + REPEAT, -1, "+-"[int(reverse)]),
            CLASSES[family % 4],
        )
        _row(
            out["rmsk.txt.gz"],
            585,
            900,
            10 * percent,
            5,
            5,
            *place,
            f"R{family}",
            kind,
            kind,
            1,
            REPEAT,
            0,
            1,
        )
    return blocks


def _write_chromosome(name, blocks, out):
    text = from_codes(blocks.ravel())
    out["hg38.fa.gz"].write(f">{name}\n")
    out["hg38.fa.gz"].writelines(f"{text[at : at + 50]}\n" for at in range(0, len(text), 50))
    return text


def _write_tracks(name, size, rng, out):
    for start in (0, size - 1000):
        _row(out["gap.txt.gz"], 0, name, start, start + 1000, 1, "N", 1000, "telomere", "no")
    _row(out["centromeres.txt.gz"], 0, name, size // 3, size // 3 + size // 50, "GJ1")
    ends = f"{name} {size} + 0 {size}"
    out["hg19ToHg38.over.chain.gz"].write(f"chain 1000 {ends} {ends} 1\n{size}\n\n")
    for mark in ("H3K9me3", "H3K27me3"):
        for start in np.sort(rng.integers(size - 2000, size=size // 20_000)):
            _row(
                out[f"{mark}.broadPeak.gz"], name, start, start + 2000, ".", 500, ".", 3.5, 9.1, -1
            )


def _write_small_rnas(name, text, share, scale, rng, out):
    """Returns the starts of the chromosome's piRNA clusters."""

    def count(at_full_size, least):
        return max(1, round(share * max(at_full_size * scale, least)))

    def unique_places(n):
        return rng.choice(len(text) // BLOCK - 1, n, replace=False) * BLOCK + REPEAT + 10

    clusters = rng.integers(len(text) - 30_000, size=count(200, 24))
    for start in clusters[::2]:  # half are known
        _row(out["piRNAcluster.bed.gz"], name, start, start + 30_000)
    for n, pirna in enumerate(_pirnas(text, clusters, count(30_000, 800), rng)):
        out["hsa.gold.fa.gz"].write(f">piR-hsa-{name}-{n}\n{pirna}\n")
    for at in unique_places(count(430, 50)):
        out["hg38-tRNAs.fa"].write(f">Homo_sapiens_tRNA-{name}-{at}\n{text[at : at + 72]}\n")
    for at in unique_places(count(900, 200)):
        mirna, rna = f"hsa-miR-{name}-{at}", text[at : at + 22].replace("T", "U")
        out["high_conf_mature.fa"].write(f">{mirna} MIMAT0\n{rna}\n")
        _row(
            out["hsa.gff3"],
            name,
            ".",
            "miRNA",
            at + 1,
            at + 22,
            ".",
            "+",
            ".",
            f"ID=M;Name={mirna}",
        )
    for n, at in enumerate(unique_places(count(1_600_000, 10_000))):
        length = rng.integers(25, 34) if n % max(20, int(100 * scale)) == 0 else 150
        attributes = f'gene_id "g{n}"; transcript_id "t{n}";'
        _row(out["gtf.gz"], name[3:], "sim", "exon", at + 1, at + length, ".", "+", ".", attributes)
    return clusters


def _pirnas(text, clusters, count, rng):
    starts = rng.choice(clusters, count) + rng.integers(29_000, size=count)
    for start, length in zip(starts, rng.integers(26, 32, count), strict=True):
        first = text.index("T", start) if rng.random() < 0.8 else start
        yield text[first : first + length]


def _write_reads(text, clusters, count, rng, out):
    """A fifth are piRNAs, and the rest debris from anywhere, repeats included."""
    starts = rng.integers(len(text) - 40, size=count - count // 5)
    debris = [text[at : at + rng.integers(20, 34)] for at in starts]
    inserts = debris[::2] + [reverse_complement(piece) for piece in debris[1::2]]
    for insert in [*inserts, *_pirnas(text, clusters, count // 5, rng)]:
        out["reads.fastq.gz"].write(f"@simulated\n{(insert + ADAPTER)[:50]}\n+\n{'I' * 50}\n")


def _row(file, *fields):
    file.write("\t".join(map(str, fields)) + "\n")
