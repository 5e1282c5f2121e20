"""Test reads that a model has not seen, and how often it calls them."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from pirnascope.learning.calibration import THRESHOLD
from pirnascope.learning.folds import SIMILAR_LENGTH, grouped_folds, similarity_groups
from pirnascope.read_model import examples
from pirnascope.read_model.decoys import random_reads
from pirnascope.read_model.examples import TrainingSet
from pirnascope.read_model.model import Model
from pirnascope.sequence.alphabet import encode, reverse_complement, to_codes
from pirnascope.sequence.kmers import shares_a_stretch

# One part in this many is held out.
PARTS = 5
PIECES_PER_CLASS = 20_000
FEWEST_READS = 30
NEW_PIRNA, OVERLAPPING_PIRNA = "piRNA unlike any in training", "piRNA that overlaps one in training"


def hold_out(training: TrainingSet, seed: int) -> tuple[TrainingSet, dict[str, list[str]]]:
    """What is left to train on, and the test reads by class.

    No test read of another RNA has 16 nt in common with an RNA of its class that is left.
    Transposons all stay, as a model is meant to know them, and give pieces as controls.
    """
    rng = np.random.default_rng(seed)
    pirnas, tested = split_at_random(training.pirnas, rng)
    is_new = _is_unlike(tested, pirnas)
    tests = {
        NEW_PIRNA: list(compress(tested, is_new)),
        OVERLAPPING_PIRNA: list(compress(tested, ~is_new)),
    }
    lengths = rng.choice(list(map(len, tested)), PIECES_PER_CLASS)
    other_rnas = {}
    for kind, rnas in training.other_rnas.items():
        # Chance matches alone would link most mRNAs into one family.
        split = split_at_random if kind == "mRNA" else split_by_similarity
        other_rnas[kind], withheld = split(rnas, rng)
        reads = sorted(set(examples.reads_from(kind, withheld, lengths, rng)[0]))
        tests[kind] = list(compress(reads, _is_unlike(reads, other_rnas[kind])))
    negatives, tests[examples.NEGATIVE] = split_by_similarity(training.negatives, rng)
    if training.transposons:
        tests |= examples.transposon_pieces(training.transposons, lengths, rng)
    tests["random"] = random_reads(lengths, rng)
    tests[examples.RANDOM_WITH_U] = examples.random_reads_with_u(lengths, rng)
    return TrainingSet(pirnas, negatives, other_rnas, training.transposons), tests


def split_at_random(
    sequences: Sequence[str], rng: np.random.Generator
) -> tuple[list[str], list[str]]:
    """The distinct sequences to train on, and those to test on."""
    shuffled = rng.permutation(np.array(sorted(set(sequences)), object)).tolist()
    return shuffled[len(shuffled) // PARTS :], shuffled[: len(shuffled) // PARTS]


def split_by_similarity(
    sequences: Sequence[str], rng: np.random.Generator
) -> tuple[list[str], list[str]]:
    """Two parts that have no 16 nt in common, on either strand. The second is for testing."""
    distinct = sorted(set(sequences))
    if not distinct:
        return [], []
    groups, seed = similarity_groups(distinct), int(rng.integers(2**31))
    # The largest family goes to the first fold, so the last is the safest to do without.
    is_tested = grouped_folds(np.zeros(len(distinct)), groups, PARTS, seed) == PARTS - 1
    return list(compress(distinct, ~is_tested)), list(compress(distinct, is_tested))


def call_rates(
    model: Model,
    reads_by_class: Mapping[str, Mapping[str, int]],
    scores: Mapping[str, float] | None = None,
) -> list[dict[str, Any]]:
    """For each class with enough reads, the share that the model and two simple rules call.

    `scores`, by read, take the place of the model's.
    """
    (low, high), rows = model.card["pirna_lengths"], []
    for kind, counts in reads_by_class.items():
        reads, weights = encode(counts), np.array(list(counts.values()))
        if weights.sum() < FEWEST_READS:
            continue
        has_length = (low <= reads.lengths) & (reads.lengths <= high)
        starts_with_u = reads.bases_at(0) == to_codes("U")[0]
        score = model.score(reads) if scores is None else np.array([scores[r] for r in counts])
        calls = {
            "called": score > THRESHOLD,
            "by_length": has_length,
            "by_length_and_1u": has_length & starts_with_u,
        }
        rates = {name: round(np.average(each, weights=weights), 4) for name, each in calls.items()}
        rows.append({"class": kind, "reads": weights.sum(), **rates})
    return rows


def _is_unlike(reads: Sequence[str], others: Sequence[str]) -> np.ndarray:
    both_ways = [*reads, *map(reverse_complement, reads)]
    forward, reverse = shares_a_stretch(both_ways, others, SIMILAR_LENGTH).reshape(2, -1)
    return ~forward & ~reverse
