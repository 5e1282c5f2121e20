"""The tables and figures of the IpiRId paper."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from pirnascope.learning.calibration import THRESHOLD
from pirnascope.papers.shared.published import Published, side_by_side
from pirnascope.papers.shared.rule_names import PLAIN_RULES
from pirnascope.report.outputs import MEASURED, MUTED, PUBLISHED, Outputs, Panels

TOOLS = ("pirnapredictor", "piano", "pibomd", "pirpred", "ipirid")
METHODS = (*TOOLS, *PLAIN_RULES)
TRACK_COUNTS = ["read", "lost_in_lift", "on_other_chromosomes", "kept"]


class IpiridResults(NamedTuple):
    """`tracks` has each track's record from `read_track`, or its `failure`."""

    assembly: str
    is_rule_derived: bool
    counts: pd.DataFrame
    tracks: Mapping[str, Mapping[str, Any]]
    transposons: int
    weights: pd.DataFrame
    held_out: pd.DataFrame


def tabulate(
    results: Mapping[str, IpiridResults],
    scores: pd.DataFrame,
    kernels: Mapping[str, Mapping[str, Any]],
    published: Published,
) -> Outputs:
    metrics = published.metrics(scores)
    per_kernel = _per_kernel(results, metrics, kernels)
    comparison = side_by_side(metrics, METHODS, ("acc", "sn", "sp", "pre", "f1"), 100)
    left_out = comparison["species"].map(_left_out(per_kernel))
    comparison["kernels_left_out"] = left_out.where(comparison["method"] == "ipirid")
    accuracy = metrics[metrics["metric"] == "acc"].set_index(["species", "method"])
    intervals = 100 * accuracy[["ci_low", "ci_high"]].add_prefix("acc_")
    comparison = comparison.join(intervals, on=["species", "method"])
    held_out = _held_out(results)
    return {
        "ipirid_table1": _observations(published.table("ipirid_table1"), per_kernel),
        "ipirid_table2": _describe(kernels, per_kernel),
        "ipirid_table3": published.beside(_data_read(results), "ipirid_table3"),
        "ipirid_table4": comparison.round(2),
        "ipirid_kernels": per_kernel,
        "ipirid_held_out": held_out,
        "ipirid_tracks": _tracks(results),
        "ipirid_figure3": _roc_space(comparison),
        "ipirid_figure4": _held_out_bars(held_out),
        "ipirid_figure5": _kernel_bars(per_kernel),
    }


def _per_kernel(
    results: Mapping[str, IpiridResults], metrics: pd.DataFrame, kernels: Mapping[str, Any]
) -> pd.DataFrame:
    table = pd.concat(
        each.weights.groupby("kernel").mean().reindex(list(kernels)).assign(species=name)
        for name, each in results.items()
    ).reset_index(names="kernel")
    alone = metrics[metrics["metric"] == "acc"].set_index(["species", "method"])
    alone = alone.reindex(
        pd.MultiIndex.from_arrays([table["species"], "kernel_" + table["kernel"]])
    )
    return table[["species", "kernel", "weight", "gamma"]].assign(
        acc_alone=alone["value"].to_numpy(),
        acc_alone_published=alone["published"].to_numpy(),
        status=np.where(table["weight"].isna(), "left out: no track", "used"),
    )


def _left_out(per_kernel: pd.DataFrame, by: str = "species", listed: str = "kernel") -> pd.Series:
    return per_kernel[per_kernel["weight"].isna()].groupby(by)[listed].agg(", ".join)


def _observations(table: pd.DataFrame, per_kernel: pd.DataFrame) -> pd.DataFrame:
    """Where each trait has been seen, and how accurate its kernel is alone in each species."""
    accuracy = per_kernel.pivot(index="kernel", columns="species", values="acc_alone")
    return table.join(accuracy.add_prefix("acc_alone_"), on="kernel")


def _describe(kernels: Mapping[str, Mapping[str, Any]], per_kernel: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (name, each["class"], "; ".join(f"{k} = {v}" for k, v in each.items() if k != "class"))
        for name, each in kernels.items()
    ]
    table = pd.DataFrame(rows, columns=["kernel", "class", "parameters"])
    return table.assign(
        left_out_for=table["kernel"].map(_left_out(per_kernel, "kernel", "species"))
    )


def _data_read(results: Mapping[str, IpiridResults]) -> pd.DataFrame:
    rows = [
        {"species": name, **each.counts.set_index("kind")["read"]}
        | {mark: each.tracks.get(mark, {}).get("read") for mark in ("H3K9me3", "H3K27me3")}
        | {"transposons": each.transposons, "assembly": each.assembly}
        | {"pirna_labels": "rule-derived" if each.is_rule_derived else "given"}
        for name, each in results.items()
    ]
    return pd.DataFrame(rows).convert_dtypes()


def _tracks(results: Mapping[str, IpiridResults]) -> pd.DataFrame:
    rows = [
        {"species": name, "track": track, **record}
        | {"note": f"missing: {record['failure']}" if "failure" in record else record.get("engine")}
        for name, each in results.items()
        for track, record in each.tracks.items()
    ]
    return pd.DataFrame(rows, columns=["species", "track", *TRACK_COUNTS, "note"]).convert_dtypes()


def _held_out(results: Mapping[str, IpiridResults]) -> pd.DataFrame:
    rows = [
        (name, ("negatives", "piRNAs")[label], len(scores), ((scores > THRESHOLD) == label).mean())
        for name, each in results.items()
        for label, scores in each.held_out.groupby("label")["ipirid"]
    ]
    return pd.DataFrame(rows, columns=["species", "class", "sequences", "share_right"])


def _roc_space(comparison: pd.DataFrame) -> Figure:
    panels = Panels(comparison["species"].unique(), "100 - specificity (%)", "sensitivity (%)", 4)
    for species, axes in panels:
        for row in comparison[comparison["species"] == species].itertuples():
            colour = f"C{METHODS.index(row.method)}"
            axes.plot(100 - row.sp, row.sn, "o", color=colour, label=row.method)
            axes.plot(100 - row.sp_published, row.sn_published, "D", color=colour, fillstyle="none")
        axes.plot([], [], "D", color=MUTED, fillstyle="none", label="published")
        axes.plot([0, 100], [0, 100], color=MUTED, linewidth=0.5)
    return panels.with_legends(loc="lower right")


def _held_out_bars(held_out: pd.DataFrame) -> Figure:
    panels = Panels(held_out["species"].unique(), "", "held out and called right, measured")
    for species, axes in panels:
        rows = held_out[held_out["species"] == species]
        names = rows["class"] + "\nn = " + rows["sequences"].astype(str)
        axes.bar_label(axes.bar(names, rows["share_right"], color=MEASURED), fmt="%.3f")
        axes.set_ylim(0, 1.08)
    return panels.figure


def _kernel_bars(per_kernel: pd.DataFrame) -> Figure:
    panels = Panels(per_kernel["species"].unique(), "accuracy of the kernel alone", "", height=4.2)
    for species, axes in panels:
        rows = per_kernel[per_kernel["species"] == species][::-1]
        names = rows["kernel"] + np.where(rows["weight"].isna(), " (left out)", "")
        axes.barh(names, rows["acc_alone"].fillna(0), color=MEASURED, label="measured")
        if rows["acc_alone_published"].notna().any():
            axes.plot(rows["acc_alone_published"], names, "D", color=PUBLISHED, label="published")
        axes.set_xlim(0.4, 1)
    return panels.with_legends(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2)
