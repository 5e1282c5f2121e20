"""The figures of one library, as a record that can be saved as JSON."""

from typing import Any

import numpy as np
import pandas as pd

from pirnascope.library import signatures
from pirnascope.library.calls import Calls
from pirnascope.library.reading import Library
from pirnascope.library.summary import describe
from pirnascope.sequence.alphabet import UNKNOWN, Encoded
from pirnascope.study.sample import SHORTEST_ALIGNED

type Profile = dict[str, Any]
LENGTHS = np.arange(15, 41)
POSITIONS = np.arange(1, SHORTEST_ALIGNED + 1)
# How many bases may have been left on the 5' end, and how many reads it takes to tell.
MOST_LEFT_ON, FEWEST_TO_JUDGE = 5, 200


def profile_reads(library: Library, calls: Calls) -> Profile:
    trimmed = np.flatnonzero(~library.untrimmed)
    reads = pd.DataFrame(
        {
            "count": library.counts[trimmed],
            "length": library.encoded.lengths[trimmed],
            "call": pd.Categorical(calls.call[trimmed]),
            "class": pd.Categorical(calls.rna_class[trimmed]),
            "first": _first_bases(library.encoded, trimmed, 1)[:, 0],
        },
        trimmed,
    )
    pirnas = reads[reads["call"] == "piRNA"].sort_values("count", ascending=False, kind="stable")
    bases = _first_bases(library.encoded, pirnas.index.to_numpy(), len(POSITIONS))
    excess, pairs = signatures.sequence_signature(bases)
    return {
        "summary": calls.summary,
        "description": describe(calls.summary).splitlines(),
        "layouts": sorted(set(library.layouts)),
        "cannot_judge": library.cannot_judge,
        "not_trimmed": int(library.counts[library.untrimmed].sum()),
        "by_call": reads.groupby("call", observed=True)["count"].sum().to_dict(),
        "by_class": reads.groupby("class", observed=True)["count"].sum().to_dict(),
        "by_length": _totals(reads, ["class", "length"]),
        "by_first_base": _totals(reads[reads["first"] != UNKNOWN], ["first", "length"]),
        "pirna_bases": [np.bincount(each, minlength=5)[:4].tolist() for each in bases.T],
        "distinct_pirnas": len(pirnas),
        "commonest_pirna": int(pirnas["count"].to_numpy().max(initial=0)),
        "share_1u": _share(bases[:, 0] == 3, pirnas["count"]),
        "share_10a": _share(bases[:, 9] == 0, pirnas["count"]),
        "sequence_ping_pong": {"excess": excess.tolist(), "pairs": pairs.tolist()},
        "warnings": _trimming_warnings(reads, library.encoded),
    }


def profile_loci(counts: np.ndarray, n_loci: np.ndarray, pirna_loci: pd.DataFrame) -> Profile:
    groups = {"unique": n_loci == 1, "multiple": n_loci > 1, "unmapped": n_loci == 0}
    measured = {
        "ping_pong": signatures.ping_pong_signature(pirna_loci),
        "phasing": signatures.phasing_signature(pirna_loci),
    }
    return {"mapping": {name: int(counts[rows].sum()) for name, rows in groups.items()}} | {
        name: [each.tolist() for each in signature] for name, signature in measured.items()
    }


def signature_of(profile: Profile, name: str) -> signatures.Signature:
    return signatures.Signature(*np.array(profile[name]))


def _first_bases(reads: Encoded, rows: np.ndarray, width: int) -> np.ndarray:
    bases = np.full((len(rows), width), UNKNOWN, np.uint8)
    starts, lengths = reads.offsets[rows], reads.lengths[rows]
    for position in range(width):
        has_one = lengths > position
        bases[has_one, position] = reads.codes[starts[has_one] + position]
    return bases


def _totals(reads: pd.DataFrame, keys: list[str]) -> list[list[Any]]:
    totals = reads.groupby(keys, observed=True)["count"].sum().reset_index()
    return totals.to_dict("split")["data"]


def _share(has_base: np.ndarray, counts: pd.Series) -> float | None:
    return float(np.average(has_base, weights=counts)) if counts.sum() else None


def _trimming_warnings(reads: pd.DataFrame, encoded: Encoded) -> list[str]:
    """piRNAs and miRNAs both tend to start with U, so a U further in means bases were left on."""
    warnings = []
    rows = reads.index[reads["class"].isin(["piRNA", "miRNA", "other"])].to_numpy()
    if len(rows) >= FEWEST_TO_JUDGE:
        shares = (_first_bases(encoded, rows, MOST_LEFT_ON + 1) == 3).mean(axis=0)
        if shares.max() > shares[0] + 0.15:
            position = shares.argmax() + 1
            warnings.append(f"trimming looks shifted: U is commonest at position {position}, not 1")
    mirnas = reads[reads["class"] == "miRNA"]
    if mirnas["count"].sum() >= FEWEST_TO_JUDGE:
        peak = mirnas.groupby("length")["count"].sum().idxmax()
        if not 21 <= peak <= 24:
            warnings.append(f"trimming looks shifted: miRNA reads peak at {peak} nt, not 21-24")
    return warnings
