"""What marks a population of reads as piRNAs: ping-pong, phasing and clusters.

`loci` are as from `find_loci`, with a `weight`: the read's count divided among its loci.
"""

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Genome

PING_PONG_OVERLAP = 10
OVERLAPS, GAPS = np.arange(1, 21), np.arange(-10, 21)
WINDOW = 1000
LONGEST_GAP = 20_000
# A cluster has at least this many distinct reads that map nowhere else, and this many per window.
FEWEST_UNIQUE, FEWEST_PER_WINDOW = 10, 2
# A window also needs this many such reads per million, so that deep libraries keep their edges.
LEAST_PER_MILLION = 20


def five_prime_ends(loci: pd.DataFrame) -> pd.Series:
    return loci["start"].where(~loci["reverse"], loci["end"] - 1)


def ping_pong_signature(loci: pd.DataFrame) -> pd.Series:
    """For each overlap of 5' ends on opposite strands, the weight of the reads that could pair."""
    plus, minus = (_piles(five_prime_ends(rows), rows["weight"]) for rows in _strands(loci))
    return pd.Series([_paired(plus, minus, overlap - 1) for overlap in OVERLAPS], OVERLAPS)


def phasing_signature(loci: pd.DataFrame) -> pd.Series:
    """For each gap from a 3' end to the next 5' end on its strand; 0 is head to tail."""
    total = np.zeros(len(GAPS))
    for rows in _strands(loci):
        ends, starts = _piles(rows["end"], rows["weight"]), _piles(rows["start"], rows["weight"])
        total += [_paired(ends, starts, gap) for gap in GAPS]
    return pd.Series(total, GAPS)


def z_score(signature: pd.Series, at: int) -> float:
    rest = signature.drop(at)
    return float((signature[at] - rest.mean()) / rest.std()) if rest.std() > 0 else np.nan


def ping_pong_partners(loci: pd.DataFrame) -> pd.Series:
    """For each `row` that has any, the row of its most abundant partner."""
    ends = loci.assign(at=five_prime_ends(loci)).sort_values(
        ["weight", "row"], ascending=[False, True]
    )
    strongest = ends.drop_duplicates(["at", "reverse"])
    wanted = ends[["row"]].assign(
        at=ends["at"] + np.where(ends["reverse"], -1, 1) * (PING_PONG_OVERLAP - 1),
        reverse=~ends["reverse"],
    )
    pairs = wanted.merge(strongest, on=["at", "reverse"], suffixes=("", "_partner"))
    best = pairs.sort_values(["weight", "row_partner"], ascending=[False, True]).drop_duplicates(
        "row"
    )
    return best.set_index("row")["row_partner"]


def find_clusters(loci: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    """A track with `name`, `reads` and `unique_reads`, numbered from the most unique reads down.

    Only reads with one locus define a cluster, or every copy of a transposon would be one.
    """
    unique = loci[~loci["row"].duplicated(keep=False)].sort_values("start")
    per_window = unique.groupby(unique["start"] // WINDOW)["row"].transform("size")
    dense = unique[per_window >= max(FEWEST_PER_WINDOW, LEAST_PER_MILLION * len(unique) / 1e6)]
    chromosomes = genome.chromosome_at(dense["start"].to_numpy())
    begins = (dense["start"].diff() > LONGEST_GAP) | (np.diff(chromosomes, prepend=-1) != 0)
    spans = dense.groupby(begins.cumsum()).agg(
        start=("start", "min"), end=("end", "max"), n=("row", "size")
    )
    clusters = spans.loc[spans["n"] >= FEWEST_UNIQUE, ["start", "end"]].reset_index(drop=True)
    for column, rows in (("reads", loci), ("unique_reads", unique)):
        inside = row_holding(clusters, rows)
        clusters[column] = np.bincount(inside + 1, rows["weight"], len(clusters) + 1)[1:]
    ranks = clusters["unique_reads"].rank(ascending=False, method="first").astype(int)
    return clusters.assign(name=[f"cluster_{rank}" for rank in ranks])


def row_holding(track: pd.DataFrame, loci: pd.DataFrame) -> np.ndarray:
    """A row of the track that covers each locus's middle, or -1. Inner rows are preferred."""
    if track.empty:
        return np.full(len(loci), -1)
    middles, ends = ((loci["start"] + loci["end"]) // 2).to_numpy(), track["end"].to_numpy()
    latest = np.searchsorted(track["start"], middles, side="right") - 1
    # After a nested row ends, the one around it still covers what follows.
    reach = np.maximum.accumulate(ends)
    outermost = np.maximum.accumulate(np.where(ends == reach, np.arange(len(ends)), 0))
    rows = np.where(ends[latest] > middles, latest, outermost[latest])
    return np.where((latest >= 0) & (ends[rows] > middles), rows, -1)


def _strands(loci: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return loci[~loci["reverse"]], loci[loci["reverse"]]


def _piles(positions: pd.Series, weights: pd.Series) -> pd.Series:
    return weights.groupby(positions).sum()


def _paired(first: pd.Series, second: pd.Series, shift: int | np.integer) -> float:
    """The lesser pile of each pair counts, so that one abundant read cannot make a peak."""
    return float(
        np.minimum(first, second.reindex(first.index + shift, fill_value=0).to_numpy()).sum()
    )
