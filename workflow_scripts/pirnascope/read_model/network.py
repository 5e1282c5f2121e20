"""A network with one hidden layer over bags of tokens, small and quick enough to ship.

A sample is its bag and a row of `extra` tokens. `weights` has a row per token, and then one
for the hidden biases and one for the output. The first hidden unit is linear.
"""

import numpy as np
from numba import njit

from pirnascope.compiling import aligned_zeros, compiled
from pirnascope.sequence.tokens import Bags

HIDDEN = 32
LEARNING_RATE = 0.2
# Added to each token's summed squared gradient, so that rare tokens move little.
CAUTION = 10.0
DROPOUT = 0.15
# The few extra tokens each say more than one of the many in a bag.
EXTRA_SCALE = np.float32(2)


def train_network(
    bags: Bags,
    extra: np.ndarray,
    labels: np.ndarray,
    schedule: np.ndarray,
    n_tokens: int,
    seed: int,
) -> np.ndarray:
    """Adagrad over the samples in the order of `schedule`, with a rate that falls to 0."""
    rng = np.random.default_rng(seed)
    weights = aligned_zeros(n_tokens + 2, HIDDEN)
    weights[:] = rng.normal(0, 0.02, weights.shape)
    weights[-2], weights[-1] = 0, rng.normal(0, 0.15, HIDDEN)
    weights[-1, 0] = 0.5
    _descend(*bags, extra, labels, schedule, rng.random(1 << 16) > DROPOUT, weights)
    return weights


@njit(fastmath=True)
def _forward(bag: np.ndarray, extra: np.ndarray, weights: np.ndarray, hidden: np.ndarray) -> float:
    # Loops to the constant `HIDDEN` would be unrolled, and not vectorised.
    for unit in range(weights.shape[1]):
        hidden[unit] = weights[-2, unit]
    for token in bag:
        for unit in range(weights.shape[1]):
            hidden[unit] += np.float32(1 / (1 - DROPOUT)) * weights[token, unit]
    for token in extra:
        for unit in range(weights.shape[1]):
            hidden[unit] += EXTRA_SCALE * weights[token, unit]
    odds = hidden[0] * weights[-1, 0]
    for unit in range(1, HIDDEN):
        hidden[unit] = max(hidden[unit], np.float32(0))
        odds += hidden[unit] * weights[-1, unit]
    return odds


@compiled(fastmath=True)
def _descend(
    tokens: np.ndarray,
    offsets: np.ndarray,
    extra: np.ndarray,
    labels: np.ndarray,
    schedule: np.ndarray,
    is_kept: np.ndarray,
    weights: np.ndarray,
) -> None:
    squares = np.full(len(weights), CAUTION, np.float32)
    hidden, gradient = np.empty(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    bag, draw = np.empty(np.diff(offsets).max() + 1, tokens.dtype), 0
    for step, row in enumerate(schedule):
        size = 0
        for token in tokens[offsets[row] : offsets[row + 1]]:
            bag[size], draw = token, (draw + 1) % len(is_kept)
            size += is_kept[draw]
        odds = _forward(bag[:size], extra[row], weights, hidden)
        error = np.float32((1 + np.tanh(odds / 2)) / 2 - labels[row])
        if abs(error) < 1e-3:
            continue
        rate, norm = LEARNING_RATE * (1 - step / len(schedule)), np.float32(0)
        for unit in range(HIDDEN):
            gradient[unit] = error * weights[-1, unit] * (unit == 0 or hidden[unit] > 0)
            norm += gradient[unit] ** 2
        for token in bag[:size]:
            _update(weights, squares, token, gradient, norm, rate)
        for token in extra[row]:
            _update(weights, squares, token, gradient, norm, rate * EXTRA_SCALE)
        _update(weights, squares, len(weights) - 2, gradient, norm, rate)
        _update(weights, squares, len(weights) - 1, hidden, error**2, rate * error)


@njit(inline="always")
def _update(
    weights: np.ndarray,
    squares: np.ndarray,
    row: int,
    gradient: np.ndarray,
    norm: float,
    rate: float,
) -> None:
    squares[row] += norm
    step = np.float32(rate / np.sqrt(squares[row]))
    for unit in range(weights.shape[1]):
        weights[row, unit] -= step * gradient[unit]
