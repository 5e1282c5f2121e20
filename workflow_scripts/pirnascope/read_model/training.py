"""Training the networks that score reads."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.learning.calibration import fit_calibration
from pirnascope.read_model import examples as kinds
from pirnascope.read_model.ensemble import SHAPES, Ensemble
from pirnascope.read_model.examples import FOLDS, TrainingSet, balanced_weights, make_examples
from pirnascope.read_model.model import Model
from pirnascope.read_model.network import train_network
from pirnascope.read_model.predictor import N_EXTRA, N_TOKENS, NetworkPredictor
from pirnascope.sequence.alphabet import encode
from pirnascope.sequence.presence import SHARED_LENGTH, K, Lookup, presence_table
from pirnascope.sequence.tokens import tokenise

WEIGHT_STEPS = 128
FEWEST_PIRNAS, MOST_PIRNAS = 20, 200_000
# Reads this much shorter or longer than the piRNAs are still scored.
LENGTH_MARGIN = 6
EPOCHS = 5
FALSE_CALL_LIMIT = 0.05
# Given negatives may hold piRNAs, and no sequence can tell the last two from new piRNAs.
UNLIMITED_KINDS = [kinds.PIRNA, kinds.NEGATIVE, kinds.RANDOM_WITH_U, kinds.SENSE_PIECE]


def train_read_model(
    training: TrainingSet,
    seed: int,
    guard: np.ndarray | None = None,
    false_call_limit: float = FALSE_CALL_LIMIT,
    n_jobs: int = 1,
) -> Model:
    """`guard` is a presence table of known RNAs, whose pieces will score 0.

    Scores are lowered until no kind of other read that passes the guard is called more often
    than `false_call_limit`.
    """
    rng, empty = np.random.default_rng(seed), presence_table([])
    guard = empty if guard is None else guard
    pirnas = rng.permutation(np.array(usable_pirnas(training.pirnas, guard), object))
    training = training._replace(pirnas=pirnas[:MOST_PIRNAS].tolist())
    low, high = typical_lengths(training.pirnas)
    scored = min(low, max(low - LENGTH_MARGIN, SHARED_LENGTH)), high + LENGTH_MARGIN
    examples = make_examples(training, scored, rng)
    predictor = NetworkPredictor(
        np.empty(0), np.empty(0), guard, presence_table(training.transposons), empty, empty
    )

    reads, labels = encode(examples["sequence"]), _labels(examples)
    bags, extra = tokenise(reads, SHAPES), _cross_fitted_extra(examples, predictor)

    def train_without(fold: int, schedule: np.ndarray) -> np.ndarray:
        weights = train_network(bags, extra, labels, schedule, N_TOKENS, seed + fold)
        # Coarse weights compress well, and add up without rounding errors.
        return np.round(weights * WEIGHT_STEPS) / WEIGHT_STEPS

    schedules = [_schedule(examples[examples["fold"] != fold], rng) for fold in range(FOLDS)]
    with ThreadPoolExecutor(n_jobs) as pool:
        predictor.weights = np.array(list(pool.map(train_without, range(FOLDS), schedules)))
    by_network = [Ensemble(each[None]).log_odds(reads, extra) for each in predictor.weights]
    examples["odds"] = np.choose(examples["fold"], by_network)

    # What the guard stops, or length alone gives away, would flatter the error rates.
    is_typical = (low <= reads.lengths) & (reads.lengths <= high)
    at_risk = examples[is_typical & ~Lookup(reads).shares_a_stretch(guard)]
    predictor.calibration = _calibrate(at_risk, false_call_limit)
    card = {
        "method": "reads",
        "lengths": scored,
        "pirna_lengths": (low, high),
        "false_call_limit": false_call_limit,
    }
    return Model(_with_tables(predictor, examples), card)


def usable_pirnas(listed: Iterable[str], guard: np.ndarray) -> list[str]:
    """The distinct ones, without the pieces of known RNAs and the siRNAs that lists hold."""
    pirnas = list(dict.fromkeys(listed))
    encoded = encode(pirnas)
    is_usable = ~Lookup(encoded).shares_a_stretch(guard)
    if kinds.are_longer_than_sirnas(encoded.lengths):
        is_usable &= encoded.lengths > max(kinds.SIRNA_LENGTHS)
    if is_usable.sum() < FEWEST_PIRNAS:
        raise InputError(f"Only {is_usable.sum()} distinct piRNAs are not pieces of a known RNA")
    return list(compress(pirnas, is_usable))


def typical_lengths(pirnas: Sequence[str]) -> tuple[int, int]:
    """The range that holds 97% of them. Lists of piRNAs trail off into short degraded ones."""
    low, high = np.quantile(list(map(len, pirnas)), [0.025, 0.995], method="nearest")
    return int(low), int(high)


def _labels(examples: pd.DataFrame) -> np.ndarray:
    return (examples["kind"] == kinds.PIRNA).to_numpy(np.uint8)


def _with_tables(predictor: NetworkPredictor, examples: pd.DataFrame) -> NetworkPredictor:
    pirnas = examples["sequence"][examples["kind"] == kinds.PIRNA]
    return replace(
        predictor,
        pirnas=presence_table(pirnas),
        pirna_starts=presence_table(pirna[:K] for pirna in pirnas),
        negatives=presence_table(examples["sequence"][examples["kind"] == kinds.NEGATIVE]),
    )


def _cross_fitted_extra(examples: pd.DataFrame, predictor: NetworkPredictor) -> np.ndarray:
    """Each example is looked up in tables made without its fold, as a new read would be."""
    tokens = np.empty((len(examples), N_EXTRA), np.uint32)
    for fold, rows in examples.groupby("fold"):
        reads = encode(rows["sequence"])
        without_fold = _with_tables(predictor, examples[examples["fold"] != fold])
        tokens[rows.index] = without_fold.extra_tokens(reads, Lookup(reads))
    return tokens


def _schedule(examples: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    steps = 2 * EPOCHS * int(_labels(examples).sum())
    return rng.choice(examples.index, steps, p=balanced_weights(examples))


def _calibrate(examples: pd.DataFrame, false_call_limit: float) -> np.ndarray:
    """A slope and an intercept, which is then lowered to meet the limit."""
    weights = balanced_weights(examples) * len(examples)
    calibration = fit_calibration(examples["odds"].to_numpy(), _labels(examples), weights)
    limited = examples[~examples["kind"].isin(UNLIMITED_KINDS)]
    by_kind = limited.groupby("kind")["odds"]
    cutoffs = by_kind.quantile(1 - false_call_limit)[by_kind.size() >= 200]
    calibration[1] -= np.polyval(calibration, cutoffs.to_numpy()).max(initial=0)
    return calibration
