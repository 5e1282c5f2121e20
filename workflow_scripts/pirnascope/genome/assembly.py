"""A genome, with all its chromosomes on one coordinate axis.

Laying them end to end makes any query on any number of scaffolds one `searchsorted`.
Positions on the axis are 0-based and half-open, and N fills the space between chromosomes.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from pyfaidx import Faidx

from pirnascope.io.text import PathLike
from pirnascope.sequence.alphabet import reverse_complement

SPACER = 100


class Chromosomes:
    """The axis alone, as a BAM's header gives it."""

    def __init__(self, names: Sequence[str], lengths: Sequence[int]) -> None:
        self.names, self.lengths = pd.Index(names, dtype=object), np.array(lengths)
        self.ends = np.cumsum(self.lengths + SPACER) - SPACER
        self.starts = self.ends - self.lengths

    def lengths_by_name(self) -> dict[str, int]:
        return dict(zip(self.names, self.lengths.tolist(), strict=True))

    def chromosome_at(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.starts, positions, side="right") - 1

    def bounds_at(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each position's chromosome starts and ends."""
        chromosomes = self.chromosome_at(positions)
        return self.starts[chromosomes], self.ends[chromosomes]

    def find_chromosomes(self, names: pd.Series) -> np.ndarray:
        """Each name's index, or -1. `2L` finds `chr2L`, and the reverse, if that is unambiguous."""
        codes, distinct = pd.factorize(names)
        found = self.names.get_indexer(list(distinct))
        if (found < 0).any():
            loose = self.names.map(_loose_name)
            by_loose = pd.Series(range(len(loose)), loose)[~loose.duplicated(keep=False)]
            mended = by_loose.reindex(list(map(_loose_name, distinct)), fill_value=-1)
            found = np.where(found < 0, mended, found)
        return found[codes]

    def to_chromosomes(self, intervals: pd.DataFrame) -> pd.DataFrame:
        """From the axis to `chrom`, `start` and `end`."""
        chromosomes = self.chromosome_at(intervals["start"].to_numpy())
        return intervals.assign(
            chrom=self.names[chromosomes],
            start=intervals["start"] - self.starts[chromosomes],
            end=intervals["end"] - self.starts[chromosomes],
        )


class Genome(Chromosomes):
    """The axis with its bases, from an indexed FASTA."""

    def __init__(self, fasta: PathLike) -> None:
        self.path, self._reader = Path(fasta), Faidx(str(fasta), rebuild=False)
        index = self._reader.index
        super().__init__(list(index), [record.rlen for record in index.values()])

    def pieces(self, start: int, end: int) -> Iterator[tuple[int, str]]:
        """The position and sequence of each chromosome's part of a range."""
        first, last = np.searchsorted(self.ends, start, "right"), np.searchsorted(self.starts, end)
        for index in range(first, last):
            origin = int(self.starts[index])
            low, high = max(start, origin), min(end, int(self.ends[index]))
            yield low, self._reader.fetch(self.names[index], low - origin + 1, high - origin).seq

    def fetch(self, start: int, end: int, reverse: bool = False) -> str:
        """The range's sequence, which may run over several chromosomes."""
        sequence = ("N" * SPACER).join(piece for _, piece in self.pieces(start, end))
        return reverse_complement(sequence) if reverse else sequence


def _loose_name(name: str) -> str:
    name = re.sub("^chr(om(osome)?)?_?", "", name.lower())
    return "m" if name in ("mt", "mito", "mtdna", "mitochondrion_genome") else name
