"""A linear model with a weight for every k-mer, and for every word near either end."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator

from pirnascope.compiling import compiled
from pirnascope.papers.benchmark.cross_fit import fit_without_each_fold
from pirnascope.sequence.alphabet import encode
from pirnascope.sequence.tokens import N_FIRST_BASES, count_tokens, solid_shapes, tokenise

SHORT = (*solid_shapes(2, 4), "101", "1001", "10001", "1101", "1011")
LONG = (*solid_shapes(7, 9), "1110111", "111010111", "11100111", "11110111")
# The first base matters far more than any other token, so its weight is shrunk less.
FIRST_BASE_SCALE = 8
# A negative could as well have been cut a few bases along. Rotated copies say so, and keep
# the model from learning chance patterns at the negatives' ends.
ROTATIONS = (2, 7, -3)
PASSES = 4


def kmer_models(lengths: np.ndarray) -> list[KmerWeights]:
    """Models of all k-mers, of short ones, of long ones, and of a fixed number of bases."""
    return [
        KmerWeights((*SHORT, *solid_shapes(5, 6), *LONG), 0.012),
        KmerWeights(SHORT, 0.01),
        KmerWeights(LONG, 0.05),
        KmerWeights(solid_shapes(2, 9), 0.015, width=int(np.quantile(lengths, 0.1))),
    ]


class KmerWeights(BaseEstimator):
    """Turns the first `width` bases of sequences into one log-odds score, for a later model."""

    def __init__(self, shapes: Sequence[str], C: float, width: int | None = None) -> None:
        self.shapes = shapes
        self.C = C
        self.width = width

    def fit_across(self, sequences: Sequence[str], y: np.ndarray, folds: np.ndarray) -> np.ndarray:
        """Fit on everything, and return each sequence's score from a fit without its fold."""
        negatives = np.flatnonzero(y == 0)
        rotated = [
            sequences[row][by:] + sequences[row][:by]
            for by in ROTATIONS
            for row in negatives.tolist()
        ]
        rows = np.concatenate([np.arange(len(y)), np.tile(negatives, len(ROTATIONS))])
        bags, labels = self.bags([*sequences, *rotated]), y[rows]
        costs = self.C * np.where(labels == 1, 1, 1 / (1 + len(ROTATIONS)))
        weights = fit_without_each_fold(bags, labels, costs, folds[rows], PASSES)
        self.weights_ = weights[:, -1].copy()
        return (bags[: len(y)] @ weights)[np.arange(len(y)), folds]

    def score_sequences(self, sequences: Sequence[str]) -> np.ndarray:
        return self.bags(sequences) @ self.weights_

    def bags(self, sequences: Sequence[str]) -> sparse.csr_matrix:
        n_tokens = count_tokens(self.shapes)
        bags = tokenise(encode([each[: self.width] for each in sequences]), self.shapes)
        return sparse.csr_matrix(_root_counts(*bags, n_tokens), (len(sequences), n_tokens))


@compiled
def _root_counts(
    tokens: np.ndarray, offsets: np.ndarray, n_tokens: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each bag's distinct tokens, valued at the root of their count, as a CSR matrix's arrays."""
    values, columns = np.empty(len(tokens), np.float32), np.empty(len(tokens), np.int32)
    ends, counts, n = np.zeros_like(offsets), np.zeros(n_tokens, np.int32), 0
    for row in range(len(offsets) - 1):
        bag = tokens[offsets[row] : offsets[row + 1]]
        for token in bag:
            counts[token] += 1
        for token in bag:
            if counts[token]:
                scale = FIRST_BASE_SCALE if token < N_FIRST_BASES else 1
                values[n], columns[n] = scale * np.sqrt(np.float32(counts[token])), token
                counts[token], n = 0, n + 1
        ends[row + 1] = n
    return values[:n], columns[:n], ends
