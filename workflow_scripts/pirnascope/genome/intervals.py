"""Interval work with bedtools. Windows around loci are a hot path, and are in `queries`."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pirnascope.genome.programs import locate
from pirnascope.io.text import PathLike


def extract_sequences(intervals: pd.DataFrame, genome: PathLike, fasta: PathLike) -> None:
    """Write the sequence of each `chrom`, `start` and `end` under its `name`."""
    _bed(intervals).sequence(fi=str(genome), fo=str(fasta), nameOnly=True)


def overlap_clusters(loci: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each locus's `row`, and a number that it shares with the loci that it overlaps."""
    clusters = _read(_axis_bed(loci).cluster(d=-1))
    return clusters["name"].to_numpy(), clusters["cluster"].to_numpy()


def rows_overlapping(loci: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
    """The `row` of each of `loci` that overlaps any of `others`."""
    found = _axis_bed(loci).intersect(_axis_bed(others), u=True, sorted=True)
    return _read(found)["name"].to_numpy(int)


def _read(bed: Any) -> pd.DataFrame:
    # pybedtools' own reader stops at 2^32 bases, and a genome's axis may be longer.
    return pd.read_csv(bed.fn, sep="\t", names=["chrom", "start", "end", "name", "cluster"])


def _axis_bed(loci: pd.DataFrame) -> Any:
    return _bed(loci.sort_values("start").assign(chrom="axis", name=loci["row"]))


def _bed(intervals: pd.DataFrame) -> Any:
    # Importing pybedtools takes a third of a second, which most jobs can spare.
    import pybedtools

    pybedtools.set_bedtools_path(str(Path(locate("bedtools")).parent))
    return pybedtools.BedTool.from_dataframe(intervals[["chrom", "start", "end", "name"]])
