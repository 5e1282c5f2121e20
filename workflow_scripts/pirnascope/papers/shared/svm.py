"""A Gaussian support vector machine whose kernel values come from matrix products."""

from collections.abc import Iterator
from math import ceil
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.svm import SVC
from sklearn.utils.validation import check_is_fitted, validate_data

from pirnascope.learning.calibration import fit_calibration, sigmoid
from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.papers.shared import smo
from pirnascope.papers.shared.gaussian import Rows, gaussian_kernel, kernel_sums

# scikit-learn needs the whole kernel matrix in float64, and we build it in float32: 1.2 GB here.
MOST_FOR_WHOLE_KERNEL = 10_000
WORKING_SET = 4096
# Below this share of non-zero values, as in k-mer counts, a sparse product is the faster one.
SPARSE_SHARE = 0.15
# The signed coefficients, the intercept, and each training sample's margin without the intercept.
type Solution = tuple[np.ndarray, float, np.ndarray]


class GaussianSVM(BinaryClassifier):
    """scikit-learn's `SVC(C=C, gamma=gamma)`, on a precomputed kernel.

    Where that would not fit in memory, the same problem is solved a working set at a time.
    `gamma=None` is SVC's "scale". Probabilities are a sigmoid of the margin, centred on the
    decision boundary, with a slope fitted to the training margins.
    """

    def __init__(self, C: float = 1.0, gamma: float | None = None) -> None:
        self.C = C
        self.gamma = gamma

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float32)
        signs = 2.0 * self._learn_classes(y) - 1
        self.gamma_ = self.gamma or 1 / (X.shape[1] * (float(X.var()) or 1))
        # Centring keeps float32 distances exact, but would fill a sparse matrix.
        self.centre_ = np.zeros_like(X[0]) if _is_sparse(X) else X.mean(axis=0)
        X = X - self.centre_
        solve = self._solve_whole if len(X) <= MOST_FOR_WHOLE_KERNEL else self._solve_in_parts
        coef, self.intercept_, sums = solve(X, signs)
        self.support_vectors_, self.dual_coef_ = X[coef != 0], coef[coef != 0]
        self.slope_ = fit_calibration(sums + self.intercept_, signs > 0, keep_zero=True)[0]
        return self

    def _solve_whole(self, X: np.ndarray, signs: np.ndarray) -> Solution:
        gram, coef = gaussian_kernel(_compact(X), X, self.gamma_), np.zeros(len(X))
        machine = SVC(C=self.C, kernel="precomputed").fit(gram, signs)
        coef[machine.support_] = machine.dual_coef_[0]
        return coef, machine.intercept_[0], gram @ coef.astype(np.float32)

    def _solve_in_parts(self, X: np.ndarray, signs: np.ndarray) -> Solution:
        rows = _compact(X)
        low, high = smo.bounds(signs, self.C)
        coef, residual = np.zeros(len(X)), signs.copy()
        for chosen in _working_sets(coef, residual, low, high):
            part, improved = X[chosen], coef[chosen]
            gram = gaussian_kernel(rows[chosen], part, self.gamma_)
            limits = low[chosen], high[chosen]
            smo.optimise(gram, improved, residual[chosen], *limits, smo.TOLERANCE / 2)
            change = improved - coef[chosen]
            residual -= kernel_sums(rows, part[change != 0], self.gamma_, change[change != 0])
            coef[chosen] = improved
        return coef, smo.intercept(coef, residual, low, high), signs - residual

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        # In float32, a sample's score would shift with the others in its batch.
        X = _compact(validate_data(self, X, dtype=np.float64, reset=False) - self.centre_)
        return kernel_sums(X, self.support_vectors_, self.gamma_, self.dual_coef_) + self.intercept_

    def _positive_probability(self, X: Any) -> np.ndarray:
        return sigmoid(self.decision_function(X) * self.slope_)


def _is_sparse(X: np.ndarray) -> bool:
    return bool(np.count_nonzero(X) < SPARSE_SHARE * X.size)


def _compact(X: np.ndarray) -> Rows:
    return sparse.csr_array(X) if _is_sparse(X) else X


def _working_sets(
    coef: np.ndarray, residual: np.ndarray, low: np.ndarray, high: np.ndarray
) -> Iterator[np.ndarray]:
    """The samples to optimise next, until the arrays, as the caller updates them, are optimal.

    The worst violators alone are so one-sided that each set undoes the last. So random sets come
    first, and later ones are mostly the samples nearest the margin, which hold the boundary still.
    """
    shuffled = np.random.default_rng(0).permutation(len(coef))
    yield from np.array_split(shuffled, ceil(len(coef) / WORKING_SET))
    while True:
        rising = np.where(coef < high, residual, -np.inf)
        falling = np.where(coef > low, residual, np.inf)
        if rising.max() - falling.min() <= smo.TOLERANCE:
            return
        is_free = (low < coef) & (coef < high)
        level = (
            np.median(residual[is_free])
            if is_free.any()
            else smo.intercept(coef, residual, low, high)
        )
        worst = [np.argsort(side, kind="stable")[: WORKING_SET // 4] for side in (-rising, falling)]
        nearest = np.argsort(np.abs(residual - level), kind="stable")[: WORKING_SET * 3 // 4]
        yield np.unique(np.concatenate([*worst, nearest]))
