"""Which transposon family each read comes from, and on which strand.

`hits` have the columns of loci, and `family` (a code in `families`) and `antisense`.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Chromosomes
from pirnascope.genome.queries import Ranges
from pirnascope.genome.repeats import transposons_of
from pirnascope.library.signatures import Signature, ping_pong_signature, row_holding

# Copies in a genome differ from their consensus, so reads get more mismatches than on the genome.
MISMATCHES = 2
COVERAGE_BIN = 50
STRANDS = ("sense", "antisense")
# Longer than any genome, so that each family can have a copy of the axis to itself.
_FAMILY_SPACING = 2**40
# As in ROO_I and ROO_LTR, CER1-I_CE and CER1-LTR_CE, Copia2_LTR_DM, or MERVL-int.
_PART = re.compile(r"(?<=.)[-_](?:I|LTR|int)(?=(?:[-_][A-Za-z]{2,4})?$)", re.IGNORECASE)


class Transposons(NamedTuple):
    families: list[str]
    hits: pd.DataFrame


def families_of(names: Sequence[str]) -> list[str]:
    """The family of each name. An element's LTR and its inner part make one family."""
    plain = [name.partition("#")[0] for name in names]
    stripped = [_PART.sub("", name) for name in plain]
    # Libraries give the species' tag to one part only, as in Copia2_I and Copia2_LTR_DM.
    untagged = [_PART.split(name)[0] for name in plain]
    bare = {name for name, whole in zip(stripped, plain, strict=True) if name != whole}
    return [
        short if short in bare else name for name, short in zip(stripped, untagged, strict=True)
    ]


def in_annotated_copies(loci: pd.DataFrame, copies: pd.DataFrame) -> Transposons:
    """`copies` is a track of transposons on the axis of the loci."""
    names = copies["name"].astype("category").cat
    codes, families = pd.factorize(np.array(families_of(list(names.categories)), object))
    copy = row_holding(copies, loci)
    hits, copy = loci[copy >= 0], copy[copy >= 0]
    hits = hits.assign(
        family=codes.astype(np.int32)[names.codes.to_numpy()[copy]],
        antisense=copies["reverse"].to_numpy()[copy] != hits["reverse"],
    )
    return Transposons(list(families), hits)


def on_consensus(loci: pd.DataFrame, consensus: Chromosomes) -> Transposons:
    """`loci` lie on the consensus sequences. Those of satellites and RNA genes are dropped."""
    return in_annotated_copies(loci, _as_track(consensus))


def _as_track(consensus: Chromosomes) -> pd.DataFrame:
    columns = {"start": consensus.starts, "end": consensus.ends, "name": consensus.names}
    return transposons_of(pd.DataFrame(columns).assign(kind="", reverse=False))


def count_families(transposons: Transposons) -> np.ndarray:
    """Weighted reads, with a row per family and a column per strand."""
    families, hits = transposons
    cells = 2 * hits["family"].to_numpy(int) + hits["antisense"].to_numpy(int)
    return np.bincount(cells, hits["weight"], 2 * len(families)).reshape(-1, 2)


def ping_pong_by_family(transposons: Transposons) -> Signature:
    families, hits = transposons
    shift = hits["family"].to_numpy(int) * _FAMILY_SPACING
    apart = hits.assign(start=hits["start"] + shift, end=hits["end"] + shift)
    starts = np.arange(len(families)) * _FAMILY_SPACING
    return ping_pong_signature(apart, Ranges(starts, starts + _FAMILY_SPACING))


def consensus_bins(consensus: Chromosomes) -> pd.DataFrame:
    """Short stretches of every consensus, on its axis, with the `family`."""
    track = _as_track(consensus)
    track["family"] = families_of(list(track["name"]))
    n_bins = -((track["start"] - track["end"]) // COVERAGE_BIN)
    bins = track.loc[track.index.repeat(n_bins), ["family", "name", "start", "end"]]
    bins["start"] += COVERAGE_BIN * bins.groupby(level=0).cumcount()
    bins["end"] = np.minimum(bins["start"] + COVERAGE_BIN, bins["end"])
    return bins.rename(columns={"name": "consensus"}).reset_index(drop=True)
