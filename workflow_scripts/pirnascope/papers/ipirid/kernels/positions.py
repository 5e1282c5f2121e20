"""IpiRId's class "specific positions": distances to centromeres, histone marks or any track."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pirnascope.genome.queries import Ranges, bases_covered, distance_to_nearest, ranges_of
from pirnascope.papers.ipirid.kernels.context import FAR, KernelFeature, MappedSequences


class SpecificPositions(KernelFeature):
    """For each of the tracks that the species has, the least distance from any locus."""

    def __init__(self, tracks: Sequence[str]) -> None:
        self.tracks = tracks

    def transform(self, X: MappedSequences) -> np.ndarray:
        loci = ranges_of(X.loci)
        chromosomes = Ranges(*X.reference.genome.bounds_at(loci.start))
        columns = [X.no_columns()]
        for track in map(X.reference.track, self.tracks):
            if len(track):
                distances = np.minimum(distance_to_nearest(track, loci, chromosomes), FAR)
                columns.append(X.best_locus(distances[:, None], -distances, unmapped=FAR))
        return np.hstack(columns)


def lies_in(track: pd.DataFrame, X: MappedSequences) -> np.ndarray:
    """Whether any locus overlaps a row of the track: a plain rule that the kernels must beat."""
    if track.empty:
        return X.no_columns()
    covered = bases_covered(track, ranges_of(X.loci))
    return X.best_locus(covered[:, None] > 0, covered, unmapped=0)
