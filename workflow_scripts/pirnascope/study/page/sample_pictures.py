"""Pictures with a bar or a panel for each sample, on shared axes."""

from functools import cache

import numpy as np
import pandas as pd
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from pirnascope.library.signatures import LESSER_OVERLAPS, PING_PONG_OVERLAP
from pirnascope.report.outputs import MEASURED
from pirnascope.study.page.drawing import (
    BASE_COLOURS,
    CLASS_COLOURS,
    HIGHLIGHT,
    PLAIN,
    Picture,
    add_legend,
    grid,
    new_figure,
    note,
    of_samples,
    span,
    stack_columns,
    wrapped,
)
from pirnascope.study.profile import LENGTHS
from pirnascope.study.tables import Tables

MAPPING_COLOURS = {"one locus": MEASURED, "several loci": "#56b4e9", "not aligned": "#b8bec6"}
LOGO_POSITIONS = 15
# The base frequencies of fewer sequences are mostly chance.
FEWEST_FOR_LOGO = 50


def composition(tables: Tables) -> Picture | None:
    reads = tables["by_length"].pivot_table(
        "reads", "sample", "class", "sum", fill_value=0, sort=False
    )
    if reads.empty:
        return None
    shares = reads.div(reads.sum(axis=1), axis=0).reindex(columns=CLASS_COLOURS, fill_value=0)
    caption = f"piRNAs make {span(shares['piRNA'], '.0%')} of the trimmed reads"
    caption += f", and miRNAs {span(shares['miRNA'], '.1%')}."
    return Picture(
        _bars(shares, CLASS_COLOURS, "trimmed reads"), "Classes of RNA", caption, "classes"
    )


def mapping(tables: Tables) -> Picture | None:
    summary = tables["summary"].dropna(subset="mapped_share").set_index("sample")
    if summary.empty:
        return None
    mapped, unique = summary["mapped_share"], summary["unique_share"]
    shares = pd.concat([unique, mapped - unique, 1 - mapped], axis=1, keys=list(MAPPING_COLOURS))
    caption = (
        f"{span(mapped, '.0%')} of the reads align, and {span(unique, '.0%')} to one locus only."
    )
    figure = _bars(shares, MAPPING_COLOURS, "reads of 18 to 40 nt")
    return Picture(figure, "Alignment to the genome", caption, "summary")


def _percent(share: float, _: float) -> str:
    return f"{100 * share:.3g}%"


def _bars(shares: pd.DataFrame, colours: dict[str, str], whole: str) -> Figure:
    figure = new_figure(1 + len(shares) * (0.27 if len(shares) <= 20 else 0.17))
    axes, rows, left = figure.subplots(), np.arange(len(shares)), np.zeros(len(shares))
    colours = {name: colour for name, colour in colours.items() if shares[name].any()}
    for name, colour in colours.items():
        axes.barh(rows, shares[name], left=left, color=colour)
        left = left + shares[name].to_numpy()
    axes.set_yticks(rows, [wrapped(name, 60) for name in shares.index])
    axes.set(xlim=(0, 1), ylim=(len(shares) - 0.5, -0.5), xlabel=f"share of {whole}")
    axes.xaxis.set_major_formatter(_percent)
    add_legend(figure, colours)
    return figure


def lengths(tables: Tables) -> Picture | None:
    table = tables["by_length"]
    if table.empty:
        return None
    pirnas = table[table["class"] == "piRNA"]
    peaks = pirnas.loc[pirnas.groupby("sample")["reads"].idxmax(), "length"]
    caption = f"The commonest length of piRNAs is {span(peaks, 'd')} nt." if len(peaks) else ""
    colours = {
        name: colour for name, colour in CLASS_COLOURS.items() if name in set(table["class"])
    }
    figure = _by_length(table, "class", colours)
    return Picture(
        figure, "Lengths by class", caption or "No read was called a piRNA.", "by_length"
    )


def first_base(tables: Tables) -> Picture | None:
    table = tables["first_base"]
    if table.empty:
        return None
    with_u = table["reads"].where(table["base"] == "U", 0).groupby(table["sample"]).sum()
    shares = with_u / table.groupby("sample")["reads"].sum()
    caption = f"{span(shares, '.0%')} of all trimmed reads start with U."
    figure = _by_length(table, "base", dict(reversed(BASE_COLOURS.items())))
    return Picture(figure, "First base by length", caption, "first_base")


def _by_length(table: pd.DataFrame, key: str, colours: dict[str, str]) -> Figure:
    samples = table.groupby("sample", sort=False)
    figure, panels = grid(list(table["sample"].unique()), "length (nt)", "share of trimmed reads")
    for axes, (_, rows) in zip(panels, samples, strict=True):
        reads = rows.pivot(index="length", columns=key, values="reads").reindex(LENGTHS).fillna(0)
        stack_columns(axes, reads / rows["reads"].sum(), colours)
    panels[0].set(xlim=(LENGTHS[0] - 0.5, LENGTHS[-1] + 0.5), ylim=(0, None))
    panels[0].yaxis.set_major_formatter(_percent)
    add_legend(figure, colours)
    return figure


def logos(tables: Tables) -> Picture | None:
    table, bases = tables["bases"], list(BASE_COLOURS)
    totals = table[bases].sum(axis=1)
    table = table[(totals >= FEWEST_FOR_LOGO) & (table["position"] <= LOGO_POSITIONS)]
    if table.empty:
        return None
    shares = table[bases].div(totals[table.index], axis=0)
    bits = shares.mul(2 + (shares * np.log2(shares.clip(lower=1e-9))).sum(axis=1), axis=0)
    figure, panels = grid(list(table["sample"].unique()), "position", "bits", height=1.7)
    for axes, (_, rows) in zip(panels, bits.groupby(table["sample"], sort=False), strict=True):
        shapes, colours = [], []
        for position, heights in enumerate(rows.to_numpy(), 1):
            order = np.argsort(heights)
            for base, top in zip(order, np.cumsum(heights[order]), strict=True):
                place = Affine2D().scale(0.9, heights[base])
                place.translate(position - 0.45, top - heights[base])
                shapes.append(_letter(bases[base]).transformed(place))
                colours.append(BASE_COLOURS[bases[base]])
        axes.add_collection(PathCollection(shapes, facecolors=colours, linewidths=0), autolim=False)
    top = max(1, 1.05 * bits.sum(axis=1).max())
    panels[0].set(xlim=(0.4, LOGO_POSITIONS + 0.6), ylim=(0, top), xticks=[1, 5, 10, 15])
    first, tenth = shares["U"][table["position"] == 1], shares["A"][table["position"] == 10]
    caption = f"Of the distinct piRNAs, {span(first, '.0%')} start with U"
    caption += f", and {span(tenth, '.0%')} have A at position 10."
    return Picture(figure, "The first bases of the piRNAs", caption, "bases")


@cache
def _letter(base: str) -> Path:
    """Scaled to fill the unit square."""
    shape = TextPath((0, 0), base, prop=FontProperties(weight="bold"))
    box = shape.get_extents()
    return shape.transformed(
        Affine2D().translate(-box.x0, -box.y0).scale(1 / box.width, 1 / box.height)
    )


def ping_pong(tables: Tables) -> Picture | None:
    """From coordinates if any sample has enough pairs there, and else from sequences."""
    if tables["summary"]["ping_pong_z"].notna().any():
        signature, title = "ping_pong", "Ping-pong: overlaps of piRNAs on opposite strands"
    else:
        signature, title = "ping_pong_sequence", "Ping-pong: piRNAs whose first bases pair"
    drawn = _signature(tables, signature, PING_PONG_OVERLAP, "overlap of 5' ends (nt)")
    if drawn is None:
        return None
    return Picture(drawn[0], title, f"The commonest overlap is 10 nt {drawn[1]}", "signatures")


def phasing(tables: Tables) -> Picture | None:
    drawn = _signature(tables, "phasing", 0, "gap from a 3' end to the next 5' end (nt)")
    if drawn is None:
        return None
    title = "Phasing: piRNAs that follow each other head to tail"
    return Picture(drawn[0], title, f"The commonest gap is 0 nt {drawn[1]}", "signatures")


def _signature(tables: Tables, name: str, expected: int, label: str) -> tuple[Figure, str] | None:
    """The figure, and the end of a sentence on how many samples peak at the expected distance."""
    scores = tables["summary"].set_index("sample")[f"{name}_z"].astype(float)
    table = tables["signatures"]
    table = table[(table["signature"] == name) & (table["distance"] <= LESSER_OVERLAPS[-1])]
    if scores.isna().all():
        return None
    figure, panels = grid(list(table["sample"].unique()), label, "share of pairs", height=1.7)
    n_peaks = 0
    for axes, (sample, rows) in zip(panels, table.groupby("sample", sort=False), strict=True):
        if np.isnan(scores[sample]):
            note(axes, "too few pairs")
            continue
        values = rows.set_index("distance")["value"].clip(lower=0)
        shares, is_expected = values / max(values.sum(), 1e-9), values.index == expected
        parts = pd.DataFrame({"rest": shares * ~is_expected, "expected": shares * is_expected})
        stack_columns(axes, parts, {"rest": PLAIN, "expected": HIGHLIGHT})
        note(axes, f"z = {scores[sample]:.1f}")
        n_peaks += values.idxmax() == expected
    panels[0].set(ylim=(0, 1.15 * panels[0].get_ylim()[1]))
    panels[0].locator_params("x", integer=True, steps=[1, 2, 5, 10])
    panels[0].yaxis.set_major_formatter(_percent)
    where = of_samples(n_peaks, len(panels))
    return figure, f"{where}, with z of {span(scores, '.1f')} at that distance."
