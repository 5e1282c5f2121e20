"""Setting our figures beside published ones. A published column's name ends in `published`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from pirnascope.io.tables import read_table
from pirnascope.io.text import PathLike

METRIC_KEYS = ["study", "species", "protocol", "method", "metric"]
METRIC_COLUMNS = [*METRIC_KEYS, "value", "ci_low", "ci_high", "published"]


class Published:
    """The papers' own values. `published_as` maps each of our species to theirs, if any."""

    def __init__(self, folder: PathLike, published_as: Mapping[str, str | None]) -> None:
        self.folder = Path(folder)
        self.pairs = pd.DataFrame(published_as.items(), columns=["ours", "species"], dtype=str)

    def table(self, name: str) -> pd.DataFrame:
        """A published table, with its species renamed to ours."""
        table = read_table(self.folder / f"{name}.tsv")
        if "species" not in table:
            return table
        return self.pairs.merge(table).drop(columns="species").rename(columns={"ours": "species"})

    def beside(
        self, ours: pd.DataFrame, name: str, keys: Sequence[str] = ("species",)
    ) -> pd.DataFrame:
        """Each of our columns, followed by its published counterpart."""
        theirs = self.table(name).set_index(list(keys)).convert_dtypes()
        joined = ours.join(theirs.add_suffix("_published"), on=list(keys))
        order = [
            name for column in ours for name in (column, f"{column}_published") if name in joined
        ]
        return joined[order + [name for name in joined if name not in order]]

    def metrics(self, scores: pd.DataFrame) -> pd.DataFrame:
        """Our model with genomic context ran on IpiRId's folds, so it is listed with that study."""
        with_genome = scores["protocol"] == "genome"
        ours = scores[with_genome & (scores["method"] == "pirnascope")]
        scores = pd.concat([scores[~with_genome], ours.assign(study="ipirid", protocol="paper")])
        return scores.merge(self.table("metrics"), how="left", on=METRIC_KEYS)[METRIC_COLUMNS]


def side_by_side(
    metrics: pd.DataFrame, methods: Sequence[str], names: Sequence[str], scale: int = 1
) -> pd.DataFrame:
    """A row per species and method, with each metric measured and then published."""
    rows = []
    for species, of_species in metrics.groupby("species", sort=False):
        for method in (method for method in methods if method in set(of_species["method"])):
            values = of_species[of_species["method"] == method].set_index("metric")
            row = {"species": species, "method": method}
            for name in names:
                row[name], row[f"{name}_published"] = (
                    scale * values.loc[name, ["value", "published"]]
                )
            rows.append(row)
    return pd.DataFrame(rows)
