"""The sequences that a source gives, as a table of `id` and `sequence`."""

from collections.abc import Iterable

import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Genome
from pirnascope.genome.tracks import read_track
from pirnascope.io.fasta import is_fasta, read_fasta, record_id
from pirnascope.io.geo import is_soft, read_soft
from pirnascope.io.text import PathLike

LONGEST_SMALL_RNA = 200


def read_sequences(
    path: PathLike,
    select: str | None = None,
    genome: Genome | None = None,
    chain: PathLike | None = None,
    lengths: tuple[int, int] | None = None,
    format: str | None = None,
) -> pd.DataFrame:
    """From FASTA, from GEO's SOFT or, given the genome, from an annotation's exons.

    `lengths` keeps only the sequences in that range, ends included.
    """
    shortest, longest = lengths or (1, float("inf"))
    records: Iterable[tuple[str, str]]
    if is_soft(path):
        records = read_soft(path)
    elif genome is None or is_fasta(path):
        records = read_fasta(path, select)
    else:
        track, _ = read_track(path, genome, chain, select, format)
        if (is_exon := track["kind"] == "exon").any():
            track = track[is_exon]
        track = track[(track["end"] - track["start"]).between(shortest, longest)]
        rows = track.drop_duplicates(["start", "end", "reverse"]).itertuples()
        records = (
            (row.name or "exon", genome.fetch(row.start, row.end, row.reverse)) for row in rows
        )
    kept = [(record_id(name), text) for name, text in records if shortest <= len(text) <= longest]
    if not kept and lengths is None:
        raise InputError(
            f"{path}: has no sequences" + (f" that match {select!r}" if select else "")
        )
    return pd.DataFrame(kept, columns=["id", "sequence"], dtype=str)


def check_small_rnas(table: pd.DataFrame, path: PathLike) -> pd.DataFrame:
    """Refuses what cannot be a small RNA: a genome, say, or a protein."""
    faults = {
        f"is longer than {LONGEST_SMALL_RNA} nt": table["sequence"].str.len() > LONGEST_SMALL_RNA,
        "has letters that are not nucleotides": table["sequence"].str.contains(
            "[^ACGTNRYKMSWBDHV]"
        ),
    }
    for fault, has_fault in faults.items():
        if has_fault.any():
            row = has_fault.idxmax()
            raise InputError(f"{path}: record {row + 1} ({table['id'][row]}) {fault}")
    return table


def distinct_and_unambiguous(table: pd.DataFrame) -> pd.DataFrame:
    table = table[table["sequence"].str.fullmatch("[ACGT]+")]
    return table.drop_duplicates("sequence", ignore_index=True)
