"""A study's figures as MultiQC's custom content: `multiqc results/` finds them."""

from pathlib import Path
from typing import Any

from pirnascope.io.tables import write_record
from pirnascope.study.tables import Tables

_SHARE = {"format": "{:.2f}", "min": 0, "max": 1}
GENERAL = {
    "piRNA": {"title": "piRNA reads", "format": "{:,.0f}"},
    "estimated_share": {"title": "piRNA share", **_SHARE},
    "share_1u": {"title": "1U", **_SHARE},
    "share_10a": {"title": "10A", **_SHARE},
    "ping_pong_z": {"title": "Ping-pong z"},
    "mapped_share": {"title": "Aligned", **_SHARE},
}


def write_multiqc(tables: Tables, folder: Path) -> None:
    summary = tables["summary"].set_index("sample")[list(GENERAL)].astype(float)
    lengths, signatures = tables["by_length"], tables["signatures"]
    ping_pong = signatures[signatures["signature"] == "ping_pong_product"]
    sections = {
        "general": {
            "plot_type": "generalstats",
            "headers": GENERAL,
            "data": {name: row.dropna().to_dict() for name, row in summary.iterrows()},
        },
        "classes": _plot("bargraph", "Classes of RNA", lengths, "class", "reads"),
        "lengths": _plot("linegraph", "Read lengths", lengths, "length", "reads"),
        "ping_pong": _plot("linegraph", "Overlaps of 5' ends", ping_pong, "distance", "value"),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, section in sections.items():
        if section["data"]:
            header = {
                "id": f"pirnascope_{name}",
                "parent_id": "pirnascope",
                "parent_name": "pirnascope",
            }
            write_record(header | section, folder / f"pirnascope_{name}_mqc.json")


def _plot(kind: str, title: str, table: Any, key: str, value: str) -> dict[str, Any]:
    data = {
        name: rows.groupby(key)[value].sum().to_dict() for name, rows in table.groupby("sample")
    }
    config = {"id": f"pirnascope_{key}_plot", "title": f"pirnascope: {title}"}
    return {"section_name": title, "plot_type": kind, "pconfig": config, "data": data}
