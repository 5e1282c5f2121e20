"""The networks that score reads. No scikit-learn is imported, so that `predict` starts quickly."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pirnascope.learning.calibration import sigmoid
from pirnascope.read_model.ensemble import SHAPES, Ensemble
from pirnascope.sequence.alphabet import Encoded, to_codes
from pirnascope.sequence.presence import K, Lookup, is_present
from pirnascope.sequence.simple_repeats import is_simple_repeat
from pirnascope.sequence.tokens import count_tokens

# A read's length and its matches to the tables are tokens too, each with this many values.
LEVELS = 48
N_EXTRA = 13
N_TOKENS = count_tokens(SHAPES) + N_EXTRA * LEVELS
MOST_MATCHES = 10
MATCH_LENGTH = 16
A, U = to_codes("AU")


@dataclass
class NetworkPredictor:
    """Networks over a read's words, its length, and its matches to some presence tables.

    The tables hold known `pirnas`, their first bases (`pirna_starts`), the sense strands of
    `transposons`, and `negatives`. A piece of an RNA in the `guard` scores 0.
    """

    weights: np.ndarray
    calibration: np.ndarray
    guard: np.ndarray
    transposons: np.ndarray
    pirnas: np.ndarray
    negatives: np.ndarray
    # Files of format 1 lack it, and have both strands in `transposons`.
    pirna_starts: np.ndarray | None = None

    @cached_property
    def ensemble(self) -> Ensemble:
        return Ensemble(self.weights)

    def score(self, reads: Encoded) -> np.ndarray:
        lookup = Lookup(reads)
        odds = self.ensemble.log_odds(reads, self.extra_tokens(reads, lookup))
        is_vetoed = lookup.shares_a_stretch(self.guard) | is_simple_repeat(reads)
        return np.where(is_vetoed, 0, sigmoid(np.polyval(self.calibration, odds)))

    def extra_tokens(self, reads: Encoded, lookup: Lookup) -> np.ndarray:
        known, sense = lookup.matches(self.pirnas), lookup.matches(self.transposons)
        opposite = lookup.matches(self.pirnas, reverse=True)
        matches = np.column_stack([known, opposite, sense, lookup.matches(self.negatives)])
        levels = [reads.lengths % LEVELS, np.minimum(matches, MOST_MATCHES)]
        if self.pirna_starts is not None:
            antisense = lookup.matches(self.transposons, reverse=True)
            # A match means little without 1U or 10A. Networks are slow to find that out, so each
            # combination of these answers gets a token of its own.
            ends = [reads.bases_at(0) == U, reads.bases_at(9) == A]
            is_match = [each[:, 0] > MATCH_LENGTH - K for each in (sense, antisense, known)]
            levels += [
                np.minimum(antisense, MOST_MATCHES),
                _combination(*ends, *is_match),
                _combination(*ends, _starts_in(lookup, self.pirna_starts)),
            ]
        table = np.column_stack(levels)
        first = count_tokens(SHAPES) + np.arange(table.shape[1]) * LEVELS
        return (first + table).astype(np.uint32)


def _combination(*answers: np.ndarray) -> np.ndarray:
    """Some yes-or-no answers for each read, as the bits of one number."""
    return np.packbits(answers, axis=0, bitorder="little")[0]


def _starts_in(lookup: Lookup, table: np.ndarray) -> np.ndarray:
    words, found = lookup.words, np.zeros(lookup.n_reads, bool)
    is_first = words.start == 0
    found[words.row[is_first]] = is_present(words.forward[is_first], table)
    return found
