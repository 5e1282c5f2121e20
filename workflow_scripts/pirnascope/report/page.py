"""The report: one page that opens offline."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata, resources
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader

from pirnascope import __version__
from pirnascope.genome.programs import installed_versions
from pirnascope.io.tables import read_table
from pirnascope.report.verdicts import verdicts

LIBRARIES = ("numpy", "numba", "pandas", "scikit-learn", "lightgbm", "ViennaRNA", "cutadapt")
MOST_ROWS = 150


def render_page(
    files: Iterable[str],
    metrics: pd.DataFrame,
    on_own_data: set[tuple[str, str]],
    simulated: Sequence[str],
    missing: Sequence[str],
    sources: Mapping[str, Mapping[str, str]],
    settings: Mapping[str, Any],
) -> str:
    """`files` are tables and figures; contents.yaml gives their order and captions."""
    by_name = {Path(path).stem: Path(path) for path in files}
    contents = yaml.safe_load(resources.files(__package__).joinpath("contents.yaml").read_text())
    sections = {
        title: [_item(by_name[name], caption) for name, caption in items.items() if name in by_name]
        for title, items in contents.items()
    }
    versions = {"pirnascope": __version__} | {name: metadata.version(name) for name in LIBRARIES}
    environment = Environment(loader=PackageLoader(__package__, ""), autoescape=True)
    environment.filters["cell"] = _cell
    return environment.get_template("page.html").render(
        verdicts=verdicts(metrics, on_own_data),
        sections={title: items for title, items in sections.items() if items},
        simulated=simulated,
        missing=missing,
        sources=pd.DataFrame(
            [{"source": name, **record} for name, record in sources.items()],
            columns=["source", "address", "sha256", "failure"],
        ).dropna(axis=1, how="all"),
        settings=pd.DataFrame(settings.items(), columns=["setting", "value"]),
        versions=pd.DataFrame(
            (versions | installed_versions()).items(), columns=["software", "version"]
        ),
    )


def _item(path: Path, caption: str) -> dict[str, Any]:
    item: dict[str, Any] = {"file": path.name, "caption": caption}
    if path.suffix == ".png":
        return item | {"image": base64.b64encode(path.read_bytes()).decode()}
    table = read_table(path).convert_dtypes()
    return item | {"table": table.head(MOST_ROWS).dropna(axis=1, how="all"), "rows": len(table)}


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if pd.api.types.is_integer(value):
        return f"{value:,}"
    return f"{value:.{4 if abs(value) <= 1 else 2}f}" if isinstance(value, float) else str(value)
