"""From scores to probabilities."""

import numpy as np

# A score or probability above this is a call.
THRESHOLD = 0.5
# How many samples' worth of belief there is that log-odds need no correction.
PRIOR_STRENGTH = 2.0


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(scores / 2)) / 2


def fit_line(
    scores: np.ndarray, labels: np.ndarray, weights: np.ndarray | None = None
) -> np.ndarray:
    """The slope and intercept that turn held-out log-odds into calibrated ones (Platt scaling)."""
    from scipy.optimize import minimize

    design, identity = np.column_stack([scores, np.ones(len(scores))]), np.array([1.0, 0.0])
    weights = np.ones(len(scores)) if weights is None else weights

    def loss_and_gradient(line: np.ndarray) -> tuple[float, np.ndarray]:
        odds, drift = design @ line, line - identity
        loss = (
            weights @ (np.logaddexp(0, odds) - labels * odds) + PRIOR_STRENGTH * drift @ drift / 2
        )
        return loss, (weights * (sigmoid(odds) - labels)) @ design + PRIOR_STRENGTH * drift

    return minimize(loss_and_gradient, identity, jac=True, bounds=[(0.01, None), (None, None)]).x
