"""A species' genome with its index and tracks, in the folder where the workflow built them."""

from functools import cached_property
from pathlib import Path

import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Genome
from pirnascope.genome.repeats import transposons_of
from pirnascope.genome.tracks import empty_track
from pirnascope.io.fasta import read_fasta
from pirnascope.io.frames import load_frame
from pirnascope.io.text import PathLike


class Reference:
    """With `tracks`, only those are visible, so that files left from earlier runs are not."""

    def __init__(self, folder: PathLike, tracks: list[str] | None = None) -> None:
        self.folder, self._visible = Path(folder), tracks
        if not (self.folder / "genome.fa.fai").is_file():
            raise InputError(f"{folder}: is not a reference that the workflow built")
        self.genome = Genome(self.folder / "genome.fa")
        self.index = self.folder / "bowtie"

    def track(self, name: str) -> pd.DataFrame:
        """Empty if the species lacks it."""
        path = self.folder / "tracks" / f"{name}.npz"
        is_visible = self._visible is None or name in self._visible
        return load_frame(path) if is_visible and path.is_file() else empty_track()

    def scan(self, kernel: str) -> pd.DataFrame:
        path = self.folder / "scans" / f"{kernel}.npz"
        if not path.is_file():
            raise InputError(f"{self.folder}: has not been scanned for the kernel {kernel}")
        return load_frame(path)

    @cached_property
    def transposons(self) -> pd.DataFrame:
        return transposons_of(self.track("repeats"))

    @cached_property
    def targets(self) -> list[str]:
        path = self.folder / "targets.fa"
        is_visible = self._visible is None or "repeats" in self._visible
        return [text for _, text in read_fasta(path)] if is_visible and path.is_file() else []
