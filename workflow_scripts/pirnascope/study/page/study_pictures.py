"""Pictures of the whole study: how samples and conditions differ, and the top features."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter

from pirnascope.report.outputs import MEASURED
from pirnascope.study.differences import SIGNIFICANT
from pirnascope.study.page.drawing import (
    HIGHLIGHT,
    PLAIN,
    Picture,
    add_legend,
    grid,
    group_colours,
    new_figure,
    sample_groups,
    wrapped,
)
from pirnascope.study.page.findings import PLURALS
from pirnascope.study.study import Study
from pirnascope.study.tables import Tables
from pirnascope.study.transposons import STRANDS

MARKERS = "osD^vP<>X*"
MOST_LABELLED, DRAWN_FAMILIES, LISTED_FAMILIES = 12, 6, 20


def pca(study: Study, tables: Tables) -> Picture | None:
    table = tables["pca"].set_index("sample")
    if table.empty:
        return None
    figure, colours = new_figure(4.6, 8), group_colours(study)
    axes, batches = figure.subplots(), list(table["batch"].unique())
    markers = dict(zip(batches, cycle(MARKERS), strict=False))
    for label, names in sample_groups(study, list(table.index)).items():
        for name, row in table.loc[names].iterrows():
            axes.plot(row["pc1"], row["pc2"], markers[row["batch"]], color=colours[label], ms=8)
            if len(table) <= MOST_LABELLED:
                point = row["pc1"], row["pc2"]
                axes.annotate(name, point, (0, 7), textcoords="offset points", ha="center", size=7)
    first, second = table.iloc[0][["pc1_share", "pc2_share"]]
    axes.set(xlabel=f"component 1 ({first:.0%})", ylabel=f"component 2 ({second:.0%})")
    axes.margins(0.12)
    keys = {label: Line2D([], [], ls="", marker="o", color=each) for label, each in colours.items()}
    if 1 < len(batches) <= len(MARKERS):
        keys |= {
            f"batch {b}": Line2D([], [], ls="", marker=markers[b], color=PLAIN) for b in batches
        }
    figure.legend(keys.values(), [wrapped(key, 30) for key in keys], loc="outside right upper")
    caption = (
        "Principal components of the commonest piRNAs' normalised counts, as logarithms. "
        f"The two hold {first + second:.0%} of the variance."
    )
    return Picture(figure, "Which samples are alike", caption, "pca")


def changes(study: Study, tables: Tables) -> Picture | None:
    table = tables["differences"]
    if table.empty:
        return None
    comparisons = table.groupby(["species", "condition", "baseline"], sort=False)
    titles, parts = [], []
    for (_, condition, baseline), compared in comparisons:
        for level, rows in compared.groupby("level", sort=False):
            titles.append(f"{condition} against {baseline}\n{PLURALS[level]}")
            parts.append(rows)
    x_label = f"mean {study.pool.scaling.unit}"
    figure, panels = grid(titles, x_label, "log2 fold change", height=2.4)
    for axes, rows in zip(panels, parts, strict=True):
        rows = rows[rows["mean"] > 0]
        colours = pd.Series(PLAIN, rows.index)
        colours[rows["relative_adjusted_p"] < SIGNIFICANT] = MEASURED
        colours[(rows["adjusted_p"] < SIGNIFICANT) & (colours == PLAIN)] = HIGHLIGHT
        for colour in (PLAIN, HIGHLIGHT, MEASURED):
            chosen, size = rows[colours == colour], 14 if len(rows) < 300 else 4
            axes.scatter(chosen["mean"], chosen["log2_fold_change"], size, colour, lw=0, alpha=0.8)
        axes.axhline(0, color="black", lw=0.6)
    low, high = panels[0].get_ylim()
    panels[0].set_ylim(min(low, -1), max(high, 1))
    panels[0].set_xscale("log")
    panels[0].xaxis.set_major_formatter(FuncFormatter(lambda value, _: _short(value)))
    panels[0].minorticks_off()
    if table["p"].notna().any():
        add_legend(figure, {"differs": HIGHLIGHT, "stands out from the typical one": MEASURED})
        n_differing, n_outstanding = (
            table[["adjusted_p", "relative_adjusted_p"]] < SIGNIFICANT
        ).sum()
        caption = f"Of {len(table):,}, {n_differing:,} differ and {n_outstanding:,} stand out."
    else:
        caption = "Without replicates, none was tested."
    caption = f"Each point is one feature in one comparison. {caption}"
    return Picture(figure, "Fold change against abundance (MA plots)", caption, "differences")


def _short(value: float) -> str:
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:g}{letter}"
    return f"{value:g}"


def top_clusters(study: Study, tables: Tables) -> Picture | None:
    table = tables["cluster_coverage"].dropna()
    if table.empty:
        return None
    clusters = study.pool.clusters.set_index("cluster").loc[table["cluster"].unique()]
    titles = [
        f"{name}, {row['kind']}\n{row['chrom']}:{row['start'] + 1:,}-{row['end']:,}"
        for name, row in clusters.iterrows()
    ]
    y_label = "depth of unique reads, normalised"
    figure, panels = grid(titles, "kb from the cluster's start", y_label, 2.3, share=False)
    for axes, (_, rows) in zip(panels, table.groupby("cluster", sort=False), strict=True):
        plus, minus = (rows.pivot_table(key, "start", "sample") for key in ("plus", "minus"))
        edges = (np.append(plus.index, rows["end"].max()) - rows["start"].min()) / 1000
        _draw_strands(axes, study, edges, plus, minus)
    add_legend(figure, group_colours(study))
    unique = study.in_clusters("unique_reads").sum(axis=1)
    share = unique[study.pool.clusters["cluster"].isin(clusters.index)].sum() / max(unique.sum(), 1)
    caption = (
        f"Of {len(unique):,} clusters, these {len(clusters)} hold {share:.0%} of the unique "
        "reads. The plus strand is above the axis and the minus strand below."
    )
    return Picture(figure, "The strongest clusters", caption, "cluster_coverage")


def top_families(study: Study, tables: Tables) -> Picture | None:
    means = study.normalised(study.families).mean(axis=1).dropna()
    if means.empty:
        return None
    listed = means.head(2 * LISTED_FAMILIES)
    sense, antisense = (listed.xs(strand, level="strand") for strand in STRANDS)
    figure, rows = new_figure(1 + 0.2 * len(sense)), np.arange(len(sense))
    axes = figure.subplots()
    axes.barh(rows, sense, color=HIGHLIGHT)
    axes.barh(rows, -antisense, color=MEASURED)
    axes.set_yticks(rows, sense.index.get_level_values("family"))
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel=f"{study.pool.scaling.unit}, mean of the samples")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _short(abs(value))))
    add_legend(figure, {"antisense": MEASURED, "sense": HIGHLIGHT})
    share = means.xs("antisense", level="strand").sum() / means.sum()
    caption = (
        f"Of {len(means) // 2:,} families with piRNAs, the {len(sense)} with the most. "
        f"Over all families, {share:.0%} of the reads are antisense."
    )
    return Picture(figure, "piRNAs by transposon family", caption, "families_normalised")


def family_coverage(study: Study, tables: Tables) -> Picture | None:
    labels, depths = tables["family_coverage"].iloc[:, :6], tables["family_coverage"].iloc[:, 6:]
    ranked = study.families.index.droplevel("strand").unique()
    drawn = [each for each in ranked if each[0] in study.consensus][:DRAWN_FAMILIES]
    if not drawn or not len(study.factors):
        return None
    x_label = "kb along the consensus"
    figure, panels = grid([name for _, name in drawn], x_label, "depth, normalised", 2.2, False)
    for axes, (species, family) in zip(panels, drawn, strict=True):
        bins = study.consensus[species]
        bins = bins[bins["family"] == family]
        places = pd.MultiIndex.from_frame(bins[["consensus", "start"]])
        strands = []
        for strand in STRANDS:
            rows = (labels[["species", "family", "strand"]] == (species, family, strand)).all(
                axis=1
            )
            own = depths[rows].set_axis(pd.MultiIndex.from_frame(labels.loc[rows, places.names]))
            strands.append(own.reindex(places).fillna(0))
        edges = np.append(0, np.cumsum(bins["end"] - bins["start"])) / 1000
        names = [sample.name for sample in study.having("family_coverage", species)]
        _draw_strands(axes, study, edges, *(each[names] for each in strands))
        for joint in edges[1:-1][bins["start"].to_numpy()[1:] == 0]:
            axes.axvline(joint, color=PLAIN, lw=0.6, ls=":")
    add_legend(figure, group_colours(study))
    caption = (
        f"The {len(drawn)} families with the most piRNAs, with sense above the axis and antisense "
        "below. Where a family has several sequences, dotted lines part them."
    )
    return Picture(figure, "piRNAs along transposons", caption, "family_coverage")


def _draw_strands(
    axes: Axes, study: Study, edges: np.ndarray, above: pd.DataFrame, below: pd.DataFrame
) -> None:
    """The tables have a column per sample. Each condition gets the mean of its own."""
    colours, groups = group_colours(study), sample_groups(study, list(above))
    for label, names in groups.items():
        for depths in (above[names].mean(axis=1), -below[names].mean(axis=1)):
            axes.stairs(depths, edges, color=colours[label], fill=len(groups) == 1, lw=0.9)
    axes.axhline(0, color="black", lw=0.6)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: _short(round(abs(value), 6))))
