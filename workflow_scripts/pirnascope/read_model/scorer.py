"""The model for real libraries. It imports no scikit-learn, so that `predict` starts quickly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pirnascope.learning.calibration import sigmoid
from pirnascope.read_model.network import log_odds
from pirnascope.sequence.alphabet import Encoded, encode
from pirnascope.sequence.presence import K, Lookup
from pirnascope.sequence.tokens import count_tokens, solid_shapes, tokenise

SHAPES = solid_shapes(2, 6)
# Poly-G from dark cycles, tails and microsatellites: this share of bases repeats a short unit.
SIMPLE_SHARE, LONGEST_UNIT = 0.8, 3
# Lengths and match counts are tokens too, each with this many values.
LEVELS = 48
N_EXTRA = 9
N_TOKENS = count_tokens(SHAPES) + N_EXTRA * LEVELS


def extra_tokens(
    reads: Encoded, pirnas: np.ndarray, sources: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """The read's length, and its matches to the presence tables."""
    lookup = Lookup(reads)
    values = np.column_stack(
        [
            reads.lengths,
            lookup.matches(pirnas),
            lookup.matches(pirnas, reverse=True),
            lookup.matches(sources),
            lookup.matches(others),
        ]
    )
    values[:, 1:] = np.minimum(values[:, 1:], 10)
    first = count_tokens(SHAPES) + np.arange(N_EXTRA) * LEVELS
    return (first + values % LEVELS).astype(np.uint32)


def is_familiar(extra: np.ndarray) -> np.ndarray:
    """From `extra_tokens`: whether a read shares 16 nt with a known piRNA or with their sources."""
    runs = (extra[:, [1, 3, 5]] - count_tokens(SHAPES)) % LEVELS
    return runs.max(axis=1) > 16 - K


def is_simple_repeat(reads: Encoded) -> np.ndarray:
    starts, found = reads.offsets[:-1], np.zeros(len(reads.lengths), bool)
    for unit in range(1, LONGEST_UNIT + 1):
        repeats_before = np.append(0, np.cumsum(reads.codes == np.roll(reads.codes, -unit)))
        compared = np.maximum(reads.lengths - unit, 0)
        found |= (
            repeats_before[starts + compared] - repeats_before[starts] > SIMPLE_SHARE * compared
        )
    return found


@dataclass
class ReadScorer:
    """Networks over a read's tokens and its matches to three presence tables, and a guard.

    The tables are of known `pirnas`, of their `sources` (transposons, both strands) and of the
    `others` that users labelled. The `guard` is of miRNAs and structural RNAs, and vetoes a read.
    """

    weights: np.ndarray
    calibration: np.ndarray
    pirnas: np.ndarray
    sources: np.ndarray
    others: np.ndarray
    guard: np.ndarray

    def score(self, reads: Sequence[str]) -> np.ndarray:
        encoded = encode(reads)
        extra = extra_tokens(encoded, self.pirnas, self.sources, self.others)
        bags = tokenise(encoded, SHAPES)
        odds = np.mean([log_odds(*bags, extra, network) for network in self.weights], axis=0)
        is_vetoed = self.is_guarded(encoded) | is_simple_repeat(encoded)
        return np.where(is_vetoed, 0, sigmoid(np.polyval(self.calibration, odds)))

    def is_guarded(self, reads: Encoded) -> np.ndarray:
        return Lookup(reads).shares_a_stretch(self.guard)
