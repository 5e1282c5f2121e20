"""Annotating a genome once with what IpiRId looks for in the windows around each locus."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from pirnascope.compiling import compiled
from pirnascope.genome import blast, tools
from pirnascope.genome.assembly import Genome
from pirnascope.genome.tiles import Finder, Shard, Tile, join_tracks, owned_by, search_tile, tiles
from pirnascope.io.text import as_dna
from pirnascope.sequence.alphabet import BASES, UNKNOWN, to_codes

TILE_SIZE = 2_000_000
TILE_MARGIN = 20_000
# (G{3,}\w{1,7}){3,}G{3,}, with plain letters first, which `re` finds much faster.
QUADRUPLEX = re.compile(r"GGGG*\w{1,7}(?:G{3,}\w{1,7}){2,}G{3,}")
CPG_WINDOW = 100
# newcpgreport sums this many windows' C+G percentages and CpG ratios, and needs over 500 and 6.
# Our limits are a little lower, so that rounding cannot hide an island from it.
CPG_SUMMED, LEAST_PERCENT_SUM, LEAST_RATIO_SUM = 11, 499, 5.99
# The windows that decide an island reach 60 bases past its ends.
CPG_MARGIN = 70
_C, _G = BASES.index("C"), BASES.index("G")
# An inverted repeat has arms longer than 20 bases, with more than 90% identity.
SHORTEST_ARM = 21
LEAST_IDENTITY = 0.9
# So small a search space lets BLAST report every such pair. Each window applies its own E-value.
SEARCH_SPACE = 20_000**2
LONGEST_LOCUS = 200
# Short tiles start BLAST more often, and long ones find more pairs that are too far apart.
REACHES_PER_TILE = 3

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
    stretches = [
        (piece, start, text[start:end])
        for piece, text in enumerate(sequences)
        for start, end in cpg_rich_stretches(text, min_length)
        # A short first record would make the program lower its window for all the others.
        if len(text[start:end]) > max(min_length, CPG_WINDOW)
    ]
    texts = [text for _, _, text in stretches]
    records = tools.newcpgreport(texts, min_length).split("\n//")[:-1] if texts else []
    islands = [
        (piece, offset + int(start) - 1, offset + int(end), int(c_and_g), float(ratio))
        for (piece, offset, _), record in zip(stretches, records, strict=True)
        for start, end, c_and_g, ratio in _ISLAND.findall(record)
    ]
    return pd.DataFrame(islands, columns=["piece", "start", "end", "c_and_g", "observed_expected"])


def cpg_rich_stretches(sequence: str, min_length: int) -> list[tuple[int, int]]:
    """The parts of a sequence that could hold an island, with margins.

    newcpgreport counts each window afresh. Running sums spare it most of the genome.
    """
    # With the padding, window i starts at i - CPG_WINDOW, and every partial window is there.
    codes = np.pad(to_codes(sequence), CPG_WINDOW, constant_values=UNKNOWN)
    passes = _could_be_island(codes)
    runs = np.flatnonzero(np.diff(passes, prepend=False, append=False)).reshape(-1, 2)
    stretches: list[tuple[int, int]] = []
    for start, end in runs[runs[:, 1] - runs[:, 0] >= min_length - 1].tolist():
        start, end = start - CPG_WINDOW // 2 - CPG_MARGIN, end - CPG_WINDOW // 2 + CPG_MARGIN
        if stretches and start <= stretches[-1][1]:
            start, _ = stretches.pop()
        stretches.append((max(start, 0), end))
    return stretches


@compiled
def _could_be_island(codes: np.ndarray) -> np.ndarray:
    """For each window: whether it and the next ones pass newcpgreport's two limits."""
    n_windows = len(codes) - CPG_WINDOW
    percents, ratios = np.zeros(n_windows + 1, np.int64), np.zeros(n_windows + 1)
    c = g = cpg = 0  # The first window is padding.
    for start in range(n_windows):
        percents[start + 1] = percents[start] + c + g
        ratios[start + 1] = ratios[start] + cpg * CPG_WINDOW / max(c * g, 1)
        for at, change in ((start, -1), (min(start + CPG_WINDOW, len(codes) - 2), 1)):
            c += change * (codes[at] == _C)
            g += change * (codes[at] == _G)
            cpg += change * ((codes[at] == _C) & (codes[at + 1] == _G))
    is_rich = percents[CPG_SUMMED:] - percents[:-CPG_SUMMED] > LEAST_PERCENT_SUM
    return is_rich & (ratios[CPG_SUMMED:] - ratios[:-CPG_SUMMED] > LEAST_RATIO_SUM)


def scan_inverted_repeats(genome: Genome, shard: Shard, window: int) -> pd.DataFrame:
    """Every pair of arms that one locus's window could hold, from outer end to outer end."""
    reach = 2 * window + LONGEST_LOCUS
    return join_tracks(
        _inverted_repeats_of(genome, tile, window)
        for tile in tiles(genome, REACHES_PER_TILE * reach, reach, shard)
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
    hits = blast.blast_against_own_reverse(sequence, SEARCH_SPACE, LEAST_IDENTITY, SHORTEST_ARM)
    values = hits[["qstart", "qend", "sstart", "send", "length", "nident"]].to_numpy(int)
    ends, lengths, identities = values[:, :4], values[:, 4], values[:, 5]
    pairs = {
        "start": ends.min(axis=1) - 1,
        "end": ends.max(axis=1),
        "length": lengths.astype(np.int32),
        "identities": identities.astype(np.int32),
    }
    is_pair = (lengths >= SHORTEST_ARM) & (identities > LEAST_IDENTITY * lengths)
    return pd.DataFrame(pairs)[is_pair].drop_duplicates(ignore_index=True)
