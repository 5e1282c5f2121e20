"""What is settled for all samples at once: the scaling, the study's piRNAs and its clusters."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Chromosomes
from pirnascope.io.frames import load_frame, save_frame
from pirnascope.io.tables import read_record, write_record
from pirnascope.io.text import PathLike
from pirnascope.study.pirna_counts import Counted
from pirnascope.study.sample import load_chromosomes, save_chromosomes
from pirnascope.study.scaling import Scaling


class SavedPool:
    """Names are kept in JSON, where no quoting or missing-value rule can change them."""

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder)

    def save(self, scaling: Scaling, counted: Counted, clusters: pd.DataFrame) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for number, is_pirna in enumerate(counted.is_pirna.values()):
            np.save(self.folder / f"is_pirna_{number}.npy", is_pirna)
        record = {
            "samples": list(counted.is_pirna),
            "scaling": scaling._asdict(),
            "n_sequences": counted.n_sequences,
            "commonest": counted.commonest.to_dict("split"),
            "clusters": clusters.to_dict("split"),
        }
        write_record(record, self.folder / "pool.json")

    def save_reference(
        self, species: str, chromosomes: Chromosomes, copies: pd.DataFrame | None
    ) -> None:
        """The species' axis, and the track of its transposons if it has one."""
        self.folder.mkdir(parents=True, exist_ok=True)
        save_chromosomes(chromosomes, self.folder / f"sizes_{species}.json")
        if copies is not None and len(copies):
            kept = copies[["start", "end", "reverse", "name"]]
            save_frame(kept, self.folder / f"copies_{species}.npz")

    def axis(self, species: str) -> Chromosomes | None:
        return load_chromosomes(self.folder / f"sizes_{species}.json")

    def copies(self, species: str) -> pd.DataFrame | None:
        path = self.folder / f"copies_{species}.npz"
        return load_frame(path) if path.is_file() else None

    @cached_property
    def _record(self) -> dict[str, Any]:
        return read_record(self.folder / "pool.json")

    @property
    def samples(self) -> list[str]:
        """Those that could be read."""
        return self._record["samples"]

    @property
    def scaling(self) -> Scaling:
        return Scaling(**self._record["scaling"])

    @property
    def n_sequences(self) -> int:
        return self._record["n_sequences"]

    @cached_property
    def commonest(self) -> pd.DataFrame:
        return pd.DataFrame(**self._record["commonest"], dtype=int)

    @cached_property
    def clusters(self) -> pd.DataFrame:
        return pd.DataFrame(**self._record["clusters"])

    def clusters_of(self, species: str) -> pd.DataFrame:
        return self.clusters[self.clusters["species"] == species]

    def is_pirna(self, sample: str) -> np.ndarray:
        return np.load(self.folder / f"is_pirna_{self.samples.index(sample)}.npy")
