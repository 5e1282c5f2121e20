"""Multiple kernel learning by spectral projected gradient: SPG-GMKL (Jain et al. 2012)."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC
from sklearn.utils.validation import check_is_fitted, validate_data

from pirnascope.learning.calibration import fit_calibration, sigmoid
from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.papers.shared import smo
from pirnascope.papers.shared.gaussian import choose_gamma, gaussian_kernel, kernel_sums

MOST_STEPS = 100
# The line search accepts a step that beats the worst of this many recent objectives.
MEMORY = 10
CALIBRATION_FOLDS = 3


class MKLClassifier(BinaryClassifier):
    """An SVM on a learned, non-negative sum of Gaussian kernels, one for each field of X.

    It minimises the SVM's optimum plus `regularisation` x |d|^2 / 2 ("l2") or x sum(d) ("l1")
    over the weights d. A plain matrix is one kernel. After `fit`, `weights_` and `gammas_` map
    each kernel's name to its weight and width. Probabilities come from a sigmoid that is fitted
    to cross-validated margins, and of several values of `regularisation` the one whose
    probabilities have the lowest loss is kept.
    """

    def __init__(
        self,
        C: float = 1.0,
        regularisation: float | Sequence[float] = (1, 10, 100),
        norm: str = "l2",
        tol: float = 1e-2,
    ) -> None:
        self.C = C
        self.regularisation = regularisation
        self.norm = norm
        self.tol = tol

    def fit(self, X: Any, y: Any) -> Self:
        if not _has_fields(X):
            X, y = validate_data(self, X, y)
        blocks, signs = _blocks(X), 2.0 * self._learn_classes(y) - 1
        self.gammas_ = {name: choose_gamma(block, signs > 0) for name, block in blocks.items()}
        kernels = np.empty((len(blocks), len(signs), len(signs)), np.float32)
        for kernel, (name, block) in zip(kernels, blocks.items(), strict=True):
            gaussian_kernel(block, block, self.gammas_[name], out=kernel)

        problem = _Problem(kernels, signs, self.C, self.norm)
        weights, solutions = np.ones(len(kernels)), []
        for regularisation in sorted(np.atleast_1d(self.regularisation).tolist(), reverse=True):
            problem.regularisation = regularisation
            weights = _minimise(problem, weights, self.tol)
            solutions.append(problem.solution(weights))
        best = min(solutions, key=lambda solution: solution.held_out_loss)
        self.regularisation_, self.objective_ = best.regularisation, best.objective
        self.weights_ = dict(zip(blocks, best.weights.tolist(), strict=True))
        self.intercept_, self.slope_, support = best.intercept, best.slope, best.coef != 0
        self.dual_coef_ = best.coef[support]
        self.support_vectors_ = {name: block[support] for name, block in blocks.items()}
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        blocks = _blocks(X if _has_fields(X) else validate_data(self, X, reset=False))
        sums = [
            kernel_sums(
                blocks[name].astype(float), self.support_vectors_[name], gamma, self.dual_coef_
            )
            for name, gamma in self.gammas_.items()
        ]
        return np.array(list(self.weights_.values())) @ sums + self.intercept_

    def _positive_probability(self, X: Any) -> np.ndarray:
        return sigmoid(self.decision_function(X) * self.slope_)


def _has_fields(X: Any) -> bool:
    return isinstance(X, np.ndarray) and X.dtype.names is not None


def _blocks(X: np.ndarray) -> dict[str, np.ndarray]:
    blocks = {name: X[name] for name in X.dtype.names} if X.dtype.names else {"all": X}
    return {name: np.ascontiguousarray(block, np.float32) for name, block in blocks.items()}


class _Solution(NamedTuple):
    regularisation: float
    objective: float
    weights: np.ndarray
    coef: np.ndarray
    intercept: float
    slope: float
    held_out_loss: float


class _Problem:
    """The objective as a function of the weights. Each SVM starts from the previous solution."""

    def __init__(self, kernels: np.ndarray, signs: np.ndarray, C: float, norm: str) -> None:
        self.kernels, self.signs, self.limits = kernels, signs, smo.bounds(signs, C)
        self.C, self.regularisation, self.is_l2 = C, 1.0, {"l2": True, "l1": False}[norm]
        self.gram = np.empty_like(kernels[0])
        self.coef = np.zeros(len(signs))
        self.products = np.zeros(kernels.shape[:2])

    def evaluate(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The objective and its gradient."""
        flat = self.kernels.reshape(len(weights), -1)
        np.dot(weights.astype(np.float32), flat, out=self.gram.ravel())
        self.residual = self.signs - weights @ self.products
        smo.optimise(self.gram, self.coef, self.residual, *self.limits, smo.TOLERANCE)
        self.products = (self.kernels @ self.coef.astype(np.float32)).astype(float)
        halved_norms = self.products @ self.coef / 2
        penalty, slope = (weights @ weights / 2, weights) if self.is_l2 else (weights.sum(), 1)
        objective = self.signs @ self.coef - weights @ halved_norms + self.regularisation * penalty
        return float(objective), self.regularisation * slope - halved_norms

    def solution(self, weights: np.ndarray) -> _Solution:
        objective, _ = self.evaluate(weights)
        intercept = smo.intercept(self.coef, self.residual, *self.limits)
        margins = _cross_validated_margins(self.gram, self.signs, self.C)
        slope = fit_calibration(margins, self.signs > 0, keep_zero=True)[0]
        loss = np.logaddexp(0, -slope * margins * self.signs).mean()
        return _Solution(
            self.regularisation, objective, weights, self.coef.copy(), intercept, slope, loss
        )


def _minimise(problem: _Problem, weights: np.ndarray, tol: float) -> np.ndarray:
    objective, gradient = problem.evaluate(weights)
    history, step = [objective], 1 / max(np.abs(gradient).max(), 1e-12)
    for _ in range(MOST_STEPS):
        projected = np.maximum(weights - gradient / problem.regularisation, 0) - weights
        if np.abs(projected).max() <= tol * max(weights.max(), 1):
            break
        move = np.maximum(weights - step * gradient, 0) - weights
        for _ in range(10):
            objective, new_gradient = problem.evaluate(weights + move)
            if objective <= max(history[-MEMORY:]) + 1e-4 * gradient @ move:
                break
            move /= 3
        else:
            break  # What is left to gain is below the SVM solver's precision.
        curvature = move @ (new_gradient - gradient)
        step = min(move @ move / curvature, 1e3) if curvature > 0 else 2 * step
        weights, gradient = weights + move, new_gradient
        history.append(objective)
    return weights


def _cross_validated_margins(gram: np.ndarray, signs: np.ndarray, C: float) -> np.ndarray:
    n_folds = min(CALIBRATION_FOLDS, int((signs > 0).sum()), int((signs < 0).sum()))
    if n_folds < 2:
        return np.zeros(len(signs))
    machine = SVC(C=C, kernel="precomputed")
    return cross_val_predict(machine, gram, signs, cv=n_folds, method="decision_function")
