"""The study's section of the report."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader
from matplotlib import rc_context

from pirnascope.study.design import designs_of
from pirnascope.study.page import findings, sample_pictures, study_pictures
from pirnascope.study.page.drawing import STYLE, Picture, new_figure
from pirnascope.study.study import Study
from pirnascope.study.summary import layout_groups
from pirnascope.study.tables import Tables

LISTED_CLUSTERS = 10
# Programs may look for these files, so they are there even without data.
ALWAYS_SAVED = ("lengths", "ping_pong", "phasing")


def draw(study: Study, tables: Tables, folder: Path) -> dict[str, Picture]:
    """Saves each picture that the study has the data for, as `samples_<name>.png`."""
    folder.mkdir(parents=True, exist_ok=True)
    with rc_context(STYLE):
        pictures = {
            "classes": sample_pictures.composition(tables),
            "mapping": sample_pictures.mapping(tables),
            "lengths": sample_pictures.lengths(tables),
            "first_base": sample_pictures.first_base(tables),
            "logos": sample_pictures.logos(tables),
            "ping_pong": sample_pictures.ping_pong(tables),
            "phasing": sample_pictures.phasing(tables),
            "pca": study_pictures.pca(study, tables),
            "differences": study_pictures.changes(study, tables),
            "clusters": study_pictures.top_clusters(study, tables),
            "families": study_pictures.top_families(study, tables),
            "family_coverage": study_pictures.family_coverage(study, tables),
        }
        for name, picture in pictures.items():
            path = folder / f"samples_{name}.png"
            path.unlink(missing_ok=True)
            if picture:
                picture.figure.savefig(path)
            elif name in ALWAYS_SAVED:
                figure = new_figure(1, 4)
                figure.text(0.5, 0.5, "Not measured: see report.html", ha="center")
                figure.savefig(path)
    return {name: picture for name, picture in pictures.items() if picture}


def render_section(
    study: Study, tables: Tables, pictures: Mapping[str, Picture], folder: Path
) -> str:
    scaling, scaling_caution = findings.describe_scaling(study)
    summary, designs = tables["summary"], designs_of(study.listed).values()
    clusters = tables["clusters"].head(LISTED_CLUSTERS)
    images = {name: (folder / f"samples_{name}.png").read_bytes() for name in pictures}
    environment = Environment(loader=PackageLoader("pirnascope.study.page", ""), autoescape=True)
    return environment.get_template("section.html").render(
        failures=study.failures,
        layouts=layout_groups(study),
        samples=_records(summary),
        verdicts=summary["verdict"].value_counts().to_dict(),
        has_coordinates=bool(study.having("cluster_reads")),
        has_transposons=bool(study.having("families")),
        has_repeats=study.pool.clusters["repeat_share"].notna().any(),
        has_conditions=any(sample.condition for sample in study.listed),
        has_batches=any(len({each.batch for each in design.samples}) > 1 for design in designs),
        without_condition=[sample.name for sample in study.samples if not sample.condition],
        scaling=scaling,
        scaling_caution=scaling_caution,
        findings=findings.describe_comparisons(study, tables),
        pictures=pictures,
        images={name: b64encode(image).decode() for name, image in images.items()},
        clusters=_records(clusters.loc[:, ~clusters.columns.duplicated()]),
        notes={name: study.profiles[name]["description"] for name in study.names},
    )


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")
