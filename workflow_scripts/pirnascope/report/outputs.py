"""Figures with a panel per species, and saving a study's tables and figures."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pirnascope.io.tables import write_table

Outputs = dict[str, pd.DataFrame | Figure]
PANELS_PER_ROW = 3
MEASURED, PUBLISHED, MUTED = "#1f6fb2", "#b35900", "#8a8f98"


class Panels:
    """Iterating gives each name with its axes."""

    def __init__(
        self, names: Iterable[str], x_label: str, y_label: str, height: float = 3.4
    ) -> None:
        self.names = list(names)
        columns, rows = min(len(self.names), PANELS_PER_ROW), ceil(len(self.names) / PANELS_PER_ROW)
        self.figure = Figure((0.8 + 3.9 * columns, height * rows), dpi=110, layout="constrained")
        self.axes = [self.figure.add_subplot(rows, columns, n + 1) for n in range(len(self.names))]
        for name, axes in self:
            axes.set(title=name, xlabel=x_label, ylabel=y_label)
            axes.spines[["top", "right"]].set_visible(False)

    def __iter__(self) -> Iterator[tuple[str, Axes]]:
        return zip(self.names, self.axes, strict=True)

    def with_legends(self, **options: Any) -> Figure:
        for axes in self.axes:
            if axes.get_legend_handles_labels()[0]:
                axes.legend(fontsize=8, frameon=False, **options)
        return self.figure


def save_outputs(outputs: Mapping[str, pd.DataFrame | Figure], paths: Iterable[str]) -> None:
    """Each file gets the output that is named like it."""
    for path in map(Path, paths):
        if isinstance(output := outputs[path.stem], Figure):
            output.savefig(path)
        else:
            write_table(output.round(4), path)
