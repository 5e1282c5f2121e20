"""What the study's pictures share."""

import textwrap
from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from pirnascope.report.outputs import MEASURED, MUTED
from pirnascope.study.study import Study

WIDTH, DPI = 11, 100
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A sample may have a $ in its name.
    "font.size": 9,
    "axes.titlesize": 9,
    "figure.labelsize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
CLASS_COLOURS = {
    "piRNA": MEASURED,
    "miRNA": "#e69f00",
    "siRNA-sized": "#56b4e9",
    "tRNA": "#009e73",
    "rRNA": "#cc79a7",
    "snRNA or snoRNA": "#7f4fa3",
    "simple repeat": "#8c6d31",
    "other": "#b8bec6",
}
BASE_COLOURS = {"A": "#009e73", "C": "#0072b2", "G": "#e69f00", "U": "#d55e00"}
HIGHLIGHT, PLAIN = "#d55e00", MUTED
# Without conditions, up to this many samples get a line each.
MOST_LINES = 6


class Picture(NamedTuple):
    """`caption` says what was measured, and `table` names the table with its numbers."""

    figure: Figure
    title: str
    caption: str
    table: str


def new_figure(height: float, width: float = WIDTH) -> Figure:
    return Figure((width, height), dpi=DPI, layout="constrained")


def grid(
    titles: Sequence[str], x_label: str, y_label: str, height: float = 2.1, share: bool = True
) -> tuple[Figure, list[Axes]]:
    """A panel per title. Many panels get smaller, so that fifty still fit on one screen."""
    columns = min(len(titles), 3 if len(titles) <= 12 else 6)
    rows, height = ceil(len(titles) / columns), height * min(1, 3.6 / columns)
    figure = new_figure(0.7 + rows * height, min(WIDTH, 1.5 + 4 * columns))
    panels = list(figure.subplots(rows, columns, sharex=share, sharey=share, squeeze=False).flat)
    for spare in range(len(titles), len(panels)):
        panels[spare].remove()
        panels[spare - columns].tick_params(labelbottom=True)
    for axes, title in zip(panels, titles, strict=False):
        axes.set_title(wrapped(title, 40 if columns <= 3 else 28), size=9 if columns <= 3 else 7)
    figure.supxlabel(x_label)
    figure.supylabel(y_label)
    return figure, panels[: len(titles)]


def wrapped(text: str, width: int) -> str:
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def add_legend(figure: Figure, colours: dict[str, Any]) -> None:
    patches = [Patch(color=colour) for colour in colours.values()]
    inches = [0.6 + 0.075 * len(label) for label in colours]
    width, height = figure.get_size_inches()
    columns = len(inches) if sum(inches) < width else max(1, int(width / max(inches)))
    figure.set_figheight(height + 0.2 * (ceil(len(inches) / columns) - 1))
    figure.legend(patches, list(colours), loc="outside upper center", ncols=columns)


def stack_columns(axes: Axes, table: pd.DataFrame, colours: dict[str, str]) -> None:
    """Stacked bars at the numbers of the index. One shape for each column draws quickly."""
    edges, below = np.append(table.index, table.index[-1] + 1) - 0.5, np.zeros(len(table))
    for name, colour in colours.items():
        if name in table and table[name].any():
            above = below + table[name].to_numpy()
            axes.stairs(above, edges, baseline=below, fill=True, color=colour)
            below = above


def note(axes: Axes, text: str, x: float = 0.97, y: float = 0.95) -> None:
    axes.text(x, y, text, transform=axes.transAxes, ha="right", va="top", fontsize=8)


def sample_groups(study: Study, among: Sequence[str]) -> dict[str, list[str]]:
    """The samples that are averaged into one line: those of a condition, if there are any."""
    samples = [each for each in study.samples if each.name in among and each.name in study.factors]
    has_few = len(samples) <= MOST_LINES
    groups: dict[str, list[str]] = {}
    for sample in samples:
        label = sample.condition or (sample.name if has_few else "samples without a condition")
        groups.setdefault(label, []).append(sample.name)
    return groups


def group_colours(study: Study) -> dict[str, Any]:
    """The same in every picture."""
    labels = list(sample_groups(study, study.names))
    palette = colormaps["tab10" if len(labels) <= 10 else "tab20"]
    return {label: palette(number % palette.N) for number, label in enumerate(labels)}


def span(values: pd.Series, pattern: str) -> str:
    """Such as "12% to 40%", or one value if they agree."""
    low, high = (format(value, pattern) for value in (values.min(), values.max()))
    return low if low == high else f"{low} to {high}"


def of_samples(count: int, total: int) -> str:
    return "in the sample" if count == total == 1 else f"in {count} of {total} samples"
