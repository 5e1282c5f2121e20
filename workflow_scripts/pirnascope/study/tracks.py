"""Coverage by strand: as bigWig files, and as means over short stretches for pictures."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pybigtools

from pirnascope.genome.assembly import Chromosomes
from pirnascope.genome.queries import Ranges, sum_by_position

# Adding and taking away fractions leaves dust where the coverage is zero.
_DUST = 1e-6
_STEPS_PER_CHUNK = 200_000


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
    sizes = dict(zip(chromosomes.names, chromosomes.lengths.tolist(), strict=True))
    pybigtools.open(str(path), "w").write(sizes, _steps(coverage, factor, chromosomes))


def _steps(
    coverage: Coverage, factor: float, chromosomes: Chromosomes
) -> Iterator[tuple[str, int, int, float]]:
    covered = np.flatnonzero(coverage.depth[:-1])
    if not len(covered):
        # The format needs at least one value.
        yield chromosomes.names[0], 0, 1, 0.0
    for first in range(0, len(covered), _STEPS_PER_CHUNK):
        chunk = covered[first : first + _STEPS_PER_CHUNK]
        steps = pd.DataFrame({"start": coverage.edges[chunk], "end": coverage.edges[chunk + 1]})
        steps = chromosomes.to_chromosomes(steps).assign(value=coverage.depth[chunk] / factor)
        yield from zip(
            *(steps[key].tolist() for key in ("chrom", "start", "end", "value")), strict=True
        )
