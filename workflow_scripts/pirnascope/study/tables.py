"""Tables and figures across samples."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from pirnascope.library.signatures import GAPS, OVERLAPS, PING_PONG_OVERLAP, z_score
from pirnascope.report.outputs import MEASURED, MUTED, Outputs, Panels

Profiles = Mapping[str, Mapping[str, Any]]
CLASSES = ("piRNA", "miRNA", "tRNA", "rRNA", "snRNA or snoRNA", "other", "skipped")
COLOURS = (MEASURED, "#2da44e", "#bf8700", "#cf222e", "#8250df", MUTED, "#d0d7de")


def count_matrix(samples: Iterable[tuple[str, pd.DataFrame]]) -> pd.DataFrame:
    """Each piRNA's reads in each sample, as whole numbers."""
    columns = {
        name: calls[calls["call"] == "piRNA"].set_index("sequence")["count"]
        for name, calls in samples
    }
    return pd.DataFrame(columns).fillna(0).astype(int).sort_index().reset_index(names="sequence")


def tabulate(profiles: Profiles) -> Outputs:
    return {
        "samples_summary": pd.DataFrame(_summary(name, each) for name, each in profiles.items()),
        "samples_families": _families(profiles),
        "samples_lengths": _lengths(profiles),
        "samples_ping_pong": _signature(profiles, "ping_pong", OVERLAPS, "overlap of 5' ends (nt)"),
        "samples_phasing": _signature(
            profiles, "phasing", GAPS, "gap from 3' end to next 5' end (nt)"
        ),
    }


def _summary(name: str, profile: Mapping[str, Any]) -> dict[str, Any]:
    trimmed = sum(profile["by_call"].values())
    row = {"sample": name, "species": profile["species"], "reads": trimmed + profile["not_trimmed"]}
    row |= {"not_trimmed": profile["not_trimmed"], **profile["by_call"]}
    notes = list(profile["warnings"])
    row["estimated_share"] = profile["summary"]["pirna_share"]
    row["estimated_fdr"] = profile["summary"]["false_discovery_rate"]
    row["verdict"] = profile["summary"]["verdict"]
    row |= {key: profile[key] for key in ("share_1u", "share_10a")}
    if any(profile.get("ping_pong", [])):
        overlaps = pd.Series(profile["ping_pong"], OVERLAPS)
        row |= {
            "ping_pong_peak": overlaps.idxmax(),
            "ping_pong_z": z_score(overlaps, PING_PONG_OVERLAP),
        }
        row["phasing_z"] = z_score(pd.Series(profile["phasing"], GAPS), 0)
    return row | {"notes": "; ".join(notes), "kits": "; ".join(profile["kits"])}


def _families(profiles: Profiles) -> pd.DataFrame:
    """Weighted piRNA reads, rounded, by transposon family and strand."""
    rows = [
        (name, each["species"], *row)
        for name, each in profiles.items()
        for row in each.get("families", [])
    ]
    table = pd.DataFrame(rows, columns=["_sample", "species", "family", "strand", "reads"])
    wide = table.pivot(index=["species", "family", "strand"], columns="_sample", values="reads")
    wide = wide.reindex(columns=list(profiles)).astype(float).fillna(0).round().astype(int)
    return wide.iloc[(-wide.sum(axis=1)).argsort(kind="stable")].reset_index()


def _lengths(profiles: Profiles) -> Figure:
    panels = Panels(profiles, "length (nt)", "reads")
    for name, axes in panels:
        table = pd.DataFrame(profiles[name]["by_length"], columns=["class", "length", "reads"])
        stacked = pd.Series(0, range(15, 41))
        for kind, colour in zip(CLASSES, COLOURS, strict=True):
            reads = (
                table[table["class"] == kind]
                .set_index("length")["reads"]
                .reindex(stacked.index, fill_value=0)
            )
            axes.bar(stacked.index, reads, bottom=stacked, color=colour, label=kind)
            stacked = stacked + reads
    return panels.with_legends()


def _signature(profiles: Profiles, key: str, positions: Any, label: str) -> Figure:
    panels = Panels(profiles, label, "piRNA reads, weighted", height=2.8)
    for name, axes in panels:
        if key in profiles[name]:
            axes.bar(positions, profiles[name][key], color=MEASURED)
            axes.locator_params("x", integer=True)
        else:
            axes.text(0.5, 0.5, "needs a genome", ha="center")
    return panels.figure
