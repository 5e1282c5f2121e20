"""A row of figures for each sample, with the reasons not to trust it."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from pirnascope.library import signatures
from pirnascope.library.judging import NO_PIRNAS, NOT_JUDGED, PIRNAS
from pirnascope.library.summary import CALLS
from pirnascope.study.design import Sample
from pirnascope.study.profile import Profile, signature_of
from pirnascope.study.sample import SHORTEST_ALIGNED
from pirnascope.study.scaling import STRUCTURAL
from pirnascope.study.study import Study

COLUMNS = (
    *("sample", "species", "reads", "not_trimmed", *CALLS, "estimated_share", "estimated_fdr"),
    *("share_1u", "share_10a", "ping_pong_peak", "ping_pong_z", "phasing_z", "notes", "kits"),
    *("condition", "batch", "verdict", "pirna_lengths", "distinct_pirnas", "study_pirnas"),
    *("ping_pong_product_z", "ping_pong_sequence_z", "mapped_share", "unique_share"),
    *("scaled_to", "size_factor", "concerns"),
)
FEWEST_READS = 10_000
MOST_UNTRIMMED, MOST_SHORT, MOST_STRUCTURAL, MOST_IN_ONE_PIRNA = 0.5, 0.5, 0.8, 0.5
LEAST_MAPPED, MOST_FALSE, POOR_SHARE = 0.5, 0.2, 0.05
_WHOLE_NUMBERS = (
    "reads",
    "not_trimmed",
    *CALLS,
    "ping_pong_peak",
    "distinct_pirnas",
    "study_pirnas",
)


def summarise(study: Study) -> pd.DataFrame:
    odd_ones = {name for names in list(layout_groups(study).values())[1:] for name in names}
    rows = []
    for sample in study.listed:
        row: dict[str, Any] = sample._asdict() | {"sample": sample.name}
        if failure := study.failures.get(sample.name):
            row |= {"verdict": "not read", "notes": failure, "concerns": failure}
        else:
            profile = study.profiles[sample.name]
            row |= _figures(study, sample, profile) | _signatures(profile)
            concerns = _concerns(row, profile)
            if sample.name in odd_ones:
                concerns.append("trimmed differently from most samples")
            row["concerns"] = "; ".join(concerns)
            row["notes"] = "; ".join([*_abundance_notes(row), *concerns])
        rows.append(row)
    return pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(_WHOLE_NUMBERS, "Int64"))


def layout_groups(study: Study) -> dict[str, list[str]]:
    """The samples by how they were trimmed, the largest group first."""
    groups = defaultdict(list)
    for name in study.names:
        if study.classes[name].sum():
            groups["; ".join(study.profiles[name]["layouts"])].append(name)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _figures(study: Study, sample: Sample, profile: Profile) -> dict[str, Any]:
    summary = profile["summary"]
    row = {call: profile["by_call"].get(call, 0) for call in CALLS}
    row["reads"] = sum(row.values()) + profile["not_trimmed"]
    row |= {
        key: profile[key] for key in ("not_trimmed", "share_1u", "share_10a", "distinct_pirnas")
    }
    if total := sum(profile.get("mapping", {}).values()):
        row["mapped_share"] = 1 - profile["mapping"]["unmapped"] / total
        row["unique_share"] = profile["mapping"]["unique"] / total
    lengths = summary.get("pirna_lengths") or []
    return row | {
        "verdict": summary["verdict"],
        "estimated_share": summary["pirna_share"],
        "estimated_fdr": summary["false_discovery_rate"],
        "pirna_lengths": " to ".join(map(str, dict.fromkeys(lengths[:1] + lengths[-1:]))),
        "study_pirnas": study.pirnas[sample.name],
        "kits": "; ".join(profile["layouts"]),
        "scaled_to": study.pool.scaling.method,
        "size_factor": study.factors.get(sample.name),
    }


def _signatures(profile: Profile) -> dict[str, Any]:
    by_sequence = {key: np.array(values) for key, values in profile["sequence_ping_pong"].items()}
    row = {"ping_pong_sequence_z": signatures.sequence_z(**by_sequence)}
    if "ping_pong" in profile:
        ping_pong = signature_of(profile, "ping_pong")
        row["ping_pong_z"] = signatures.ping_pong_z(ping_pong)[0]
        row["ping_pong_product_z"] = signatures.ping_pong_product_z(ping_pong)[0]
        row["phasing_z"] = signatures.phasing_z(signature_of(profile, "phasing"))[0]
        if np.isfinite(row["ping_pong_z"]):
            overlaps = signatures.LESSER_OVERLAPS
            row["ping_pong_peak"] = overlaps[ping_pong.lesser[0, : len(overlaps)].argmax()]
    return row


def _abundance_notes(row: dict[str, Any]) -> list[str]:
    if row["verdict"] == NO_PIRNAS:
        return ["no evidence of piRNAs", "piRNA-poor"]
    if row["verdict"] == PIRNAS and (row["estimated_share"] or 0) < POOR_SHARE:
        return ["piRNA-poor"]
    return []


def _concerns(row: dict[str, Any], profile: Profile) -> list[str]:
    reads, concerns = row["reads"], list(profile["warnings"])
    if not reads:
        return ["no reads"]
    if row["verdict"] == NOT_JUDGED:
        concerns.append(profile["cannot_judge"] or "too few reads to judge")
    if reads < FEWEST_READS:
        concerns.append(f"only {reads:,} reads")
    if (share := row["not_trimmed"] / reads) > MOST_UNTRIMMED:
        concerns.append(f"{share:.0%} of reads could not be trimmed")
    short = sum(count for _, length, count in profile["by_length"] if length < SHORTEST_ALIGNED)
    if (share := short / reads) > MOST_SHORT:
        concerns.append(f"{share:.0%} of reads are shorter than {SHORTEST_ALIGNED} nt")
    structural = sum(profile["by_class"].get(name, 0) for name in STRUCTURAL)
    if (share := structural / reads) > MOST_STRUCTURAL:
        concerns.append(f"{share:.0%} of reads are pieces of rRNA, tRNA, snRNA or snoRNA")
    if (share := row.get("mapped_share", 1)) < LEAST_MAPPED:
        concerns.append(f"only {share:.0%} of reads align to the genome")
    if row["piRNA"] and (share := row["estimated_fdr"] or 0) > MOST_FALSE:
        concerns.append(f"an estimated {share:.0%} of the calls are false")
    if row["piRNA"] and (share := profile["commonest_pirna"] / row["piRNA"]) > MOST_IN_ONE_PIRNA:
        concerns.append(f"one sequence makes {share:.0%} of the piRNA reads")
    if row["size_factor"] is None:
        concerns.append("no reads to scale to, so it is left out of comparisons")
    return concerns
