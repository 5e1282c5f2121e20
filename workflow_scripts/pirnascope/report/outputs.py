"""Figures with a panel per species, and saving a study's tables and figures."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pirnascope.io.tables import read_table, write_table
from pirnascope.report.page import render_image, render_table

type Outputs = dict[str, pd.DataFrame | Figure]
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


def save_outputs(outputs: Outputs, paths: Mapping[str, str], captions: str) -> None:
    """Write each output to the path of its name, and those with captions to `paths["section"]`."""
    for name, output in outputs.items():
        if isinstance(output, Figure):
            output.savefig(paths[name])
        else:
            write_table(output.round(4), paths[name])
    items = []
    for name, caption in yaml.safe_load(Path(captions).read_text()).items():
        path = Path(paths[name])
        if isinstance(outputs[name], Figure):
            items.append(render_image(path, caption))
        else:
            items.append(render_table(read_table(path), caption, path.name))
    Path(paths["section"]).write_text("\n".join(items), encoding="utf-8")
