"""piRNA clusters: stretches that are dense in reads, and that unique reads tie to their place.

Reads are first summed in short bins, so that any number of libraries can be pooled. No bin counts
for more than half of what a window needs, so one tall pile of reads makes no cluster.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import SPACER, Chromosomes
from pirnascope.genome.queries import sum_rows

# No longer than the space between chromosomes, so that a bin never spans two.
BIN = SPACER
WINDOW, LONGEST_GAP = 1000, 10_000
# A window needs this many times its even share of all reads, but at least two reads, and at most
# a fixed share of them, as a small reference may be mostly cluster.
ENRICHMENT, FEWEST_READS, MOST_SHARE = 4, 2, 1e-4
# Beside a cluster, a density below this share of its own is no part of it.
FAINT_SHARE = 0.05
# A cluster needs reads in this many bins, and unique reads that would fill this many.
FEWEST_BINS, FEWEST_ANCHORS = 10, 3
# It is on one strand if this share of its unique reads is. To be cut in two, each side needs
# unique reads that would fill this many bins.
ONE_STRAND, FEWEST_PER_SIDE = 0.8, 10
_TOTALS = {"start": "min", "end": "max", "reads": "sum", "plus": "sum", "minus": "sum"}


def bin_reads(loci: pd.DataFrame) -> pd.DataFrame:
    """By bin: the span, all weighted `reads`, and the unique reads on `plus` and on `minus`."""
    if "mismatches" in loci:
        # A read with a mismatch often comes from a copy that the assembly lacks.
        loci = loci[loci["mismatches"] == 0]
    unique = loci["weight"].where(loci["unique"], 0)
    table = loci[["start", "end"]].assign(
        reads=loci["weight"],
        plus=unique.where(~loci["reverse"], 0),
        minus=unique.where(loci["reverse"], 0),
    )
    return table.groupby(table["start"].to_numpy() // BIN).agg(_TOTALS)


def pool_bins(libraries: Iterable[pd.DataFrame]) -> pd.DataFrame:
    pooled = None
    for bins in libraries:
        pooled = pd.concat([pooled, bins]).groupby(level=0).agg(_TOTALS)
    assert pooled is not None
    return pooled


def find_clusters(bins: pd.DataFrame, chromosomes: Chromosomes) -> pd.DataFrame:
    """A track with `strand` (+, - or both) and `kind` (one strand, both strands or divergent)."""
    even_share = WINDOW / chromosomes.lengths.sum()
    needed = max(FEWEST_READS, bins["reads"].sum() * min(ENRICHMENT * even_share, MOST_SHARE))
    bins = _with_votes(bins, full=needed / 2)
    bins["chromosome"] = chromosomes.chromosome_at(bins["start"].to_numpy())
    by_window = bins[["filled", "reads"]].groupby([bins["chromosome"], bins["start"] // WINDOW])
    totals = by_window.transform("sum")
    bins["window_reads"] = totals["reads"].where(totals["filled"] >= 2)
    rows = []
    for run in (core for each in _runs(bins) for core in _cores(each)):
        parts = _split_by_strand(run)
        strands = [strand_of(part["plus"].sum(), part["minus"].sum()) for part in parts]
        kinds = ["both strands" if strand == "both" else "one strand" for strand in strands]
        for left, neighbours in enumerate(pairwise(strands)):
            if neighbours == ("-", "+"):
                kinds[left] = kinds[left + 1] = "divergent"
        for part, strand, kind in zip(parts, strands, kinds, strict=True):
            rows.append((part["start"].min(), part["end"].max(), strand, kind))
    clusters = pd.DataFrame(rows, columns=["start", "end", "strand", "kind"])
    return clusters.astype({"start": int, "end": int})


def strand_of(plus: float, minus: float) -> str:
    if max(plus, minus) < ONE_STRAND * (plus + minus) or plus == minus:
        return "both"
    return "+" if plus > minus else "-"


def _runs(bins: pd.DataFrame) -> list[pd.DataFrame]:
    """Dense windows that lie close together, with the sparse bins between them, if anchored."""
    at = np.flatnonzero(bins["window_reads"].notna())
    if not len(at):
        return []
    starts, ends, chromosome = (bins[key].to_numpy() for key in ("start", "end", "chromosome"))
    is_break = (starts[at[1:]] - ends[at[:-1]] > LONGEST_GAP) | (np.diff(chromosome[at]) != 0)
    firsts, stops = at[np.append(True, is_break)], at[np.append(is_break, True)] + 1
    is_kept = sum_rows(bins["anchor"], firsts, stops) >= FEWEST_ANCHORS
    is_kept &= stops - firsts >= FEWEST_BINS
    return [bins.iloc[a:b] for a, b in zip(firsts[is_kept], stops[is_kept], strict=True)]


def _cores(run: pd.DataFrame) -> list[pd.DataFrame]:
    """A strong cluster sheds ends that are faint beside it. They may still be clusters themselves.

    The core is the stretch whose reads exceed a faint density by the most.
    """
    faint = FAINT_SHARE * run["window_reads"].quantile(0.75) / WINDOW
    reads, ends = run["reads"].to_numpy(float), run["end"].to_numpy()
    before = reads.cumsum() - reads - faint * run["start"].to_numpy()
    through = reads.cumsum() - faint * ends
    last = np.argmax(through - np.minimum.accumulate(before))
    first = np.argmin(before[: last + 1])
    left, right = _runs(run.iloc[:first]), _runs(run.iloc[last + 1 :])
    core = _runs(run.iloc[first : last + 1])
    return [
        *(each for flank in left for each in _cores(flank)),
        *core,
        *(each for flank in right for each in _cores(flank)),
    ]


def _with_votes(bins: pd.DataFrame, full: float) -> pd.DataFrame:
    """Each bin has up to one vote for density, and one that its unique reads share by strand."""
    unique = bins["plus"] + bins["minus"]
    return bins.assign(
        filled=np.minimum(bins["reads"] / full, 1),
        anchor=np.minimum(unique / full, 1),
        plus=bins["plus"] / np.maximum(unique, full),
        minus=bins["minus"] / np.maximum(unique, full),
    )


def _split_by_strand(run: pd.DataFrame) -> list[pd.DataFrame]:
    """Cut where one strand hands over to the other, as at a promoter that works both ways."""
    votes = run[["plus", "minus"]].to_numpy()
    left = np.cumsum(votes, axis=0)[:-1]
    right = votes.sum(axis=0) - left
    if not len(left):
        return [run]
    # The best cut leaves the most votes with the majority of their own side.
    cut = np.argmax(left.max(axis=1) + right.max(axis=1))
    is_backed = min(left[cut].sum(), right[cut].sum()) >= FEWEST_PER_SIDE
    if not is_backed or {strand_of(*left[cut]), strand_of(*right[cut])} != {"+", "-"}:
        return [run]
    first, second = run.iloc[: cut + 1], run.iloc[cut + 1 :]
    # A read may reach over the cut, and clusters must not overlap.
    first = first.assign(end=first["end"].clip(upper=second["start"].min()))
    return _split_by_strand(first) + _split_by_strand(second)
