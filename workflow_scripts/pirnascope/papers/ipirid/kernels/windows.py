"""IpiRId's classes of "motifs around": what lies in a window beside a sequence's locus.

A window with nothing in it, and a sequence with no locus, give the window's size for a
distance and 0 for everything else.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pirnascope.compiling import compiled
from pirnascope.genome import queries
from pirnascope.papers.ipirid.kernels.context import KernelFeature, LogScaler, MappedSequences
from pirnascope.papers.ipirid.scans import SHORTEST_ARM

# BLAST's default E-value limit, and its Karlin-Altschul constants for +1/-3 without gaps.
MOST_EXPECTED, KARLIN_K, KARLIN_LAMBDA = 10, 0.711, 1.374


class Promoter(KernelFeature):
    """The first motif upstream: its length L, distance D, and 4^L / D, which picks the locus."""

    def __init__(self, scan: str, motifs: Sequence[str], window: int) -> None:
        self.scan = scan
        self.motifs = motifs
        self.window = window

    def transform(self, X: MappedSequences) -> np.ndarray:
        sites = X.reference.scan(self.scan)
        windows = queries.windows_upstream(X.loci, X.reference.genome, self.window)
        nearest, distance = _nearest_upstream(sites, X.loci, windows, self.window)
        length = np.append(sites["end"] - sites["start"], 0)[nearest]
        rarity = np.where(length > 0, 4.0**length / np.maximum(distance, 1), 0)
        return X.best_locus(
            np.column_stack([length, distance, rarity]), rarity, [0, self.window, 0]
        )


class CpGIslands(KernelFeature):
    """Upstream islands: the distance to the nearest, which picks the locus, their number, and
    their mean observed/expected ratio, length and C+G count."""

    def __init__(self, scan: str, min_length: int, window: int) -> None:
        self.scan = scan
        self.min_length = min_length
        self.window = window

    def transform(self, X: MappedSequences) -> np.ndarray:
        windows = queries.windows_upstream(X.loci, X.reference.genome, self.window)
        values = np.tile(empty := [float(self.window), 0, 0, 0, 0], (len(X.loci), 1))
        for on_strand, islands in _by_strand(X.reference.scan(self.scan), X.loci):
            first, last = queries.rows_within(islands, windows)
            _, distance = _nearest_upstream(islands, X.loci, windows, self.window)
            summed = (
                islands["observed_expected"],
                islands["end"] - islands["start"],
                islands["c_and_g"],
            )
            means = [queries.sum_rows(s, first, last) / np.maximum(last - first, 1) for s in summed]
            values[on_strand] = np.column_stack([distance, last - first, *means])[on_strand]
        return X.best_locus(values, -values[:, 0], empty)


class Quadruplexes(KernelFeature):
    """The distance to the nearest G-quadruplex on the locus's strand, which picks the locus, and
    on the other strand; their number on each; and their summed length."""

    def __init__(self, scan: str, window: int) -> None:
        self.scan = scan
        self.window = window

    def transform(self, X: MappedSequences) -> np.ndarray:
        windows = queries.windows_around(X.loci, X.reference.genome, self.window)
        values = np.tile(empty := [float(self.window)] * 2 + [0, 0, 0], (len(X.loci), 1))
        loci = np.arange(len(X.loci))
        for on_strand, sites in _by_strand(X.reference.scan(self.scan), X.loci):
            first, last = queries.rows_within(sites, windows)
            distance = queries.distance_to_nearest(sites, queries.ranges_of(X.loci), windows)
            side = np.where(on_strand, 0, 1)
            values[loci, side] = np.where(
                last > first, np.minimum(distance, self.window), self.window
            )
            values[loci, 2 + side] = last - first
            values[:, 4] += queries.sum_rows(sites["end"] - sites["start"], first, last)
        return X.best_locus(values, -values[:, 0], empty)


class Transposons(KernelFeature):
    """Each class's summed identity, if the track gives identities, then each one's summed length.

    The first of those, weighted by class, picks the locus.
    """

    def __init__(self, weights: Mapping[str, float], window: int) -> None:
        self.weights = weights
        self.window = window

    def transform(self, X: MappedSequences) -> np.ndarray:
        track = X.reference.transposons
        if track.empty or not track["kind"].isin(list(self.weights)).any():
            return X.no_columns()
        windows = queries.windows_around(X.loci, X.reference.genome, self.window)
        classes = [track[track["kind"] == name] for name in self.weights]
        columns = [queries.bases_covered(rows, windows) for rows in classes]
        if track["identity"].notna().all():
            identities = [rows["identity"].to_numpy(float).clip(0) for rows in classes]
            sums = (
                queries.sum_overlapping(rows, identity, windows)
                for rows, identity in zip(classes, identities, strict=True)
            )
            columns = [total.clip(0).round(4) for total in sums] + columns
        values = np.column_stack(columns)
        return X.best_locus(values, values[:, : len(classes)] @ list(self.weights.values()), 0)

    def learner(self, seed: int) -> Any:
        return LogScaler(list(self.weights.values()))


class InvertedRepeats(KernelFeature):
    """The arms' mean length, and their summed identities, which pick the locus."""

    def __init__(self, scan: str, window: int) -> None:
        self.scan = scan
        self.window = window

    def transform(self, X: MappedSequences) -> np.ndarray:
        pairs = X.reference.scan(self.scan)
        values = np.zeros((len(X.loci), 2))
        if len(pairs):
            windows = queries.windows_around(X.loci, X.reference.genome, self.window)
            # Pairs are sorted by start; none before this one has an arm that reaches the window.
            reach = np.maximum.accumulate((pairs["start"] + pairs["length"]).to_numpy())
            columns = (pairs[key].to_numpy() for key in ("start", "end", "length", "identities"))
            _sum_pairs(*columns, np.searchsorted(reach, windows.start), *windows, values)
        return X.best_locus(values, values[:, 1], 0)


def _by_strand(track: pd.DataFrame, loci: pd.DataFrame) -> list[tuple[np.ndarray, pd.DataFrame]]:
    """For each strand that has rows: which loci are on it, and its rows."""
    strands = track.groupby("reverse") if len(track) else []
    return [(loci["reverse"].to_numpy() == reverse, rows) for reverse, rows in strands]


def _nearest_upstream(
    track: pd.DataFrame, loci: pd.DataFrame, windows: queries.Ranges, size: int
) -> tuple[np.ndarray, np.ndarray]:
    """The nearest row in each upstream window and its distance, or else -1 and `size`."""
    first, last = queries.rows_within(track, windows)
    reverse = loci["reverse"].to_numpy()
    nearest = np.where(last > first, np.where(reverse, first, last - 1), -1)
    start, end = (np.append(edges, 0)[nearest] for edges in queries.ranges_of(track))
    distance = np.where(reverse, start - windows.start, windows.end - end)
    return nearest, np.where(nearest < 0, size, distance)


@compiled
def _sum_pairs(
    starts: np.ndarray,
    ends: np.ndarray,
    lengths: np.ndarray,
    identities: np.ndarray,
    first_pairs: np.ndarray,
    window_starts: np.ndarray,
    window_ends: np.ndarray,
    values: np.ndarray,
) -> None:
    for locus in range(len(values)):
        n_pairs = total_length = 0
        # A window at a chromosome's end is shorter, so weaker pairs are significant in it.
        search_space = float(window_ends[locus] - window_starts[locus]) ** 2
        least_score = np.log(KARLIN_K * search_space / MOST_EXPECTED) / KARLIN_LAMBDA
        for pair in range(first_pairs[locus], len(starts)):
            if starts[pair] >= window_ends[locus]:
                break
            # A window's edge that cuts one arm shortens the alignment, and so both arms.
            cut = max(window_starts[locus] - starts[pair], ends[pair] - window_ends[locus], 0)
            is_palindrome = ends[pair] - starts[pair] == lengths[pair]
            length = lengths[pair] - (2 * cut if is_palindrome else cut)
            score = identities[pair] - 3 * (lengths[pair] - identities[pair])
            if length >= SHORTEST_ARM and score >= least_score:
                n_pairs += 1
                total_length += length
                values[locus, 1] += identities[pair] * length / lengths[pair]
        values[locus, 0] = total_length / max(n_pairs, 1)
