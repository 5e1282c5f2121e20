"""Centromeres and telomeres, from whichever tables an assembly has."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Genome
from pirnascope.genome.tracks import empty_track, sort_track


def find_landmarks(
    genome: Genome, tables: Mapping[str, pd.DataFrame], centromere_ends: Mapping[str, str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The centromere and the telomere track, from the tracks `gaps` and `centromeres`.

    Where chromosome arms are separate sequences, `centromere_ends` names the end, left or right,
    that faces the centromere. Without annotated telomeres, the other ends stand for them.
    """
    sides = np.full(len(genome.names), "", object)
    arms = genome.find_chromosomes(pd.Series(list(centromere_ends), dtype=object))
    if len(arms) and (arms < 0).all():
        raise InputError(f"centromere_ends: the genome has none of {', '.join(centromere_ends)}")
    sides[arms[arms >= 0]] = np.array(list(centromere_ends.values()))[arms >= 0]

    gaps = tables.get("gaps", empty_track())
    centromeres = _join(
        _of_kind(gaps, "centromere"),
        _of_kind(tables.get("centromeres", empty_track()), "centromere", "acen", ""),
        _points(genome.starts[sides == "left"], genome.ends[sides == "right"] - 1),
    )
    telomeres = _of_kind(gaps, "telomere")
    if telomeres.empty and len(centromeres):
        known = np.isin(
            np.arange(len(sides)), genome.chromosome_at(centromeres["start"].to_numpy())
        )
        telomeres = _points(
            genome.starts[known & (sides != "left")], genome.ends[known & (sides != "right")] - 1
        )
    return centromeres, _join(telomeres)


def _of_kind(track: pd.DataFrame, *kinds: str) -> pd.DataFrame:
    return track[track["kind"].isin(kinds)] if len(track) else track


def _points(*positions: np.ndarray) -> pd.DataFrame:
    starts = np.concatenate(positions)
    return pd.DataFrame({"start": starts, "end": starts + 1})


def _join(*tracks: pd.DataFrame) -> pd.DataFrame:
    return sort_track(pd.concat(track[["start", "end"]] for track in tracks))
