"""Logistic regressions that each leave out one fold, all fitted in the same passes.

The time of a sparse fit goes into fetching weights. A token's weights in all the fits fill one
cache line, so sixteen fits cost little more than one. The method is dual coordinate descent.
"""

import numpy as np
from numba import njit
from scipy import sparse

from pirnascope.compiling import aligned_zeros, compiled

N_FOLDS = 15
N_FITS = N_FOLDS + 1
NEWTON_STEPS = 4


def fit_without_each_fold(
    X: sparse.csr_matrix, y: np.ndarray, costs: np.ndarray, folds: np.ndarray, passes: int
) -> np.ndarray:
    """Weights of shape (columns, N_FITS). Fit f never sees fold f, and the last one sees all.

    Each minimises |w|^2 / 2 plus the samples' log losses times their `costs`.
    """
    rng = np.random.default_rng(0)
    order = np.concatenate([rng.permutation(len(y)) for _ in range(passes)])
    weights = aligned_zeros(X.shape[1], N_FITS)
    _descend(X.data, X.indices, X.indptr, np.where(y == 1, costs, -costs), folds, order, weights)
    return weights


@compiled(fastmath=True, error_model="numpy")
def _descend(
    values: np.ndarray,
    columns: np.ndarray,
    offsets: np.ndarray,
    signed_costs: np.ndarray,
    folds: np.ndarray,
    order: np.ndarray,
    weights: np.ndarray,
) -> None:
    # At the optimum, a sample's dual variable is the probability given to its wrong class.
    duals = np.zeros((len(folds), N_FITS))
    odds, steps = np.empty(N_FITS, np.float32), np.empty(N_FITS, np.float32)
    # Loops to a constant would be unrolled, and not vectorised.
    n_fits = weights.shape[1]
    for row in order:
        entries = range(np.uint64(offsets[row]), np.uint64(offsets[row + 1]))
        cost, squared_norm, odds[:] = signed_costs[row], 0.0, 0
        for entry in entries:
            column, value = np.uint32(columns[entry]), values[entry]
            squared_norm += value * value
            for fit in range(n_fits):
                odds[fit] += value * weights[column, fit]
        for fit in range(n_fits):
            old = duals[row, fit]
            if fit != folds[row]:
                duals[row, fit] = _best_dual(
                    old, np.sign(cost) * odds[fit], abs(cost) * squared_norm
                )
            steps[fit] = cost * (duals[row, fit] - old)
        for entry in entries:
            column, value = np.uint32(columns[entry]), values[entry]
            for fit in range(n_fits):
                weights[column, fit] += value * steps[fit]


@njit(inline="always")
def _best_dual(old: float, margin: float, curvature: float) -> float:
    """Solve dual = sigmoid(-margin - curvature x (dual - old)), by Newton's method."""
    dual = old
    for _ in range(NEWTON_STEPS):
        wrong = 1 / (1 + np.exp(min(margin + curvature * (dual - old), 50)))
        dual += (wrong - dual) / (1 + curvature * wrong * (1 - wrong))
    return dual
