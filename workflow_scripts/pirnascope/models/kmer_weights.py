"""A linear model with a weight for every k-mer, and for every word near either end."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression

from pirnascope.alphabet import encode
from pirnascope.features.tokens import N_FIRST_BASES, count_tokens, tokenise

KMER_SIZES, HASH_BITS = (2, 3, 4, 5, 6, 7, 8, 9), 18
# The first base matters far more than any other token, so its weight is shrunk less.
FIRST_BASE_SCALE = 8
# A negative could as well have been cut a few bases along. Rotated copies say so, and keep
# the model from learning chance patterns at the negatives' ends.
ROTATIONS = (2, 7, -3)


class KmerWeights(BaseEstimator):
    """Turns sequences into one log-odds score, for a later model to use."""

    def __init__(self, C: float = 0.015) -> None:
        self.C = C

    def fit_across(self, sequences: Sequence[str], y: np.ndarray, folds: np.ndarray) -> np.ndarray:
        """Fit on everything, and return each sequence's score from a fit without its fold."""
        negatives = np.flatnonzero(y == 0)
        rotated = [
            sequences[row][by:] + sequences[row][:by]
            for by in ROTATIONS
            for row in negatives.tolist()
        ]
        rows = np.concatenate([np.arange(len(y)), np.tile(negatives, len(ROTATIONS))])
        bags, labels = _bags([*sequences, *rotated]), y[rows]
        weights = np.where(labels == 1, 1, 1 / (1 + len(ROTATIONS)))

        def fit(chosen: np.ndarray) -> LogisticRegression:
            model = LogisticRegression(
                C=self.C, solver="liblinear", dual=True, tol=0.3, random_state=0
            )
            return model.fit(bags[chosen], labels[chosen], weights[chosen])

        scores = np.empty(len(y))
        for fold in np.unique(folds):
            held_out = np.flatnonzero(folds == fold)
            scores[held_out] = fit(folds[rows] != fold).decision_function(bags[held_out])
        self.model_ = fit(np.ones(len(rows), bool))
        return scores

    def score_sequences(self, sequences: Sequence[str]) -> np.ndarray:
        return self.model_.decision_function(_bags(sequences))


def _bags(sequences: Sequence[str]) -> sparse.csr_matrix:
    tokens, offsets = tokenise(encode(sequences), KMER_SIZES, HASH_BITS)
    shape = len(sequences), count_tokens(KMER_SIZES, HASH_BITS)
    entries = np.ones(len(tokens)), tokens.astype(np.int32), offsets.astype(np.int32)
    bags = sparse.csr_matrix(entries, shape)
    bags.sum_duplicates()
    np.sqrt(bags.data, out=bags.data)
    bags.data[bags.indices < N_FIRST_BASES] *= FIRST_BASE_SCALE
    return bags
