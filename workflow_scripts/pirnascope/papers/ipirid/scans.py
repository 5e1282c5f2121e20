"""Annotating a genome once with what IpiRId looks for in the windows around each locus."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from pirnascope.genome import blast, tools
from pirnascope.genome.assembly import Genome
from pirnascope.genome.tiles import Finder, Shard, Tile, join_tracks, owned_by, search_tile, tiles
from pirnascope.io.text import as_dna

TILE_SIZE = 2_000_000
TILE_MARGIN = 20_000
QUADRUPLEX = re.compile(r"(G{3,}\w{1,7}){3,}G{3,}")
CPG_WINDOW = 100
# An inverted repeat has arms longer than 20 bases, with more than 90% identity.
SHORTEST_ARM = 21
LEAST_IDENTITY = 0.9
# So small a search space lets BLAST report every such pair. Each window applies its own E-value.
SEARCH_SPACE = 20_000**2
LONGEST_LOCUS = 200

_IUPAC_CODES, _IUPAC_COMPLEMENTS = "ACGTRYKMSWBDHVN", "TGCAYRMKSWVHDBN"
_IUPAC_BASES = "A C G T AG CT GT AC CG AT CGT AGT ACT ACG ACGT"
_ISLAND = re.compile(
    r"CpG island +(\d+)\.\.(\d+)\s.*?/Sum C\+G=(\d+).*?/ObsExp=([^\s]+)", re.DOTALL
)


def motif_pattern(motif: str) -> str:
    """IUPAC letters as a regular expression."""
    return "".join(
        f"[{_IUPAC_BASES.split()[_IUPAC_CODES.index(letter)]}]" for letter in as_dna(motif)
    )


def either_orientation(motifs: Sequence[str]) -> re.Pattern[str]:
    """Longest first, so that a site is not reported as its own core."""
    complement = str.maketrans(_IUPAC_CODES, _IUPAC_COMPLEMENTS)
    both = {form for m in map(as_dna, motifs) for form in (m, m.translate(complement)[::-1])}
    return re.compile("|".join(map(motif_pattern, sorted(both, key=lambda m: (-len(m), m)))))


def scan_motifs(genome: Genome, shard: Shard, motifs: Sequence[str]) -> pd.DataFrame:
    return _scan(genome, shard, partial(find_matches, either_orientation(motifs)), [False])


def scan_quadruplexes(genome: Genome, shard: Shard) -> pd.DataFrame:
    return _scan(genome, shard, partial(find_matches, QUADRUPLEX), [False, True])


def scan_cpg_islands(genome: Genome, shard: Shard, min_length: int) -> pd.DataFrame:
    """newcpgreport's islands shift by a few bases with the strand, so each gets its own."""
    return _scan(genome, shard, partial(find_cpg_islands, min_length), [False, True])


def _scan(genome: Genome, shard: Shard, finder: Finder, strands: list[bool]) -> pd.DataFrame:
    return join_tracks(
        search_tile(genome, tile, finder, reverse).assign(reverse=reverse)
        for tile in tiles(genome, TILE_SIZE, TILE_MARGIN, shard)
        for reverse in strands
    )


def find_matches(pattern: re.Pattern[str], sequences: list[str]) -> pd.DataFrame:
    spans = [
        (piece, *m.span()) for piece, text in enumerate(sequences) for m in pattern.finditer(text)
    ]
    return pd.DataFrame(spans, columns=["piece", "start", "end"])


def find_cpg_islands(min_length: int, sequences: list[str]) -> pd.DataFrame:
    # A short first record would make the program lower its window for all the others.
    pieces = [n for n, text in enumerate(sequences) if len(text) > max(min_length, CPG_WINDOW)]
    report = tools.newcpgreport([sequences[n] for n in pieces], min_length) if pieces else ""
    islands = [
        (piece, int(start) - 1, int(end), int(c_and_g), float(ratio))
        for piece, record in zip(pieces, report.split("\n//")[:-1], strict=True)
        for start, end, c_and_g, ratio in _ISLAND.findall(record)
    ]
    return pd.DataFrame(islands, columns=["piece", "start", "end", "c_and_g", "observed_expected"])


def scan_inverted_repeats(genome: Genome, shard: Shard, window: int) -> pd.DataFrame:
    """Every pair of arms that one locus's window could hold, from outer end to outer end."""
    reach = 2 * window + LONGEST_LOCUS
    return join_tracks(
        _inverted_repeats_of(genome, tile, window)
        for tile in tiles(genome, 2 * reach, reach, shard)
    )


def _inverted_repeats_of(genome: Genome, tile: Tile, window: int) -> pd.DataFrame:
    # The left margin only has to show where an arm that reaches into the tile began.
    pieces = list(genome.pieces(tile.start - window // 4, tile.end + tile.margin))
    origin = pieces[0][0]
    found = find_inverted_repeats(genome.fetch(origin, pieces[-1][0] + len(pieces[-1][1])))
    found[["start", "end"]] += origin
    _, chromosome_ends = genome.bounds_at(found["start"].to_numpy())
    inner_span = found["end"] - found["start"] - 2 * found["length"]
    return owned_by(tile, found[(found["end"] <= chromosome_ends) & (inner_span <= tile.margin)])


def find_inverted_repeats(sequence: str) -> pd.DataFrame:
    """Each pair once, although BLAST reports it from both arms."""
    hits = blast.blast_against_own_reverse(sequence, SEARCH_SPACE).astype(int)
    hits = hits[
        (hits["length"] >= SHORTEST_ARM) & (hits["nident"] > LEAST_IDENTITY * hits["length"])
    ]
    ends = hits[["qstart", "qend", "sstart", "send"]]
    pairs = {
        "start": ends.min(axis=1) - 1,
        "end": ends.max(axis=1),
        "length": hits["length"].astype(np.int32),
        "identities": hits["nident"].astype(np.int32),
    }
    return pd.DataFrame(pairs).drop_duplicates(ignore_index=True)
