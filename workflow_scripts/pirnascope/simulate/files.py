"""The simulated species as files, each in the format of the provider that it stands in for."""

import io
import tarfile
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from xopen import xopen

from pirnascope.simulate.species import (
    FAMILIES,
    Element,
    SimulatedSpecies,
    random_dna,
    simulate_species,
)

# The older assembly, which the H3K9me3 track is on, has this many more bases at each start.
OLD_ASSEMBLY_SHIFT = 500
ADAPTER = "TGGAATTCTCGGGTGCCAAGGAACTCCAGTCAC"
READ_LENGTH = 50
# The gonad's piRNAs are 70% of its reads. The mutant has a tenth as many for each other read.
MUTANT_SHARE = 0.07 / (0.07 + 0.3)


def write_simulated_files(folder: Path, seed: int) -> None:
    species, rng = simulate_species(seed), np.random.default_rng(seed)
    pirnas = [(f"piR-sim-{n}", sequence) for n, sequence in enumerate(species.pirnas)]
    known_pirnas = [pirnas[n] for n in sorted(rng.choice(len(pirnas), 700, replace=False))]
    files = {
        "genome.fa.gz": _fasta(species.chromosomes.items()),
        "transposons.fa": _fasta((f"{n}#{FAMILIES[n]}", s) for n, s in species.consensus.items()),
        "rmsk.txt.gz": map(_rmsk_row, species.of_kind("transposon", "simple")),
        "gap.txt.gz": (
            _row(0, e.chrom, e.start, e.end, 1, "N", e.end - e.start, e.kind, "no")
            for e in species.of_kind("telomere")
        ),
        "centromeres.txt.gz": (
            _row(0, e.chrom, e.start, e.end, e.name) for e in species.of_kind("centromere")
        ),
        "oldToNew.over.chain.gz": _chain(species),
        "H3K9me3.old.bed.gz": (
            _row(e.chrom, e.start + OLD_ASSEMBLY_SHIFT, e.end + OLD_ASSEMBLY_SHIFT)
            for e in species.of_kind("cluster")[1:] + species.of_kind("transposon")[::5]
        ),
        "H3K27me3.broadPeak.gz": (
            _row(e.chrom, e.start, e.end, ".", 500, ".", 3.5, 9.1, -1)
            for e in species.of_kind("exon")
        ),
        "pirnas.fa.gz": _fasta(known_pirnas),
        "tRNAs.fa": _fasta(_named(species, "tRNA")),
        "rRNAs.fa": _fasta(_named(species, "rRNA")),
        "snoRNAs.fa": _fasta(_named(species, "snoRNA")),
        "mature.fa": _fasta(
            (f"{n} MIMAT0", s.replace("T", "U")) for n, s in _named(species, "miRNA")
        ),
        "mirnas.gff3": (
            _gff_row(e, e.chrom, "miRNA", f"ID=MIMAT0;Name={e.name}")
            for e in species.of_kind("miRNA")
        ),
        "genes.gtf.gz": (
            _gff_row(
                e, e.chrom.removeprefix("chr"), kind, f'gene_id "g"; transcript_id "{e.name}";'
            )
            for e in species.of_kind("exon", "short exon")
            for kind in ("transcript", "exon")
        ),
        "gonad_lane1.fastq.gz": _reads(species, 6000, 0.7, rng),
        "gonad_lane2.fastq.gz": _reads(species, 6000, 0.7, rng),
        "soma.fastq.gz": _reads(species, 6000, 0, rng),
        "second_gonad.fastq.gz": _reads(species, 9000, 0.7, rng),
        "mutant_1.fastq.gz": _reads(species, 9000, MUTANT_SHARE, rng),
        "mutant_2.fastq.gz": _reads(species, 12_000, MUTANT_SHARE, rng),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        with xopen(folder / name, "wt", threads=0) as out:
            out.writelines(f"{line}\n" for line in lines)
    _write_noncode(species, known_pirnas, folder / "ncrnas.fasta.tar.gz")


def _named(species: SimulatedSpecies, *kinds: str) -> list[tuple[str, str]]:
    return [(element.name, element.sequence) for element in species.of_kind(*kinds)]


def _row(*fields: object) -> str:
    return "\t".join(map(str, fields))


def _fasta(records: Iterable[tuple[str, str]]) -> Iterator[str]:
    for name, sequence in records:
        yield f">{name}"
        yield from textwrap.wrap(sequence, 60)


def _rmsk_row(e: Element) -> str:
    lineage = FAMILIES.get(e.name, "Simple_repeat/Simple_repeat").split("/")
    place = e.chrom, e.start, e.end, -1, "+-"[e.reverse]
    return _row(585, 900, 100, 5, 5, *place, e.name, *lineage, 1, e.end - e.start, 0, 1)


def _gff_row(e: Element, chrom: str, kind: str, attributes: str) -> str:
    return _row(chrom, "simulated", kind, e.start + 1, e.end, ".", "+-"[e.reverse], ".", attributes)


def _chain(species: SimulatedSpecies) -> Iterator[str]:
    for number, (name, sequence) in enumerate(species.chromosomes.items()):
        size, old_size = len(sequence), len(sequence) + OLD_ASSEMBLY_SHIFT
        old = f"{name} {old_size} + {OLD_ASSEMBLY_SHIFT} {old_size}"
        yield f"chain 1000 {old} {name} {size} + 0 {size} {number + 1}\n{size}\n"


def _write_noncode(species: SimulatedSpecies, pirnas: list[tuple[str, str]], path: Path) -> None:
    """An archive of one FASTA for all species, which starts with a legend."""
    entries = [("piRNA", "Species simulata", *record) for record in pirnas]
    entries += [("lncRNA", "Species simulata", *r) for r in _named(species, "lncRNA", "snoRNA")]
    entries += [("lncRNA", "Species aliena (other)", "decoy", "ACGT" * 50)]
    records = [("ncID | accn | class | organism | name", "sequence")] + [
        (f"n{n} | XX{n} | {kind} | {organism} | {name} | NONCODE v3.0 | NULL | NULL | 0 | 0", text)
        for n, (kind, organism, name, text) in enumerate(entries)
    ]
    data = "\n".join(_fasta(records)).encode()
    member = tarfile.TarInfo("ncrna_NONCODE[v3.0].fasta")
    member.size = len(data)
    with tarfile.open(path, "w:gz") as archive:
        archive.addfile(member, io.BytesIO(data))


def _reads(
    species: SimulatedSpecies, n_reads: int, pirna_share: float, rng: np.random.Generator
) -> Iterator[str]:
    """Raw reads, each named after what it truly is."""
    others = species.of_kind("miRNA", "tRNA", "rRNA", "snoRNA", "exon")
    for number in range(n_reads):
        if rng.random() < pirna_share:
            kind, insert = "piRNA", species.pirnas[rng.integers(len(species.pirnas))]
        else:
            parent = others[rng.integers(len(others))]
            length = len(parent.sequence) if parent.kind == "miRNA" else rng.integers(18, 34)
            start = rng.integers(len(parent.sequence) - length + 1)
            kind, insert = parent.kind, parent.sequence[start : start + length]
        read = (insert + ADAPTER + random_dna(rng, READ_LENGTH))[:READ_LENGTH]
        yield f"@simulated_{kind}_{number}\n{read}\n+\n{'I' * READ_LENGTH}"
