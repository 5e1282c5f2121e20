"""Vectorised queries of many ranges against a track. Ranges are on the genome's axis."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Genome


class Ranges(NamedTuple):
    start: np.ndarray
    end: np.ndarray


def ranges_of(table: pd.DataFrame) -> Ranges:
    return Ranges(table["start"].to_numpy(), table["end"].to_numpy())


def windows_around(loci: pd.DataFrame, genome: Genome, size: int) -> Ranges:
    start, end = ranges_of(loci)
    first, last = genome.bounds_at(start)
    return Ranges(np.maximum(start - size, first), np.minimum(end + size, last))


def windows_upstream(loci: pd.DataFrame, genome: Genome, size: int) -> Ranges:
    around, locus = windows_around(loci, genome, size), ranges_of(loci)
    reverse = loci["reverse"].to_numpy()
    return Ranges(
        np.where(reverse, locus.end, around.start), np.where(reverse, around.end, locus.start)
    )


def rows_within(track: pd.DataFrame, windows: Ranges) -> tuple[np.ndarray, np.ndarray]:
    """Rows `first` up to `last` lie wholly in each window. The track's rows must not overlap."""
    first = np.searchsorted(track["start"], windows.start)
    return first, np.maximum(np.searchsorted(track["end"], windows.end, side="right"), first)


def sum_rows(values: pd.Series, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    totals = _running_sum(values.to_numpy(float))
    return totals[last] - totals[first]


def sum_by_position(positions: np.ndarray, *values: np.ndarray) -> list[np.ndarray]:
    """The distinct positions in order, then each array's sums there. Quick if nearly sorted."""
    order = np.argsort(positions, kind="stable")
    positions = positions[order]
    firsts = np.flatnonzero(np.diff(positions, prepend=-1))
    sums = (np.add.reduceat(each[order], firsts, dtype=float) for each in values)
    return [positions[firsts], *sums]


def sum_within(positions: np.ndarray, values: np.ndarray, windows: Ranges) -> np.ndarray:
    """The sum of the values at the sorted positions in each window. Windows may overlap."""
    totals = _running_sum(values.astype(float))
    first, last = (np.searchsorted(positions, edge) for edge in windows)
    return totals[last] - totals[first]


def distance_to_nearest(track: pd.DataFrame, loci: Ranges, limits: Ranges) -> np.ndarray:
    """Bases between each locus and the nearest row that reaches into its limits, or infinity."""
    starts, ends = ranges_of(track)
    following = np.searchsorted(starts, loci.end)
    before = np.append(-np.inf, np.maximum.accumulate(ends))[following]
    after = np.append(starts, np.inf)[following]
    return np.minimum(
        np.where(before > limits.start, np.maximum(loci.start - before, 0), np.inf),
        np.where(after < limits.end, after - loci.end, np.inf),
    )


def sum_overlapping(track: pd.DataFrame, values: np.ndarray, windows: Ranges) -> np.ndarray:
    """The sum of `values` over the rows that overlap each window."""
    starts, ends = ranges_of(track)
    by_end = np.argsort(ends)
    begun = _running_sum(values)[np.searchsorted(starts, windows.end)]
    return (
        begun - _running_sum(values[by_end])[np.searchsorted(ends[by_end], windows.start, "right")]
    )


def bases_covered(track: pd.DataFrame, windows: Ranges) -> np.ndarray:
    """The summed length of each row's part in each window."""

    def reach(edges: np.ndarray, positions: np.ndarray) -> np.ndarray:
        passed = np.searchsorted(edges, positions)
        return passed * positions - _running_sum(edges)[passed]

    starts, ends = track["start"].to_numpy(), np.sort(track["end"])
    up_to_start, up_to_end = (reach(starts, edge) - reach(ends, edge) for edge in windows)
    return up_to_end - up_to_start


def _running_sum(values: np.ndarray) -> np.ndarray:
    return np.append(0, np.cumsum(values))
