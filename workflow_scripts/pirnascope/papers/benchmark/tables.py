"""The benchmark's tables and figures."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from pirnascope.learning.metrics import reliability
from pirnascope.papers.shared.published import Published
from pirnascope.report.outputs import MUTED, PUBLISHED, Outputs, Panels

KEYS = ["species", "protocol", "method"]
SHOWN = ("auc", "auprc", "acc", "f1", "mcc")
PLOTTED = ("pirnascope", "ensemble", "pirnapredictor", "ipirid", "length_only", "first_u_only")


def tabulate(
    predictions: Mapping[tuple[str, str], pd.DataFrame], scores: pd.DataFrame, published: Published
) -> Outputs:
    """`predictions` are by species and protocol."""
    aucs = scores[scores["metric"] == "auc"]
    best = published.table("metrics").query("method == 'gawe'")
    is_cross = aucs["protocol"].str.startswith("cross_")
    return {
        "benchmark_summary": _summary(aucs[~is_cross], best),
        "benchmark_scores": _all_scores(scores),
        "benchmark_cross": _cross_species(aucs[is_cross]),
        "benchmark_auc": _auc_figure(aucs if is_cross.all() else aucs[~is_cross], best),
        "benchmark_calibration": _calibration_figure(predictions),
    }


def _summary(aucs: pd.DataFrame, best: pd.DataFrame) -> pd.DataFrame:
    ours = aucs[aucs["method"] == "pirnascope"].rename(columns={"value": "auc"})
    columns = ["auc", "ci_low", "ci_high", "baseline", "lead", "lead_low", "lead_high", "ece"]
    best = best[[*KEYS[:2], "published"]].rename(columns={"published": "gawe_auc_published"})
    for_reads = aucs[aucs["method"] == "pirnascope_reads"][[*KEYS[:2], "value"]]
    for_reads = for_reads.rename(columns={"value": "read_model_auc"})
    return ours[KEYS[:2] + columns].merge(best, how="left").merge(for_reads, how="left")


def _all_scores(scores: pd.DataFrame) -> pd.DataFrame:
    """A row per method, with each metric as text: its value and its 95% interval."""

    def with_interval(rows: pd.DataFrame, *columns: str) -> pd.Series:
        texts = ("{:.4f} ({:.4f} to {:.4f})".format(*row) for row in rows[list(columns)].to_numpy())
        return pd.Series(list(texts), rows.index)

    by_metric = {metric: rows.set_index(KEYS) for metric, rows in scores.groupby("metric")}
    table = {
        metric: with_interval(by_metric[metric], "value", "ci_low", "ci_high") for metric in SHOWN
    }
    table["auc_lead"] = with_interval(by_metric["auc"], "lead", "lead_low", "lead_high")
    return pd.DataFrame(table).join(by_metric["auc"][["baseline", "ece"]]).reset_index()


def _cross_species(aucs: pd.DataFrame) -> pd.DataFrame:
    aucs = aucs.assign(trained_on=aucs["protocol"].str.removeprefix("cross_"))
    return aucs.pivot(
        index=["trained_on", "species"], columns="method", values="value"
    ).reset_index()


def _auc_figure(aucs: pd.DataFrame, best: pd.DataFrame) -> Figure:
    panels = Panels(aucs["species"].unique(), "", "AUC, measured, with 95% interval", height=4.2)
    for species, axes in panels:
        rows = aucs[aucs["species"] == species]
        protocols = pd.Index(rows["protocol"].unique())
        for number, method in enumerate(PLOTTED):
            if len(points := rows[rows["method"] == method]):
                x = protocols.get_indexer(points["protocol"]) + (number - 2.5) / 10
                axes.vlines(x, points["ci_low"], points["ci_high"], f"C{number}")
                axes.plot(x, points["value"], "o", markersize=4, color=f"C{number}", label=method)
        if len(marks := best[(best["species"] == species) & best["protocol"].isin(protocols)]):
            x = protocols.get_indexer(marks["protocol"])
            axes.hlines(
                marks["published"], x - 0.35, x + 0.35, PUBLISHED, ":", label="GA-WE, published"
            )
        axes.set_xticks(range(len(protocols)), protocols)
    return panels.with_legends(loc="upper center", bbox_to_anchor=(0.5, -0.1), ncols=2)


def _calibration_figure(predictions: Mapping[tuple[str, str], pd.DataFrame]) -> Figure:
    panels = Panels(
        dict.fromkeys(s for s, _ in predictions), "pirnascope's score", "share of piRNAs, measured"
    )
    for name, axes in panels:
        axes.plot([0, 1], [0, 1], color=MUTED, linewidth=0.5)
        for (species, protocol), table in predictions.items():
            if species == name and not protocol.startswith("cross_"):
                bins = reliability(table["label"], table["pirnascope"])
                axes.plot(bins["score"], bins["share"], marker="o", markersize=3, label=protocol)
    return panels.with_legends()
