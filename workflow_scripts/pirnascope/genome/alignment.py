"""Aligning small RNAs with Bowtie: to transposons for Luo et al., and to the genome."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Chromosomes, Genome
from pirnascope.genome.bowtie import bowtie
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
    genome: Chromosomes,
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
    totals = np.zeros(len(sequences), int)
    kept = [pd.DataFrame(columns=list(LOCUS_COLUMNS)).astype(LOCUS_COLUMNS)]
    for loci in _all_loci(sequences, genome, index, threads, mismatches):
        totals += np.bincount(loci["row"], minlength=len(sequences))
        kept.append(_sample(loci, most_loci, seed))
    loci = _sample(pd.concat(kept, ignore_index=True), most_loci, seed)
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


def _all_loci(
    sequences: Sequence[str], genome: Chromosomes, index: PathLike, threads: int, mismatches: int
) -> Iterator[pd.DataFrame]:
    lengths = np.fromiter(map(len, sequences), int, len(sequences))
    options = "-v", mismatches, "-a", "--best", "--strata"
    for hits in bowtie(sequences, index, threads, *options):
        codes, changes = pd.factorize(hits["mismatches"])
        n_changes = np.array([text.count(":") for text in changes], np.int8)
        start = hits["start"] + genome.starts[genome.find_chromosomes(hits["chrom"])]
        yield hits[["row"]].assign(
            start=start,
            end=start + lengths[hits["row"]],
            reverse=hits["strand"] == "-",
            mismatches=n_changes[codes],
        )


def _sample(loci: pd.DataFrame, most_loci: int, seed: int) -> pd.DataFrame:
    """Ranking by a hash makes the sample independent of the order in which hits arrive."""
    is_crowded = np.bincount(loci["row"])[loci["row"]] > most_loci
    crowded = loci[is_crowded]
    hashes = pd.util.hash_pandas_object(
        crowded[["start", "reverse"]].assign(seed=seed), index=False
    )
    sampled = crowded.iloc[hashes.to_numpy().argsort()].groupby("row").head(most_loci)
    return pd.concat([loci[~is_crowded], sampled])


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
