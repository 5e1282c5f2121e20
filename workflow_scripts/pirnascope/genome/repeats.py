"""Repeat tracks: which rows are transposons, and making one where none is supplied."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome import blast
from pirnascope.genome.assembly import Genome
from pirnascope.genome.intervals import extract_sequences
from pirnascope.genome.tiles import (
    Shard,
    Tile,
    join_tracks,
    owned_by,
    search_tile,
    tile_pieces,
    tiles,
)
from pirnascope.genome.tracks import empty_track
from pirnascope.io.annotations import read_annotations
from pirnascope.io.fasta import read_fasta, record_id, write_fasta
from pirnascope.io.text import PathLike

TILE_SIZE = 1_000_000
TILE_MARGIN = 20_000
SHORTEST_REPEAT = 20
_OTHER_CLASS = re.compile(r"simple_repeat|low_complexity|satellite|.*rna|artefact", re.IGNORECASE)
_SIMPLE_NAME = re.compile(r"\(\w+\)n|\w+[-_]rich")


def transposons_of(repeats: pd.DataFrame) -> pd.DataFrame:
    """Without simple, satellite and RNA repeats. `kind` becomes the class, such as LINE."""
    if repeats.empty:
        return repeats
    pairs = repeats.groupby(["name", "kind"], observed=True, sort=False)
    described = pd.DataFrame(
        [_family_and_class(name, kind) for name, kind in pairs.size().index],
        columns=["name", "kind"],
    )
    is_other = described["kind"].str.match(_OTHER_CLASS) | described["name"].str.match(_SIMPLE_NAME)
    rows = pairs.ngroup().to_numpy()
    labels = {key: column.astype("category").array[rows] for key, column in described.items()}
    return repeats.assign(**labels)[~is_other.to_numpy()[rows]].reset_index(drop=True)


def _family_and_class(name: str, kind: str) -> tuple[str, str]:
    """Libraries name their sequences `family#class/superfamily`."""
    family, _, class_in_name = name.partition("#")
    return family, (kind or class_in_name).split("/")[0].rstrip("?")


def write_transposons(repeats: pd.DataFrame, genome: Genome, fasta: PathLike) -> None:
    transposons = transposons_of(repeats)
    if transposons.empty:
        Path(fasta).write_text("")
    else:
        numbered = genome.to_chromosomes(transposons).assign(name=transposons.index)
        extract_sequences(numbered[numbered["end"] > numbered["start"]], genome.path, fasta)


def search_library(genome: Genome, library: PathLike, shard: Shard) -> pd.DataFrame:
    """A repeat track from BLAST hits of a consensus library. It is not RepeatMasker's."""
    consensus = [(record_id(header), sequence) for header, sequence in read_fasta(library)]
    if not consensus:
        raise InputError(f"{library}: has no sequences")
    with blast.blast_database([sequence for _, sequence in consensus]) as database:
        finder = partial(_library_hits, database, np.array([name for name, _ in consensus]))
        parts = tiles(genome, TILE_SIZE, TILE_MARGIN, shard)
        return join_tracks(search_tile(genome, tile, finder) for tile in parts)


def _library_hits(database: Path, names: np.ndarray, sequences: list[str]) -> pd.DataFrame:
    """Where hits overlap, each base goes to the one with the highest score."""
    hits = blast.blast_repeats(sequences, database)
    hits = hits.sort_values(["bitscore", "qseqid", "qstart", "sseqid"], ignore_index=True)
    # One unowned base after each sequence keeps a run of bases from spanning two of them.
    origins = np.cumsum([0, *(len(sequence) + 1 for sequence in sequences)])
    owner = np.full(origins[-1], -1)
    for hit, piece, start, end in hits[["qseqid", "qstart", "qend"]].itertuples():
        owner[origins[piece] + start - 1 : origins[piece] + end] = hit
    edges = np.flatnonzero(np.diff(owner, prepend=-1))
    is_repeat = (owner[edges[:-1]] >= 0) & (np.diff(edges) >= SHORTEST_REPEAT)
    starts, ends = edges[:-1][is_repeat], edges[1:][is_repeat]
    best = hits.iloc[owner[starts]]
    pieces = best["qseqid"].to_numpy(int)
    return pd.DataFrame(
        {
            "piece": pieces,
            "start": starts - origins[pieces],
            "end": ends - origins[pieces],
            "reverse": (best["sstart"] > best["send"]).to_numpy(),
            "name": names[best["sseqid"].to_numpy(int)],
            "kind": "",
            "identity": best["pident"].to_numpy(np.float32) / 100,
        }
    )


def write_tiles(genome: Genome, shard: Shard, path: PathLike) -> None:
    """RepeatMasker's input. Each name holds the tile's start and the piece's own position."""

    def records() -> Iterator[tuple[str, str]]:
        for tile in tiles(genome, TILE_SIZE, TILE_MARGIN, shard):
            for start, sequence in tile_pieces(genome, tile):
                yield f"t{tile.start}_{start}", sequence

    write_fasta(records(), path)


def read_masked_tiles(path: PathLike) -> pd.DataFrame:
    """RepeatMasker's output for `write_tiles`, as a track."""
    with Path(path).open() as text:
        if not (first := text.readline()) or "no repetitive sequences" in first:
            return empty_track()
    parts = []
    for name, rows in read_annotations(path).groupby("chrom", observed=True):
        tile_start, origin = map(int, str(name)[1:].split("_"))
        rows = rows.drop(columns="chrom").assign(
            start=rows["start"] + origin, end=rows["end"] + origin
        )
        parts.append(owned_by(Tile(tile_start, tile_start + TILE_SIZE, TILE_MARGIN), rows))
    return join_tracks(parts)
