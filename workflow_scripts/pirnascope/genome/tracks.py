"""Tracks: annotation tables on the genome's axis, sorted by `start`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Chromosomes
from pirnascope.genome.lifting import lift
from pirnascope.io.annotations import read_annotations
from pirnascope.io.text import PathLike


def empty_track() -> pd.DataFrame:
    return pd.DataFrame({"start": np.empty(0, int), "end": np.empty(0, int)})


def read_track(
    path: PathLike,
    genome: Chromosomes,
    chain: PathLike | None = None,
    select: str | None = None,
    format: str | None = None,
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The track, and how many rows were read, lost in lifting, on other chromosomes, and kept."""
    table = read_annotations(path, select, format)
    lifted = lift(table, chain) if chain else table
    if len(table) and lifted.empty:
        raise InputError(f"{path}: the chain {chain} lifts none of its rows")
    track = place(lifted, genome, path)
    counts = {
        "read": len(table),
        "lost_in_lift": len(table) - len(lifted),
        "on_other_chromosomes": len(lifted) - len(track),
        "kept": len(track),
    }
    return track, counts


def read_track_parts(
    parts: Iterable[Mapping[str, Any]], genome: Chromosomes
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """`read_track` of several files. Each part has a `file`, `chain`, `select` and `format`."""
    tracks, counts = [], Counter[str]()
    for part in parts:
        track, rows = read_track(
            part["file"], genome, part["chain"], part["select"], part["format"]
        )
        tracks.append(track)
        counts.update(rows)
    if len(tracks) == 1:
        return tracks[0], dict(counts)
    return sort_track(pd.concat(tracks)), dict(counts)


def place(table: pd.DataFrame, genome: Chromosomes, origin: PathLike) -> pd.DataFrame:
    """From chromosomes to the axis. Providers' tables name contigs that a FASTA may lack."""
    chromosomes = genome.find_chromosomes(table["chrom"])
    if len(table) and (chromosomes < 0).all():
        raise InputError(
            f"{origin}: none of its chromosomes ({_first_few(table['chrom'])}) "
            f"is in the genome ({_first_few(genome.names)})"
        )
    table, chromosomes = table[chromosomes >= 0], chromosomes[chromosomes >= 0]
    overruns = np.flatnonzero(table["end"] > genome.lengths[chromosomes])
    if len(overruns):
        row, length = table.iloc[overruns[0]], genome.lengths[chromosomes[overruns[0]]]
        raise InputError(
            f"{origin}: {row['chrom']}:{row['start']}-{row['end']} runs past the chromosome's "
            f"{length:,} bases; if the file is on another assembly, give it a chain"
        )
    shift = genome.starts[chromosomes]
    track = table.drop(columns="chrom").assign(
        start=table["start"] + shift, end=table["end"] + shift
    )
    return sort_track(track)


def sort_track(track: pd.DataFrame) -> pd.DataFrame:
    return track.sort_values(["start", "end"], kind="stable", ignore_index=True)


def _first_few(names: Any) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:3]) + (", ..." if len(distinct) > 3 else "")
