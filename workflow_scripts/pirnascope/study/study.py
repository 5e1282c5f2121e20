"""Everything that was measured in a study, as tables with a column per sample."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pirnascope.study.counting import Measures
from pirnascope.study.design import Sample
from pirnascope.study.pool import SavedPool
from pirnascope.study.profile import Profile
from pirnascope.study.transposons import STRANDS


@dataclass(frozen=True)
class Study:
    """`listed` has all samples of the sheet. One that could not be read has a `failure`."""

    listed: Sequence[Sample]
    profiles: Mapping[str, Profile]
    measures: Mapping[str, Measures]
    pool: SavedPool
    # By species, the stretches over which coverage along the transposons was averaged.
    consensus: Mapping[str, pd.DataFrame]

    @cached_property
    def samples(self) -> list[Sample]:
        return [sample for sample in self.listed if sample.name in self.pool.samples]

    @property
    def names(self) -> list[str]:
        return [sample.name for sample in self.samples]

    @property
    def failures(self) -> dict[str, str]:
        return {name: each["failure"] for name, each in self.profiles.items() if "failure" in each}

    @cached_property
    def factors(self) -> pd.Series:
        return pd.Series(self.pool.scaling.factors, dtype=float)

    def normalised(self, counts: pd.DataFrame) -> pd.DataFrame:
        return counts / self.factors.reindex(counts.columns)

    def having(self, measure: str, species: str | None = None) -> list[Sample]:
        chosen = (each for each in self.samples if species in (None, each.species))
        return [each for each in chosen if measure in self.measures[each.name]]

    @cached_property
    def classes(self) -> pd.DataFrame:
        """Reads by class, as each sample called them."""
        by_class = {name: self.profiles[name]["by_class"] for name in self.names}
        return pd.DataFrame(by_class, columns=self.names, dtype=float).fillna(0).astype(int)

    @cached_property
    def pirnas(self) -> pd.Series:
        """Reads of the study's piRNAs."""
        return pd.Series(
            {name: int(self.measures[name]["pirnas"]) for name in self.names}, dtype=int
        )

    @cached_property
    def families(self) -> pd.DataFrame:
        """By species, family and strand, the family with the most reads first."""
        levels, columns = ["species", "family", "strand"], {}
        for sample in self.having("families"):
            measures = self.measures[sample.name]
            index = pd.MultiIndex.from_product([[sample.species], measures["families"], STRANDS])
            columns[sample.name] = pd.Series(measures["family_reads"].ravel(), index)
        if not columns:
            return pd.DataFrame(index=pd.MultiIndex.from_tuples([], names=levels))
        table = pd.DataFrame(columns).rename_axis(levels)
        totals = table.sum(axis=1).groupby(levels[:2]).transform("sum")
        order = np.argsort(-totals.to_numpy(), kind="stable")
        return table.iloc[order[totals.to_numpy()[order] > 0]]

    def in_clusters(self, measure: str) -> pd.DataFrame:
        """Has the index of the pool's clusters, and lacks the samples without coordinates."""
        columns = {
            sample.name: pd.Series(
                self.measures[sample.name][f"cluster_{measure}"],
                self.pool.clusters_of(sample.species).index,
            )
            for sample in self.having("cluster_reads")
        }
        return pd.DataFrame(columns, self.pool.clusters.index)
