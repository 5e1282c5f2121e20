import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from pirnascope.library.caller.mixture import EndBases, Observations, Regression, Term, fit_mixture


def test_the_fit_is_the_peak_of_the_literal_posterior():
    rng, n = np.random.default_rng(0), 20_000
    clue, zeros, ones = rng.normal(size=n), np.zeros(n), np.ones(n)
    is_pirna = rng.random(n) < expit(3 * clue - 1)
    has_mark = rng.random(n) < np.where(is_pirna, 0.9, 0.45)
    has_u = has_mark & (rng.random(n) < np.where(is_pirna, 0.85, 0.55))
    means, spreads = np.array([0, 1, 2, 1, 0, 0]), np.array([3, 3, 1, 1, 0.3, 0.3])
    terms = [Term(clue if at == 1 else ones, means[at], spreads[at]) for at in range(6)]
    constants = [Regression(zeros, {"constant": term}) for term in terms[2:]]
    reads = Observations(
        has_mark,
        has_u,
        Regression(zeros, {"constant": terms[0], "clue": terms[1]}),
        EndBases(*constants[:2], zeros),
        EndBases(*constants[2:], zeros),
    )

    def loss(weights):
        def ends(mark, u):
            return np.where(has_u, mark * u, np.where(has_mark, mark * (1 - u), 1 - mark))

        share, chances = expit(weights[0] + weights[1] * clue), expit(weights[2:])
        likelihood = share * ends(*chances[:2]) + (1 - share) * ends(*chances[2:])
        return (((weights - means) / spreads) ** 2).sum() / 2 - np.log(likelihood).sum()

    mixture = fit_mixture(reads, ones)
    fitted = [weight for part in mixture.weights for weight in part.values()]
    assert fitted == pytest.approx(minimize(loss, means).x, abs=0.05)
    assert mixture.probabilities(reads).mean() == pytest.approx(is_pirna.mean(), abs=0.03)
