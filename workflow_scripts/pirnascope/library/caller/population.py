"""Finding whether a library has a population of piRNAs, and which reads belong to it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pirnascope.learning.calibration import THRESHOLD, sigmoid
from pirnascope.library.caller.candidates import Candidates, Rows
from pirnascope.library.caller.composition import MakeUp
from pirnascope.library.caller.end_bases import EndBaseModel, U
from pirnascope.library.caller.evidence import Evidence
from pirnascope.library.caller.mixture import Observations, fit_mixture
from pirnascope.library.caller.overlaps import READS_PER_BATCH
from pirnascope.library.caller.places import Places
from pirnascope.library.caller.signs import Signs, measure_signs
from pirnascope.sequence.alphabet import Encoded

if TYPE_CHECKING:
    import pandas as pd

type Scorer = Callable[[Encoded], np.ndarray]
# Where piRNAs are few, only the surest reads are pure enough to show their bias.
PICKED_ABOVE = (THRESHOLD, 0.8)
# A read's length and score resemble its neighbours' anyway, so as testimony they count for less.
SHARED_WITH_NEIGHBOURS = 0.7


class Population(NamedTuple):
    """`probabilities` are for the candidates, and are 0 unless the `signs` show piRNAs."""

    probabilities: np.ndarray
    signs: Signs


def find_population(
    candidates: Candidates,
    scorer: Scorer | None,
    scores: np.ndarray,
    loci: pd.DataFrame | None,
    threads: int,
) -> Population:
    """Three fits: of each read alone, with its neighbours' testimony, and with its make-up.

    `scores` are the scorer's for the library's rows.
    """
    starts, evidence = candidates.starts, Evidence(candidates)
    sample, votes = candidates.draw_sample()
    end_bases = EndBaseModel(candidates, sample, votes)
    places = None if loci is None or loci.empty else Places(starts, loci)
    # The share of piRNAs among the candidates, by the latest fit.
    purity = 0.5

    def observe(rows: Rows) -> Observations:
        return end_bases.observe(rows, evidence.of(rows), purity)

    evidence.add_own(None if scorer is None else _score_with_first_u(candidates, scorer, scores))
    own_names = evidence.names()
    evidence.add_neighbourhood(places)
    mixture = fit_mixture(fitted := observe(sample), votes)
    purity = np.average(mixture.probabilities(fitted), weights=votes)
    own_weights = {name: mixture.weights[0][name] for name in own_names}
    usual = np.average(fitted.evidence.odds(own_weights), weights=votes)

    def own_odds(rows: Rows) -> np.ndarray:
        reads = observe(rows)
        odds = (reads.evidence.odds(own_weights) - np.float32(usual)).clip(-3, 3)
        return SHARED_WITH_NEIGHBOURS * odds + mixture.end_base_odds(reads)

    evidence.add_testimony(places, candidates.for_all(own_odds, threads))
    mixture = fit_mixture(fitted := observe(sample), votes)
    probabilities = mixture.probabilities(fitted)
    purity = np.average(probabilities, weights=votes)

    evidence.add(
        "make-up", _make_up_odds(candidates, sample, votes, probabilities, threads), 0.7, 0.3
    )
    mixture = fit_mixture(fitted := observe(sample), votes)

    before_end_bases = sigmoid(mixture.evidence_odds(fitted))
    for least in PICKED_ABOVE:
        picked, picked_votes = sample[before_end_bases > least], votes[before_end_bases > least]
        signs = measure_signs(end_bases, evidence, picked, picked_votes, mixture.gain, scorer)
        if signs.has_bias:
            break
    if not signs.has_bias or not signs.is_confirmed:
        return Population(np.zeros(len(candidates.start)), signs)
    found = candidates.for_all(lambda rows: mixture.probabilities(observe(rows)), threads)
    return Population(found, signs)


def _make_up_odds(
    candidates: Candidates,
    sample: np.ndarray,
    votes: np.ndarray,
    probabilities: np.ndarray,
    threads: int,
) -> np.ndarray:
    """For each start. Folds follow the 5' end, so that variants do not vouch for each other."""
    reads, keys = candidates.starts.reads, candidates.starts.prefixes
    sampled = candidates.start[sample]
    make_up = MakeUp(reads.take(sampled), probabilities, votes, keys[sampled])
    batch_keys = np.split(keys, range(READS_PER_BATCH, len(keys), READS_PER_BATCH))
    with ThreadPoolExecutor(threads) as pool:
        odds = pool.map(make_up.odds, reads.batches(READS_PER_BATCH), batch_keys)
        return np.concatenate(list(odds))


def _score_with_first_u(candidates: Candidates, scorer: Scorer, of_rows: np.ndarray) -> np.ndarray:
    """The first base is the label, so the model must not see it."""
    starts, is_used = candidates.starts, candidates.sum_by_start(np.ones(len(candidates.start))) > 0
    scores = np.where(is_used, of_rows[starts.rows], np.nan)
    changed = np.flatnonzero(is_used & (starts.reads.bases_at(0) != U))
    reads = starts.reads.take(changed)
    reads.codes[reads.offsets[:-1]] = U
    scores[changed] = scorer(reads)
    return scores
