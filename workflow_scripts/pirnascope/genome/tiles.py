"""Cutting a genome into tiles, so that a program runs once for many loci or many scaffolds."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from pirnascope.genome.assembly import Genome
from pirnascope.genome.tracks import empty_track, sort_track
from pirnascope.sequence.alphabet import reverse_complement

# Sequences to a table with the columns `piece` (an index into them), `start` and `end`.
type Finder = Callable[[list[str]], pd.DataFrame]


class Tile(NamedTuple):
    """A tile is searched with its margins, and reports what starts in `[start, end)`."""

    start: int
    end: int
    margin: int


class Shard(NamedTuple):
    """One job's share of the tiles. How many shards there are does not change any result."""

    number: int = 0
    of: int = 1


def tiles(genome: Genome, size: int, margin: int, shard: Shard) -> Iterator[Tile]:
    for start in range(shard.number * size, genome.ends[-1], shard.of * size):
        yield Tile(start, start + size, margin)


def tile_pieces(genome: Genome, tile: Tile) -> list[tuple[int, str]]:
    return list(genome.pieces(tile.start - tile.margin, tile.end + tile.margin))


def owned_by(tile: Tile, found: pd.DataFrame) -> pd.DataFrame:
    return found[found["start"].between(tile.start, tile.end, inclusive="left")]


def search_tile(genome: Genome, tile: Tile, finder: Finder, reverse: bool = False) -> pd.DataFrame:
    """What `finder` sees on one strand of a tile, as a track."""
    pieces = tile_pieces(genome, tile)
    if not pieces:
        return empty_track()
    found = finder([reverse_complement(text) if reverse else text for _, text in pieces])
    origins = pd.DataFrame([(start, start + len(text)) for start, text in pieces]).to_numpy()
    left, right = origins[found.pop("piece").to_numpy(int)].T
    start, end = found["start"].to_numpy(int), found["end"].to_numpy(int)
    start, end = (right - end, right - start) if reverse else (left + start, left + end)
    return owned_by(tile, found.assign(start=start, end=end))


def join_tracks(parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    filled = [part for part in parts if len(part)]
    return sort_track(pd.concat(filled)) if filled else empty_track()
