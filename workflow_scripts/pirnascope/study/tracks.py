"""Coverage by strand: as bigWig files, and as means over short stretches for pictures."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyBigWig

from pirnascope.genome.assembly import Chromosomes
from pirnascope.genome.queries import Ranges, sum_by_position

# Adding and taking away fractions leaves dust where the coverage is zero.
_DUST = 1e-6
# A bigWig's index of chromosomes is a plain list up to here, and beyond it a tree of sorted names.
_MOST_UNSORTED_NAMES = 32_767


class Coverage:
    """A step function: `depth[i]` holds from `edges[i]` up to the next edge."""

    def __init__(self, loci: pd.DataFrame) -> None:
        weights = loci["weight"].to_numpy()
        positions = np.concatenate([[0], loci["start"], loci["end"]])
        changes = np.concatenate([np.zeros(1, weights.dtype), weights, -weights])
        self.edges, changes = sum_by_position(positions, changes)
        self.depth = changes.cumsum()
        self.depth[self.depth < _DUST] = 0

    def means(self, ranges: Ranges) -> np.ndarray:
        areas = np.append(0, np.cumsum(self.depth[:-1] * np.diff(self.edges)))
        before, through = (np.interp(edge, self.edges, areas) for edge in ranges)
        return (through - before) / np.maximum(ranges.end - ranges.start, 1)


def by_strand(loci: pd.DataFrame) -> tuple[Coverage, Coverage]:
    columns = ["start", "end", "weight"]
    return Coverage(loci.loc[~loci["reverse"], columns]), Coverage(
        loci.loc[loci["reverse"], columns]
    )


def write_bigwig(coverage: Coverage, factor: float, chromosomes: Chromosomes, path: Path) -> None:
    """The coverage over `factor`."""
    covered = np.flatnonzero(coverage.depth[:-1])
    steps = pd.DataFrame({"start": coverage.edges[covered], "end": coverage.edges[covered + 1]})
    steps = chromosomes.to_chromosomes(steps).assign(value=coverage.depth[covered] / factor)
    if steps.empty:
        # The format needs at least one value.
        steps = pd.DataFrame([{"chrom": chromosomes.names[0], "start": 0, "end": 1, "value": 0.0}])
    rows_of = steps.groupby("chrom", observed=True).indices
    names = sorted(rows_of)
    if len(names) <= _MOST_UNSORTED_NAMES:
        # pyBigWig walks this list anew for every step, which is slow with many scaffolds.
        names.sort(key=lambda name: -len(rows_of[name]))
    sizes = chromosomes.lengths_by_name()
    columns = [steps[key].to_numpy() for key in ("start", "end", "value")]
    with pyBigWig.open(str(path), "w") as track:
        track.addHeader([(name, sizes[name]) for name in names])
        for name in names:
            starts, ends, values = (column[rows_of[name]].tolist() for column in columns)
            track.addEntries([name] * len(starts), starts, ends=ends, values=values)
