"""The report: one page that opens offline, joined from each study's section."""

import base64
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader

from pirnascope import __version__
from pirnascope.genome.programs import installed_versions

LIBRARIES = ("numpy", "numba", "pandas", "scikit-learn", "lightgbm", "ViennaRNA", "cutadapt")
MOST_ROWS = 150


def write_page(
    path: str,
    sections: Mapping[str, str],
    simulated: Sequence[str],
    errors: Sequence[str],
    notices: Sequence[str],
    sources: Sequence[Mapping[str, str]],
    settings: Mapping[str, Any],
) -> None:
    """`sections` are HTML by title. Empty ones are left out."""
    versions = {"pirnascope": __version__} | {name: metadata.version(name) for name in LIBRARIES}
    versions |= installed_versions()
    provenance = {
        "Settings": pd.DataFrame(settings.items(), columns=["setting", "value"]),
        "Versions": pd.DataFrame(versions.items(), columns=["software", "version"]),
        "Sources, with the checksum of each file as used": pd.DataFrame(sources),
    }
    page = _render(
        "page.html",
        sections={title: html for title, html in sections.items() if html},
        provenance=[render_table(table, caption) for caption, table in provenance.items()],
        simulated=simulated,
        errors=errors,
        notices=notices,
    )
    Path(path).write_text(page, encoding="utf-8")


def render_table(table: pd.DataFrame, caption: str, file_name: str = "") -> str:
    if table.empty:
        return ""
    shown = table.head(MOST_ROWS).convert_dtypes().dropna(axis=1, how="all")
    return _render("item.html", table=shown, rows=len(table), caption=caption, file=file_name)


def render_image(png: Path, caption: str) -> str:
    image = base64.b64encode(png.read_bytes()).decode()
    return _render("item.html", image=image, caption=caption, file=png.name)


def _render(template: str, **values: Any) -> str:
    environment = Environment(loader=PackageLoader("pirnascope.report", ""), autoescape=True)
    environment.filters["cell"] = _cell
    return environment.get_template(template).render(values)


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if pd.api.types.is_integer(value):
        return f"{value:,}"
    return f"{value:.{4 if abs(value) <= 1 else 2}f}" if isinstance(value, float) else str(value)
