"""A library as a mixture of piRNAs and other reads, fitted without labels.

Most piRNAs carry a mark: they start with U, or else have A at position 10. Other reads do so by
chance. That makes the mark a noisy label, and a logistic regression on it learns how much each
other piece of evidence is worth in this library. Every weight has a prior from biology, which
decides where the library is too small to.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pirnascope.learning.calibration import sigmoid

MOST_STEPS, SMALLEST_GAIN = 60, 0.01


class Term(NamedTuple):
    """A value for each read, and the mean and spread of the prior on its weight."""

    values: np.ndarray
    mean: float
    spread: float


class Regression(NamedTuple):
    """Log odds: the `offset`, plus each term's values times its weight."""

    offset: np.ndarray
    terms: Mapping[str, Term]

    def odds(self, weights: Mapping[str, float]) -> np.ndarray:
        """A term without a weight is left out."""
        total = self.offset.astype(np.float32)
        for name, weight in weights.items():
            total += np.float32(weight) * self.terms[name].values
        return total


class EndBases(NamedTuple):
    """How one kind of read comes by its mark, and how often that is the U.

    `rest` is the log likelihood ratio of a first base other than U, over the other kind's.
    """

    mark: Regression
    first_u: Regression
    rest: np.ndarray


class Observations(NamedTuple):
    """`evidence` gives the odds of being a piRNA before the end bases are seen."""

    has_mark: np.ndarray
    has_first_u: np.ndarray
    evidence: Regression
    of_pirnas: EndBases
    of_others: EndBases

    def regressions(self) -> list[Regression]:
        return [self.evidence, *self.of_pirnas[:2], *self.of_others[:2]]

    def likelihood(self, kind: EndBases, mark: np.ndarray, first_u: np.ndarray) -> np.ndarray:
        """Of the end bases, from the chances of the mark, and of U given the mark."""
        if_marked = mark * np.where(self.has_first_u, first_u, 1 - first_u)
        return np.where(self.has_mark, if_marked, 1 - mark) * np.exp(kind.rest) + 1e-12


class Mixture(NamedTuple):
    """The `weights` of each of the regressions.

    `gain` is the log likelihood ratio, priors included, over a library without piRNAs.
    """

    weights: list[dict[str, float]]
    gain: float

    def evidence_odds(self, reads: Observations) -> np.ndarray:
        return reads.evidence.odds(self.weights[0])

    def end_base_odds(self, reads: Observations) -> np.ndarray:
        pairs = zip(reads.regressions()[1:], self.weights[1:], strict=True)
        chances = [sigmoid(regression.odds(weights)) for regression, weights in pairs]
        as_pirna = reads.likelihood(reads.of_pirnas, *chances[:2])
        return np.log(as_pirna / reads.likelihood(reads.of_others, *chances[2:]))

    def probabilities(self, reads: Observations) -> np.ndarray:
        return sigmoid(self.evidence_odds(reads) + self.end_base_odds(reads))


def fit_mixture(reads: Observations, votes: np.ndarray) -> Mixture:
    """The most probable weights, where each read counts as `votes` observations."""

    def with_pirnas(chances: Sequence[np.ndarray]) -> tuple[np.ndarray, list[np.ndarray]]:
        before = chances[0]
        as_pirna = before * reads.likelihood(reads.of_pirnas, *chances[1:3])
        likelihood = as_pirna + (1 - before) * reads.likelihood(reads.of_others, *chances[3:])
        after = as_pirna / likelihood
        slopes = [after - before, *errors(after, *chances[1:3]), *errors(1 - after, *chances[3:])]
        return likelihood, slopes

    def without_pirnas(chances: Sequence[np.ndarray]) -> tuple[np.ndarray, list[np.ndarray]]:
        return reads.likelihood(reads.of_others, *chances), errors(np.ones(1), *chances)

    def errors(share: np.ndarray, mark: np.ndarray, first_u: np.ndarray) -> list[np.ndarray]:
        marked_share = share * reads.has_mark
        return [share * (reads.has_mark - mark), marked_share * (reads.has_first_u - first_u)]

    weights, best = _maximise(reads.regressions(), with_pirnas, votes)
    _, null = _maximise(reads.of_others[:2], without_pirnas, votes)
    return Mixture(weights, best - null)


def _maximise(
    regressions: Sequence[Regression],
    evaluate: Callable[[Sequence[np.ndarray]], tuple[np.ndarray, list[np.ndarray]]],
    votes: np.ndarray,
) -> tuple[list[dict[str, float]], float]:
    """Newton's method from the priors' means, with the spread of the slopes for the curvature.

    `evaluate` takes each regression's chances. It gives each read's likelihood, and the slope of
    its logarithm along each regression's odds.
    """
    matrices = [np.array([t.values for t in each.terms.values()], float) for each in regressions]
    means, spreads = np.array([t[1:] for each in regressions for t in each.terms.values()]).T
    cuts = np.cumsum([len(matrix) for matrix in matrices[:-1]])

    def climb_to(weights: np.ndarray) -> tuple[float, list[np.ndarray]]:
        parts = zip(regressions, np.split(weights, cuts), matrices, strict=True)
        likelihood, slopes = evaluate([sigmoid(each.offset + w @ X) for each, w, X in parts])
        return votes @ np.log(likelihood) - (((weights - means) / spreads) ** 2).sum() / 2, slopes

    weights, (height, slopes), roots = means, climb_to(means), np.sqrt(votes)
    for _ in range(MOST_STEPS):
        each_read = np.vstack([X * (roots * s) for X, s in zip(matrices, slopes, strict=True)])
        gradient = each_read @ roots - (weights - means) / spreads**2
        step = np.linalg.solve(each_read @ each_read.T + np.diag(spreads**-2), gradient)
        if gradient @ step < SMALLEST_GAIN:
            break
        while (reached := climb_to(weights + step))[0] < height:
            step /= 2
        weights, (height, slopes) = weights + step, reached
    parts = zip(regressions, np.split(weights, cuts), strict=True)
    return [dict(zip(each.terms, w.tolist(), strict=True)) for each, w in parts], float(height)
