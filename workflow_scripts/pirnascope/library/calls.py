"""Calling a library's reads. Commands, rules and the Python API all come through here."""

from typing import Any, NamedTuple

import numpy as np

from pirnascope.io.text import PathLike
from pirnascope.learning.calibration import THRESHOLD
from pirnascope.library.known_rnas import KnownRNAs, shipped_known_rnas
from pirnascope.library.reading import Library
from pirnascope.read_model.model import Model
from pirnascope.read_model.share import estimate_share


class Calls(NamedTuple):
    """Arrays with a row for each of the library's, and the figures of the whole."""

    score: np.ndarray
    call: np.ndarray
    reason: np.ndarray
    rna_class: np.ndarray
    summary: dict[str, Any]


def call_library(
    library: Library,
    model: Model,
    known: KnownRNAs | None = None,
    reference: PathLike | None = None,
    threads: int = 1,
) -> Calls:
    """A piece of a known RNA is never a piRNA."""
    batches = [(np.empty(0), np.empty(0, object))]
    batches += model.score_batches(library.encoded, reference, threads)
    score, reason = map(np.concatenate, zip(*batches, strict=True))
    score[library.untrimmed], reason[library.untrimmed] = np.nan, "not trimmed"
    reads = library.encoded
    classes = (known or shipped_known_rnas()).classify(reads)
    is_pirna = (score > THRESHOLD) & (classes == "")
    call = np.select([reason != "", is_pirna], ["skipped", "piRNA"], "other").astype(object)
    estimate = estimate_share(model.card, reads.lengths, score, library.counts)
    summary = {"reads": int(library.counts.sum()), "estimate": estimate}
    return Calls(score, call, reason, np.where(classes == "", call, classes), summary)
