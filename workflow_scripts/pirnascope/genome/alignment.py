"""Aligning small RNAs with Bowtie: to transposons for Luo et al., and to the genome."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Genome
from pirnascope.genome.bowtie import bowtie
from pirnascope.genome.repetitive_reads import sample_loci
from pirnascope.io.fasta import read_fasta
from pirnascope.io.tables import read_table, write_table
from pirnascope.io.text import PathLike
from pirnascope.sequence.alphabet import reverse_complement

LOCUS_COLUMNS = {"row": int, "start": int, "end": int, "reverse": bool, "mismatches": np.int8}


def closest_transposon_hits(
    sequences: Sequence[str], index: PathLike, mismatches: int, threads: int
) -> list[tuple[Any, ...]]:
    """One best ungapped hit, on either strand, for each sequence that has any. SeqMap's columns."""
    hits = []
    for chunk in bowtie(sequences, index, threads, "-v", mismatches, "-k", 1, "--best"):
        for row, strand, transposon, start, described in chunk.itertuples(index=False):
            changes = described.split(",") if described else []
            target = _apply_changes(sequences[row], changes, strand == "-")
            hits.append((transposon, start + 1, target, row, sequences[row], len(changes), strand))
    return sorted(hits, key=lambda hit: hit[3])


def _apply_changes(read: str, changes: list[str], reverse: bool) -> str:
    """Bowtie writes `offset:reference>read`, from the read's 5' end but in forward-strand bases."""
    bases = list(read)
    for change in changes:
        offset, substitution = change.split(":")
        bases[int(offset)] = reverse_complement(substitution[0]) if reverse else substitution[0]
    return "".join(bases)


def find_loci(
    sequences: Sequence[str],
    genome: Genome,
    index: PathLike,
    most_loci: int,
    seed: int,
    threads: int,
    mismatches: int = 1,
) -> tuple[pd.DataFrame, np.ndarray]:
    """All loci of each sequence that have the fewest mismatches, and how many there were.

    A sequence with more than `most_loci` keeps a seeded sample of that many. The loci have the
    columns `row` (in `sequences`), `start` and `end` (on the axis), `reverse` and `mismatches`.
    """
    lengths = np.fromiter(map(len, sequences), int, len(sequences))
    totals = np.zeros(len(sequences), int)
    found = [pd.DataFrame(columns=list(LOCUS_COLUMNS)).astype(LOCUS_COLUMNS)]
    # Each round takes the sequences that the rounds with fewer mismatches did not place.
    for allowed in range(mismatches + 1):
        rows = np.flatnonzero(totals == 0)
        loci, totals[rows] = _loci_within(
            [sequences[row] for row in rows.tolist()],
            genome,
            index,
            allowed,
            most_loci,
            seed,
            threads,
        )
        loci["row"] = rows[loci["row"]]
        loci["end"] = loci["start"] + lengths[loci["row"]]
        found.append(loci.assign(mismatches=np.int8(allowed)))
    loci = pd.concat(found, ignore_index=True)
    return loci.sort_values(["row", "start", "reverse"], ignore_index=True), totals


def write_loci(loci: pd.DataFrame, genome: Genome, path: PathLike) -> None:
    table = genome.to_chromosomes(loci).assign(strand=np.where(loci["reverse"], "-", "+"))
    write_table(table[["row", "chrom", "start", "end", "strand"]], path)


def read_loci(path: PathLike, genome: Genome) -> pd.DataFrame:
    table = read_table(path)
    shift = genome.starts[genome.find_chromosomes(table["chrom"])]
    return table[["row"]].assign(
        start=table["start"] + shift, end=table["end"] + shift, reverse=table["strand"] == "-"
    )


def _loci_within(
    sequences: Sequence[str],
    genome: Genome,
    index: PathLike,
    mismatches: int,
    most_loci: int,
    seed: int,
    threads: int,
) -> tuple[pd.DataFrame, np.ndarray]:
    """Bowtie lists the loci of most sequences, but gives up on one as soon as it has too many."""
    parts = [pd.DataFrame({"row": 0, "start": 0, "reverse": False}, index=[])]
    with TemporaryDirectory(prefix="pirnascope") as scratch:
        given_up = Path(scratch, "given_up.fa")
        options = "-v", mismatches, "-a", "-m", most_loci, "--max", given_up
        for hits in bowtie(sequences, index, threads, *options):
            start = hits["start"] + genome.starts[genome.find_chromosomes(hits["chrom"])]
            parts.append(hits[["row"]].assign(start=start, reverse=hits["strand"] == "-"))
        names = [name for name, _ in read_fasta(given_up)] if given_up.exists() else []
    loci = pd.concat(parts, ignore_index=True)
    totals = np.bincount(loci["row"], minlength=len(sequences))
    if names:
        rows = np.array(names, int)
        repetitive = [sequences[row] for row in rows]
        sample, totals[rows] = sample_loci(repetitive, genome, mismatches, most_loci, seed)
        loci = pd.concat([loci, sample.assign(row=rows[sample["row"]])], ignore_index=True)
    return loci, totals


def with_weights(loci: pd.DataFrame, counts: np.ndarray, n_loci: np.ndarray) -> pd.DataFrame:
    """Divides each read among the loci listed for it. `counts` and `n_loci` go by `row`.

    Adds `share`, `weight` (that share of the count) and `unique` (it maps nowhere else).
    """
    rows = loci["row"].to_numpy()
    shares = 1 / np.maximum(np.bincount(rows, minlength=len(counts)), 1)
    return loci.assign(
        share=shares.astype(np.float32)[rows],
        weight=(counts * shares).astype(np.float32)[rows],
        unique=(n_loci == 1)[rows],
    )
