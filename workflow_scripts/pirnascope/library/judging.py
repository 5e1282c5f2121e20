"""Deciding how a library can be judged, and what the verdict is."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pirnascope.io.text import PathLike
from pirnascope.learning.calibration import THRESHOLD
from pirnascope.library.reading import Library
from pirnascope.read_model.model import Model

if TYPE_CHECKING:
    import pandas as pd

    from pirnascope.genome.assembly import Genome
    from pirnascope.library.caller.signs import Signs

PIRNAS, NO_PIRNAS, NOT_JUDGED = "piRNAs", "no piRNAs", "not judged"
# Fewer distinct reads than this are a list, and not a library.
FEWEST_READS = 100
USUAL_LENGTHS = range(23, 36)
# Primate and hamster oocytes also have piRNAs of about 19 nt.
SHORT_LENGTHS = range(18, 21)
# Where piRNAs are longer than this on average, reads of 23 nt are not among them.
LONG_PIRNAS = 27.5
# Finding no piRNAs means little if under this share of the reads could be looked at.
LEAST_JUDGED_SHARE = 0.2
# How often a model calls a read that is no piRNA, if its card does not say.
USUAL_FALSE_CALLS = 0.09
# A deep library of anything has a few reads that match a list by chance.
FEWEST_LISTED = 10
_U = 3


class Reads(NamedTuple):
    """A library, with what is known of each row before its reads are compared."""

    library: Library
    is_judged: np.ndarray
    is_known: np.ndarray
    is_simple: np.ndarray
    score: np.ndarray
    loci: pd.DataFrame | None
    genome: Genome | None

    @property
    def could_be_pirna(self) -> np.ndarray:
        return self.is_judged & ~self.is_known & ~self.is_simple


class Judgement(NamedTuple):
    """`chances` are probabilities or, if `is_by_score`, scores. NaN is a read that has neither.

    `why` is a sentence, and `signs` are there if the library's reads were compared.
    """

    verdict: str
    chances: np.ndarray
    why: str = ""
    is_by_score: bool = False
    signs: Signs | None = None


def judge_library(
    reads: Reads, model: Model | None, reference: PathLike | None, threads: int
) -> Judgement:
    library = reads.library
    if not _is_library(reads):
        why = f"Fewer than {FEWEST_READS} distinct reads can be judged, too few for a library."
        judgement = _judge_list(reads, model, why)
    elif model is not None and model.card.get("listed"):
        judgement = _judge_by_list(reads, model)
    else:
        judgement = _judge_by_evidence(reads, model, reference, threads)

    is_short = (library.encoded.lengths < SHORT_LENGTHS[0]) & ~library.untrimmed
    judged, others = library.counts[reads.is_judged].sum(), library.counts[~is_short].sum()
    if library.cannot_judge:
        why = library.cannot_judge.rstrip(".")
        return judgement._replace(verdict=NOT_JUDGED, why=f"{why[0].upper()}{why[1:]}.")
    if judgement.verdict != PIRNAS and judged <= LEAST_JUDGED_SHARE * others:
        why = f"Only {judged:,} of {library.counts.sum():,} reads could be judged."
        return judgement._replace(verdict=NOT_JUDGED, why=why)
    return judgement


def _is_library(reads: Reads) -> bool:
    """A FASTA may list one sequence many times."""
    (codes, offsets), distinct = reads.library.encoded, set()
    for row in np.flatnonzero(reads.is_judged):
        distinct.add(codes[offsets[row] : offsets[row + 1]].tobytes())
        if len(distinct) >= FEWEST_READS:
            return True
    return False


def _judge_list(reads: Reads, model: Model | None, why: str) -> Judgement:
    scores = np.where(reads.could_be_pirna, reads.score, 0)
    if model is None:
        why += " Give --species or --model to call each read from its sequence."
        return Judgement(NOT_JUDGED, scores, why, is_by_score=True)
    why += " Each read was called from its score alone."
    n_called, n_scored = (scores > THRESHOLD).sum(), (scores > 0).sum()
    mistakes = n_scored * model.card.get("false_call_limit", USUAL_FALSE_CALLS)
    if 0 < n_called <= mistakes + 2 * np.sqrt(mistakes):
        why += " The model's mistakes could explain that many calls."
        return Judgement(NOT_JUDGED, scores, why, is_by_score=True)
    return Judgement(PIRNAS if n_called else NO_PIRNAS, scores, why, is_by_score=True)


def _judge_by_list(reads: Reads, model: Model) -> Judgement:
    """For piRNAs that look like any other read, such as a nematode's 21U-RNAs."""
    chances = np.nan_to_num(reads.score)
    if (chances[reads.could_be_pirna] > THRESHOLD).sum() < FEWEST_LISTED:
        why = f"Fewer than {FEWEST_LISTED} distinct reads are on the model's list of piRNAs."
        return Judgement(NO_PIRNAS, np.zeros_like(chances), why)
    why = "This species' piRNAs are told by the model's list of them"
    if reads.loci is None or reads.genome is None:
        why += ". With its genome, unlisted ones are found too."
    else:
        from pirnascope.read_model.motif import motif_probability

        by_motif = motif_probability(model, reads.library.encoded, reads.loci, reads.genome)
        chances = np.fmax(chances, by_motif)
        why += ", and by the motif upstream of their loci."
    chances = np.where(reads.could_be_pirna, chances, 0)
    return Judgement(PIRNAS, chances, why)


def _judge_by_evidence(
    reads: Reads, model: Model | None, reference: PathLike | None, threads: int
) -> Judgement:
    chances, signs = _find_pirnas(reads, USUAL_LENGTHS, model, reference, threads)
    lengths, counts = reads.library.encoded.lengths, reads.library.counts
    if chances @ (counts * lengths) > LONG_PIRNAS * (chances @ counts):
        chances[lengths == USUAL_LENGTHS[0]] = 0
    first_u = _distinct_first_u(reads)
    if max(first_u[19:21]) > max(first_u[18], *first_u[21:23], FEWEST_READS):
        short_chances, short_signs = _find_pirnas(reads, SHORT_LENGTHS, None, None, threads)
        signs = short_signs if short_chances @ counts > chances @ counts else signs
        chances += short_chances

    if (chances > THRESHOLD).any():
        return Judgement(PIRNAS, chances, signs=signs)
    if signs.has_bias and model is None:
        why = "The reads start with U, but nothing else shows that they are piRNAs."
        return _judge_list(reads, None, why)
    if first_u[21] >= 2 * FEWEST_READS and first_u[21] > 5 * max(first_u[20], first_u[22]):
        why = (
            "Many reads have exactly 21 nt and start with U, like a nematode's piRNAs. Only a "
            "list of those tells them from other reads: for C. elegans, give --species worm."
        )
        return Judgement(NOT_JUDGED, np.where(lengths == 21, np.nan, chances), why)
    return Judgement(NO_PIRNAS, np.zeros_like(chances), signs=signs)


def _find_pirnas(
    reads: Reads, lengths: range, model: Model | None, reference: PathLike | None, threads: int
) -> tuple[np.ndarray, Signs]:
    """Each row's probability, which is 0 unless there is a population of these lengths."""
    # A short list, which must be quick, never gets here.
    from pirnascope.library.caller.candidates import find_candidates
    from pirnascope.library.caller.population import find_population
    from pirnascope.library.caller.signs import Signs

    library, chances = reads.library, np.zeros(len(reads.score))
    is_usable = reads.is_judged & ~reads.is_simple & (library.counts > 0)
    if not is_usable.any():
        return chances, Signs()
    candidates = find_candidates(
        library.encoded, library.counts, is_usable, reads.is_known, lengths, threads
    )
    if candidates.votes.sum() < 1:
        return chances, Signs()
    scorer = partial(model.score, reference=reference, threads=threads) if model else None
    probabilities, signs = find_population(candidates, scorer, reads.score, reads.loci, threads)
    chances[candidates.rows] = probabilities[candidates.of_rows]
    return chances, signs


def _distinct_first_u(reads: Reads) -> np.ndarray:
    """By length, the rows that could be piRNAs and start with U."""
    encoded = reads.library.encoded
    is_counted = reads.could_be_pirna & (encoded.bases_at(0) == _U)
    return np.bincount(encoded.lengths[is_counted], minlength=USUAL_LENGTHS[0])
