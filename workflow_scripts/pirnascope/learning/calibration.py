"""From scores to probabilities."""

import numpy as np

# A score or probability above this is a call.
THRESHOLD = 0.5
# How many samples' worth of belief there is that log-odds need no correction.
PRIOR_STRENGTH = 2.0


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(scores / 2)) / 2


def fit_calibration(
    scores: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray | None = None,
    keep_zero: bool = False,
) -> np.ndarray:
    """The slope and intercept that turn scores into log-odds (Platt scaling).

    With `keep_zero` the intercept is 0, so that an SVM's boundary stays at probability 0.5.
    """
    from scipy.optimize import minimize

    design, identity = np.column_stack([scores, np.ones(len(scores))]), np.array([1.0, 0.0])
    weights = np.ones(len(scores)) if weights is None else weights

    def loss_and_gradient(calibration: np.ndarray) -> tuple[float, np.ndarray]:
        odds, drift = design @ calibration, calibration - identity
        loss = weights @ (np.logaddexp(0, odds) - labels * odds)
        gradient = (weights * (sigmoid(odds) - labels)) @ design
        return loss + PRIOR_STRENGTH * drift @ drift / 2, gradient + PRIOR_STRENGTH * drift

    bounds = [(0.01, None), (0, 0) if keep_zero else (None, None)]
    return minimize(loss_and_gradient, identity, jac=True, bounds=bounds).x
