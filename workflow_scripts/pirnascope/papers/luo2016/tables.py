"""The tables and figures of Luo et al. 2016."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from pirnascope.learning.metrics import methods_in
from pirnascope.papers.luo2016.features import FEATURES
from pirnascope.papers.shared.published import Published, side_by_side
from pirnascope.report.outputs import MEASURED, MUTED, PUBLISHED, Outputs, Panels

METRICS = ("auc", "acc", "sn", "sp")
COMBINED = ("direct", "ensemble")


class LuoResults(NamedTuple):
    predictions: pd.DataFrame
    subsets: pd.DataFrame
    sweeps: pd.DataFrame


def tabulate(
    results: Mapping[str, LuoResults],
    scores: pd.DataFrame,
    features: Mapping[str, Mapping[str, Any]],
    published: Published,
) -> Outputs:
    metrics, marks = published.metrics(scores), published.table("luo2016_figures")
    sweeps = pd.concat(each.sweeps.assign(species=name) for name, each in results.items())
    return {
        "luo2016_table1": published.beside(_class_sizes(results), "luo2016_table1"),
        "luo2016_table2": published.beside(_describe(features), "luo2016_table2", ["feature"]),
        "luo2016_table3": side_by_side(metrics, list(features), METRICS),
        "luo2016_table4": side_by_side(metrics, COMBINED, METRICS),
        "luo2016_table5": published.beside(_subset_counts(results), "luo2016_table5"),
        "luo2016_table6": side_by_side(metrics, ("piano", "pirnapredictor", *COMBINED), METRICS),
        "luo2016_sweeps": sweeps[["species", "parameter", "series", "value", "auc"]],
        "luo2016_figure2": _sweep(sweeps, "delta", marks[marks["figure"] == 2]),
        "luo2016_figure3": _lengths(results, marks[marks["figure"] == 3]),
        "luo2016_figure4": _sweep(sweeps, "lambda", marks[marks["figure"] == 4]),
        "luo2016_roc": _roc_curves(results),
    }


def _class_sizes(results: Mapping[str, LuoResults]) -> pd.DataFrame:
    labels = {name: each.predictions["label"] for name, each in results.items()}
    rows = [(name, column.sum(), (1 - column).sum()) for name, column in labels.items()]
    return pd.DataFrame(rows, columns=["species", "positives", "negatives"])


def _describe(features: Mapping[str, Mapping[str, Any]]) -> pd.DataFrame:
    rows = []
    for name, parameters in features.items():
        nothing = [("", "")] if name == "lsste" else [""]
        settings = (f"{key} = {value}" for key, value in parameters.items() if value is not None)
        rows.append(
            (name, "; ".join(settings), FEATURES[name](**parameters).transform(nothing).shape[1])
        )
    return pd.DataFrame(rows, columns=["feature", "parameters", "dimension"])


def _subset_counts(results: Mapping[str, LuoResults]) -> pd.DataFrame:
    def counted(subsets: pd.Series) -> str:
        return "; ".join(f"{subset}: {folds}" for subset, folds in subsets.value_counts().items())

    return pd.DataFrame(
        {"species": name, **each.subsets.groupby("method")["subset"].agg(counted)}
        for name, each in results.items()
    )


def _sweep(sweeps: pd.DataFrame, parameter: str, marks: pd.DataFrame) -> Figure:
    panels = Panels(sweeps["species"].unique(), parameter, "AUC, measured")
    for species, axes in panels:
        rows = sweeps[(sweeps["species"] == species) & (sweeps["parameter"] == parameter)]
        for series, points in rows.groupby("series"):
            axes.plot(points["value"], points["auc"], marker="o", markersize=3, label=series)
        for mark in marks[marks["species"] == species].head(1).itertuples():
            axes.axvline(mark.best, color=PUBLISHED, linestyle=":", label="published best")
            if pd.notna(mark.auc):
                axes.plot(mark.best, mark.auc, "D", color=PUBLISHED, label="published AUC")
    return panels.with_legends()


def _lengths(results: Mapping[str, LuoResults], marks: pd.DataFrame) -> Figure:
    panels = Panels(results, "length (nt)", "sequences")
    for species, axes in panels:
        table = results[species].predictions
        for label, name, colour, shift in (
            (1, "piRNAs", MEASURED, -0.2),
            (0, "negatives", MUTED, 0.2),
        ):
            counts = table.loc[table["label"] == label, "sequence"].str.len().value_counts()
            axes.bar(counts.index + shift, counts, 0.4, color=colour, label=name)
        for peak in marks.loc[marks["species"] == species, "best"]:
            axes.axvline(peak, color=PUBLISHED, linestyle=":", label="published peak")
        axes.locator_params("x", integer=True)
    return panels.with_legends()


def _roc_curves(results: Mapping[str, LuoResults]) -> Figure:
    panels = Panels(results, "1 - specificity", "sensitivity, measured", height=4)
    for species, axes in panels:
        table = results[species].predictions
        for method in methods_in(table):
            false_rate, true_rate, _ = roc_curve(table["label"], table[method])
            axes.plot(false_rate, true_rate, linewidth=2 if method in COMBINED else 1, label=method)
    return panels.with_legends(loc="lower right")
