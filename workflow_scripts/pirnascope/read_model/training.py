"""Training the model for real libraries."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.learning.calibration import fit_calibration
from pirnascope.read_model.decoys import cut_fragments, random_reads, shuffled_copies
from pirnascope.read_model.model import Model
from pirnascope.read_model.network import log_odds, train_network
from pirnascope.read_model.scorer import (
    N_TOKENS,
    SHAPES,
    ReadScorer,
    extra_tokens,
    is_familiar,
)
from pirnascope.read_model.share import score_profiles
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.sequence.presence import SHARED_LENGTH, presence_table
from pirnascope.sequence.tokens import tokenise

FOLDS = 4
WEIGHT_STEPS = 128
FEWEST_PIRNAS, MOST_PIRNAS = 20, 200_000
# Reads this much shorter or longer than the piRNAs are still scored.
LENGTH_MARGIN = 6
DECOYS_PER_CLASS = 60_000
EPOCHS = 5
FALSE_CALL_LIMIT = 0.05


class TrainingSet(NamedTuple):
    """What a model learns from.

    `decoys` are whole RNAs by class, to be cut into fragments. `negatives` are reads. Pieces of
    `known_rnas` score 0. `transposons` are those that piRNAs come from.
    """

    pirnas: Sequence[str]
    negatives: Sequence[str] = ()
    decoys: Mapping[str, Sequence[str]] = {}
    known_rnas: Sequence[str] = ()
    transposons: Sequence[str] = ()


def typical_lengths(pirnas: Sequence[str]) -> tuple[int, int]:
    """The range that holds 97% of them. Lists of piRNAs trail off into short degraded ones."""
    low, high = np.quantile(list(map(len, pirnas)), [0.025, 0.995], method="nearest")
    return int(low), int(high)


def train_read_model(
    training: TrainingSet,
    seed: int,
    guard: np.ndarray | None = None,
    false_call_limit: float = FALSE_CALL_LIMIT,
    n_jobs: int = 1,
) -> Model:
    """Train a model. `guard` is a table of further known RNAs, whose pieces score 0.

    The threshold is raised until no kind of decoy that passes the guard is called more often
    than `false_call_limit`.
    """
    rng, empty = np.random.default_rng(seed), presence_table([])
    scorer = ReadScorer(
        np.empty(0), np.empty(0), empty, empty, empty, presence_table(training.known_rnas)
    )
    scorer.guard |= empty if guard is None else guard
    transposons = training.transposons
    scorer.sources = presence_table([*transposons, *map(reverse_complement, transposons)])
    # Public piRNA lists hold some tRNA and rRNA fragments.
    pirnas = np.array(list(dict.fromkeys(training.pirnas)), object)
    pirnas = rng.permutation(pirnas[~scorer.is_guarded(encode(pirnas))])[:MOST_PIRNAS].tolist()
    if len(pirnas) < FEWEST_PIRNAS:
        raise InputError(f"Only {len(pirnas)} distinct piRNAs are not pieces of a known RNA")
    low, high = typical_lengths(pirnas)
    scored = min(low, max(low - LENGTH_MARGIN, SHARED_LENGTH)), high + LENGTH_MARGIN
    samples = _samples(training, pirnas, (low, high), scored, rng)

    bags, labels = tokenise(encode(samples["sequence"]), SHAPES), _labels(samples)
    extra = _cross_fitted_extra(samples, scorer)

    def train_without(fold: int, schedule: np.ndarray) -> np.ndarray:
        weights = train_network(bags, extra, labels, schedule, N_TOKENS, seed + fold)
        # Coarse weights compress well, and score the same.
        return np.round(weights * WEIGHT_STEPS) / WEIGHT_STEPS

    schedules = [_schedule(samples[samples["fold"] != fold], rng) for fold in range(FOLDS)]
    with ThreadPoolExecutor(n_jobs) as pool:
        scorer.weights = np.array(list(pool.map(train_without, range(FOLDS), schedules)))
    odds = np.choose(samples["fold"], [log_odds(*bags, extra, each) for each in scorer.weights])
    scorer.pirnas, scorer.others = _tables(samples)

    # What the guard stops, or length alone gives away, would flatter the error rates.
    encoded = encode(samples["sequence"])
    at_risk = ~scorer.is_guarded(encoded) & (low <= encoded.lengths) & (encoded.lengths <= high)
    tested = samples.assign(odds=odds, is_familiar=is_familiar(extra))[at_risk]
    scorer.calibration, profiles = _calibrate(tested, false_call_limit)
    card = {
        "lengths": scored,
        "pirna_lengths": (low, high),
        "score_profiles": profiles,
        "share_of_typical_length": float(at_risk[labels == 1].mean()),
    }
    return Model(scorer, card)


def _samples(
    training: TrainingSet,
    pirnas: list[str],
    typical: tuple[int, int],
    scored: tuple[int, int],
    rng: np.random.Generator,
) -> pd.DataFrame:
    """A table of `sequence`, `kind` and `fold`. An RNA's fragments share a fold if possible."""
    everywhere = np.arange(scored[0], scored[1] + 1)
    n_decoys = min(DECOYS_PER_CLASS, max(10 * len(pirnas), 5000))

    def lengths() -> np.ndarray:
        """Most decoys get a piRNA's length, so that the model cannot rely on length alone."""
        matched = rng.choice([len(pirna) for pirna in pirnas], n_decoys * 3 // 4)
        return np.append(matched, rng.choice(everywhere, n_decoys // 4))

    def table(kind: str, reads: Sequence[str], parents: np.ndarray | None = None) -> pd.DataFrame:
        has_many = parents is not None and len(np.unique(parents)) >= 10 * FOLDS
        units = parents if parents is not None and has_many else np.arange(len(reads))
        folds = rng.permutation(units.max(initial=0) + 1)[units] % FOLDS
        return pd.DataFrame(
            {"sequence": pd.Series(reads, dtype=object), "kind": kind, "fold": folds}
        )

    negatives = sorted(set(training.negatives) - set(pirnas))
    tables = [
        table("piRNA", pirnas),
        table("negatives", negatives),
        table("random", random_reads(lengths(), rng)),
    ]
    for kind, parents in training.decoys.items():
        tables.append(table(kind, *decoy_reads(kind, parents, lengths(), rng)))
    if mirnas := training.decoys.get("miRNA"):
        tables.append(table("miRNA", shuffled_copies(mirnas, n_decoys // 4, rng)))
    # Transposons also give siRNAs and debris, at other lengths.
    unusual = everywhere[(everywhere < typical[0] - 1) | (everywhere > typical[1] + 1)]
    sirnas, _ = cut_fragments(training.transposons, rng.choice(unusual, n_decoys // 4), rng)
    tables.append(table("siRNA", sirnas))
    return pd.concat(tables, ignore_index=True)


def decoy_reads(
    kind: str, parents: Sequence[str], lengths: np.ndarray, rng: np.random.Generator
) -> tuple[Sequence[str], np.ndarray]:
    if kind == "miRNA":
        return parents, np.arange(len(parents))
    return cut_fragments(parents, lengths, rng, by_size=kind == "mRNA")


def _labels(samples: pd.DataFrame) -> np.ndarray:
    return (samples["kind"] == "piRNA").to_numpy(np.uint8)


def _tables(samples: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    pirnas, negatives = (samples["sequence"][samples["kind"] == k] for k in ("piRNA", "negatives"))
    return presence_table(pirnas), presence_table(negatives)


def _cross_fitted_extra(samples: pd.DataFrame, scorer: ReadScorer) -> np.ndarray:
    """Each sample is looked up in tables made without its fold, as a new read would be."""
    parts = []
    for fold, rows in samples.groupby("fold"):
        pirnas, others = _tables(samples[samples["fold"] != fold])
        tokens = extra_tokens(encode(rows["sequence"]), pirnas, scorer.sources, others)
        parts.append(pd.DataFrame(tokens, rows.index))
    return np.ascontiguousarray(pd.concat(parts).sort_index())


def _balanced_weights(samples: pd.DataFrame) -> np.ndarray:
    """piRNAs get half of the weight. Other kinds share the rest, mRNA and miRNA threefold."""
    sizes = samples["kind"].value_counts()
    shares = pd.Series({kind: 3.0 if kind in ("mRNA", "miRNA") else 1.0 for kind in sizes.index})
    # A handful of reads must not carry a whole kind's weight.
    shares *= np.minimum(sizes / 200, 1)
    shares["piRNA"] = shares.drop("piRNA", errors="ignore").sum()
    weights = samples["kind"].map(shares / sizes).to_numpy(float)
    return weights / weights.sum()


def _schedule(samples: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    steps = 2 * EPOCHS * int(_labels(samples).sum())
    return rng.choice(samples.index, steps, p=_balanced_weights(samples))


def _calibrate(
    tested: pd.DataFrame, false_call_limit: float
) -> tuple[np.ndarray, list[list[float]]]:
    labels, weights = _labels(tested), _balanced_weights(tested)
    calibration = fit_calibration(tested["odds"].to_numpy(), labels, weights * len(tested))
    odds = pd.Series(np.polyval(calibration, tested["odds"]), tested.index)
    # Reads that a user or a rule labelled may hold piRNAs, so only decoys move the threshold.
    by_kind = odds[~tested["kind"].isin(["piRNA", "negatives"])].groupby(tested["kind"])
    cutoffs = by_kind.quantile(1 - false_call_limit)[by_kind.size() >= 200]
    calibration[1] -= (cutoff := cutoffs.to_numpy().max(initial=0))
    familiar = tested["is_familiar"].to_numpy()
    return calibration, score_profiles(odds.to_numpy() - cutoff, labels, familiar, weights)
