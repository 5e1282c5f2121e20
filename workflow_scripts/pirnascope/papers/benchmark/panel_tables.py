"""The tables and the figure of the panel of real libraries."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pirnascope.report.outputs import MEASURED, MUTED, PUBLISHED, Outputs

# Each method's column in the table of libraries and in that of mixtures, and its colour.
METHODS = {
    "pirnascope": ("without_model", "f1", MEASURED),
    "24-32 nt and no known RNA": ("length_rule", "f1_length_rule", MUTED),
    "the 0.1.0 models": ("models_0.1.0", "f1_models_0.1.0", PUBLISHED),
}


def tabulate(
    libraries: pd.DataFrame, mixtures: pd.DataFrame, left_out: Mapping[str, str]
) -> Outputs:
    """`left_out` says why each missing library could not be had or read."""
    missing = pd.DataFrame({"library": list(left_out), "note": list(left_out.values())})
    ordered = libraries.sort_values(["use", "truth"], ascending=False, kind="stable")
    return {
        "panel_libraries": pd.concat([ordered, missing], ignore_index=True).convert_dtypes(),
        "panel_mixtures": mixtures,
        "panel_summary": _summary(mixtures),
        "panel_calls": _figure(libraries, mixtures),
    }


def _summary(mixtures: pd.DataFrame) -> pd.DataFrame:
    mixtures = mixtures.assign(
        share_error=(mixtures["stated_share"].fillna(0) / mixtures["share"] - 1).abs(),
        fdr_error=(mixtures["stated_fdr"].fillna(0) - mixtures["true_fdr"]).abs(),
    )
    groups = mixtures.groupby(["use", "share", "model"])
    means = groups[[column for _, column, _ in METHODS.values()]].mean()
    worst = groups[["share_error", "fdr_error"]].max().add_prefix("largest_")
    return (
        means.join(worst).assign(mixtures=groups.size()).sort_index(ascending=False).reset_index()
    )


def _figure(libraries: pd.DataFrame, mixtures: pd.DataFrame) -> Figure:
    figure = Figure((12, 4.6), dpi=100, layout="constrained")
    with_pirnas, without, mixed = figure.subplots(1, 3)
    for axes, truth, title in (
        (with_pirnas, "piRNA", "piRNAs called,\nin libraries of piRNAs"),
        (without, "none", "Reads called,\nin libraries without piRNAs"),
    ):
        rows = libraries[libraries["truth"] == truth]
        names = rows["library"] + np.where(rows["use"] == "test", " (test)", "")
        _dots(axes, rows.set_index(names), 0, title)
    means = mixtures.groupby(["use", "share"])[[each[1] for each in METHODS.values()]].mean()
    means = means.sort_index(ascending=False)
    names = [f"{share:.0%} piRNAs ({use})" for use, share in means.index]
    _dots(mixed, means.set_axis(names), 1, "Mean F1 by reads,\nin mixtures")
    figure.legend(*mixed.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _dots(axes: Axes, table: pd.DataFrame, which_column: int, title: str) -> None:
    heights = -np.arange(len(table))
    for shift, (method, (*columns, colour)) in zip((0.15, 0, -0.15), METHODS.items(), strict=True):
        axes.plot(table[columns[which_column]], heights + shift, "o", color=colour, label=method)
    axes.set_yticks(heights, table.index)
    axes.set(title=title, xlim=(-0.04, 1.04), xlabel="measured")
    axes.grid(axis="y", color="#e6e8eb")
    axes.spines[["top", "right"]].set_visible(False)
