"""The SVM dual, solved by sequential minimal optimisation with second-order pair selection.

libsvm cannot start from an earlier solution or use a float32 Gram matrix. SVMs too large
for memory and the steps of multiple kernel learning depend on that, so they share this solver.

With labels s = +-1, the variables are the signed coefficients a = s * alpha, each between
`min(0, sC)` and `max(0, sC)` and summing to 0. The residual is s - K a.
"""

import numpy as np

from pirnascope.compiling import compiled

TOLERANCE = 1e-3


def bounds(signs: np.ndarray, C: float) -> tuple[np.ndarray, np.ndarray]:
    return np.minimum(0, signs * C), np.maximum(0, signs * C)


def intercept(coef: np.ndarray, residual: np.ndarray, low: np.ndarray, high: np.ndarray) -> float:
    """At the optimum, the residuals that may rise and those that may fall meet at the intercept."""
    return float(residual[coef < high].max() + residual[coef > low].min()) / 2


@compiled(error_model="numpy")
def optimise(
    gram: np.ndarray,
    coef: np.ndarray,
    residual: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    tolerance: float,
) -> None:
    """Update `coef` and `residual` in place, until no pair violates optimality by `tolerance`."""
    n = len(coef)
    diagonal = np.diag(gram).astype(np.float64)
    merit = np.empty(n)
    for _ in range(1000 * n):
        for k in range(n):
            merit[k] = residual[k] if coef[k] < high[k] else -np.inf
        i = np.argmax(merit)
        top, row_i, violated = merit[i], gram[i], False
        for k in range(n):
            gap = top - residual[k] if coef[k] > low[k] else 0.0
            curvature = max(diagonal[i] + diagonal[k] - 2 * row_i[k], 1e-12)
            merit[k] = gap * gap / curvature if gap > 0 else 0.0
            violated |= gap > tolerance
        if not violated:
            return
        j = np.argmax(merit)
        row_j, room_i, room_j = gram[j], high[i] - coef[i], coef[j] - low[j]
        step = min(merit[j] / (top - residual[j]), room_i, room_j)
        coef[i] = high[i] if step == room_i else coef[i] + step
        coef[j] = low[j] if step == room_j else coef[j] - step
        for k in range(n):
            residual[k] -= step * (np.float64(row_i[k]) - row_j[k])
