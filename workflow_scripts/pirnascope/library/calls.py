"""Calling a library's reads. Commands, rules and the Python API all come through here."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pirnascope.io.text import PathLike
from pirnascope.learning.calibration import THRESHOLD
from pirnascope.library.judging import Reads, judge_library
from pirnascope.library.known_rnas import CLASS_OF_ROLE, KnownRNAs, shipped_known_rnas
from pirnascope.library.reading import Library
from pirnascope.library.summary import CALLS, CLASSES, REASONS, summarise
from pirnascope.read_model.model import Model
from pirnascope.sequence.alphabet import UNKNOWN
from pirnascope.sequence.simple_repeats import is_simple_repeat

if TYPE_CHECKING:
    import pandas as pd

    from pirnascope.genome.assembly import Genome

SHORTEST_JUDGED, LONGEST_JUDGED = 18, 40
SIRNA_LENGTHS = range(20, 24)


class Calls(NamedTuple):
    """Arrays with a row for each of the library's, and the figures of the whole.

    `score` and `probability` are NaN where there is none.
    """

    score: np.ndarray
    probability: np.ndarray
    call: np.ndarray
    reason: np.ndarray
    rna_class: np.ndarray
    summary: dict[str, Any]


def call_library(
    library: Library,
    model: Model | None = None,
    known: KnownRNAs | None = None,
    loci: pd.DataFrame | None = None,
    genome: Genome | None = None,
    reference: PathLike | None = None,
    threads: int = 1,
) -> Calls:
    """Find the piRNAs among a library's reads. A model, loci and a genome each add evidence.

    `loci` replace those that the library came with, and are on the axis of `genome`.
    `reference` is for a model that uses genomic context.
    """
    encoded, lengths = library.encoded, library.encoded.lengths
    reason = _skip_reasons(library)
    kind = _known_classes(library, known or shipped_known_rnas(), threads)
    score = np.full(len(lengths), np.nan)
    if model is not None:
        score = model.score(encoded, reference, threads)
        score[library.untrimmed] = np.nan
    is_simple = kind == CLASSES.index("simple repeat")
    is_known = (kind != CLASSES.index("other")) & ~is_simple
    loci = library.loci if loci is None else loci
    reads = Reads(library, reason == 0, is_known, is_simple, score, loci, genome)
    judgement = judge_library(reads, model, reference, threads)

    is_pirna = (judgement.chances > THRESHOLD) & (reason == 0)
    is_left = np.isnan(judgement.chances) & (reason == 0)
    if model is not None:
        shortest, longest = model.card["lengths"]
        reason[is_left & (lengths < shortest)] = REASONS.index("too short")
        reason[is_left & (lengths > longest)] = REASONS.index("too long")
    reason[is_left & (reason == 0)] = REASONS.index("not judged")
    call = np.where(reason > 0, CALLS.index("skipped"), np.where(is_pirna, 0, 1)).astype(np.uint8)

    is_sirna_sized = (lengths >= SIRNA_LENGTHS[0]) & (lengths <= SIRNA_LENGTHS[-1])
    is_plain = (kind == CLASSES.index("other")) & ~library.untrimmed
    kind[is_plain & is_sirna_sized] = CLASSES.index("siRNA-sized")
    kind[is_pirna] = CLASSES.index("piRNA")
    probability = np.where((reason == 0) & (not judgement.is_by_score), judgement.chances, np.nan)
    return Calls(
        score,
        probability,
        np.array(CALLS, object)[call],
        np.array(REASONS, object)[reason],
        np.array(CLASSES, object)[kind],
        summarise(reads, judgement, call, reason, kind),
    )


def _skip_reasons(library: Library) -> np.ndarray:
    """Indices into `REASONS`."""
    reads, lengths = library.encoded, library.encoded.lengths
    reasons = np.zeros(len(lengths), np.uint8)
    unknown = np.flatnonzero(reads.codes == UNKNOWN)
    reasons[np.searchsorted(reads.offsets, unknown, "right") - 1] = REASONS.index("has N")
    reasons[lengths < SHORTEST_JUDGED] = REASONS.index("too short")
    reasons[lengths > LONGEST_JUDGED] = REASONS.index("too long")
    reasons[library.untrimmed] = REASONS.index("not trimmed")
    return reasons


def _known_classes(library: Library, known: KnownRNAs, threads: int) -> np.ndarray:
    """Indices into `CLASSES`, with "other" for every read that could still be a piRNA."""
    of_role = [CLASSES.index(name) for name in (*CLASS_OF_ROLE.values(), "other")]
    classes = np.array(of_role, np.uint8)[known.find_roles(library.encoded, threads)]
    classes[is_simple_repeat(library.encoded)] = CLASSES.index("simple repeat")
    return classes
