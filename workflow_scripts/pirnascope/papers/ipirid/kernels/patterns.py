"""IpiRId's classes that read the sequence alone: motifs at fixed positions, and k-mer patterns."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pirnascope.compiling import compiled
from pirnascope.papers.ipirid.kernels.context import KernelFeature, MappedSequences
from pirnascope.papers.ipirid.kernels.swarm import select_by_swarm
from pirnascope.papers.ipirid.scans import motif_pattern
from pirnascope.sequence.alphabet import UNKNOWN, encode

LONGEST_PATTERN = 5
# The 3,588 patterns of up to five letters of which at most 40% are the wildcard X.
PATTERNS = np.array(
    [
        "".join(letters)
        for k in range(1, LONGEST_PATTERN + 1)
        for letters in product("ACGTX", repeat=k)
        if letters.count("X") <= 0.4 * k
    ]
)


class MotifsInside(KernelFeature):
    """1 for each (motif, 1-based position) that the sequence has, otherwise 0."""

    def __init__(self, motifs: Sequence[tuple[str, int]]) -> None:
        self.motifs = motifs

    def transform(self, X: MappedSequences) -> np.ndarray:
        patterns = [(re.compile(motif_pattern(motif)), at - 1) for motif, at in self.motifs]
        rows = [[bool(pattern.match(text, at)) for pattern, at in patterns] for text in X.sequences]
        return np.array(rows, np.float32)

    def learner(self, seed: int) -> Any:
        return StandardScaler()


class KmerFrequencies(KernelFeature):
    """Counts of `n` patterns over the length. Each fold chooses its own, from the sequences."""

    measure = "frequency"

    def __init__(self, n: int = 32) -> None:
        self.n = n

    def transform(self, X: MappedSequences) -> np.ndarray:
        return np.array(X.sequences, "S")

    def learner(self, seed: int) -> Any:
        return make_pipeline(SelectedPatterns(self.measure, self.n, seed), StandardScaler())


class KmerPositions(KmerFrequencies):
    """The 1-based position where each of `n` patterns first occurs, or 0."""

    measure = "position"


class SelectedPatterns(TransformerMixin, BaseEstimator):
    """Sequences to one measure of the `n` patterns that a particle swarm finds best."""

    def __init__(self, measure: str = "frequency", n: int = 32, random_state: int = 0) -> None:
        self.measure = measure
        self.n = n
        self.random_state = random_state

    def fit(self, X: Iterable[str], y: Any) -> Self:
        values = measure_patterns(X, PATTERNS, self.measure)
        self.patterns_ = PATTERNS[select_by_swarm(values, np.asarray(y), self.n, self.random_state)]
        return self

    def transform(self, X: Iterable[str]) -> np.ndarray:
        return measure_patterns(X, self.patterns_, self.measure)


def measure_patterns(sequences: Iterable[str], patterns: np.ndarray, measure: str) -> np.ndarray:
    """Shape (sequences, patterns): each pattern's "frequency", or first "position"."""
    # A pattern's code has its letters as digits in base 5, after a leading 1 that marks its length.
    column_of_code = np.full(2 * 5**LONGEST_PATTERN, -1)
    for column, pattern in enumerate(patterns):
        column_of_code[int("1" + pattern.translate(str.maketrans("ACGTX", "01234")), 5)] = column
    encoded = encode(sequences)
    values = np.zeros((len(encoded.lengths), len(patterns)), np.float32)
    _measure(*encoded, column_of_code, measure == "position", values)
    return values


@compiled
def _measure(
    codes: np.ndarray,
    offsets: np.ndarray,
    column_of_code: np.ndarray,
    first: bool,
    values: np.ndarray,
) -> None:
    variants = np.empty(1 << LONGEST_PATTERN, np.int64)
    for row in range(len(values)):
        begin, end = offsets[row], offsets[row + 1]
        for start in range(begin, end):
            variants[0], n_variants = 1, 1
            for position in range(start, min(start + LONGEST_PATTERN, end)):
                if codes[position] == UNKNOWN:
                    break
                for index in range(n_variants):
                    variants[n_variants + index] = 5 * variants[index] + 4
                    variants[index] = 5 * variants[index] + codes[position]
                n_variants *= 2
                for index in range(n_variants):
                    column = column_of_code[variants[index]]
                    if column >= 0 and not first:
                        values[row, column] += 1 / (end - begin)
                    elif column >= 0 and not values[row, column]:
                        values[row, column] = start - begin + 1
