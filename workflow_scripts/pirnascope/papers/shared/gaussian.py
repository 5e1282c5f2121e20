"""Squared distances and Gaussian kernels, as float32 matrix products."""

import numpy as np
from scipy import sparse
from sklearn.utils import gen_batches
from sklearn.utils.extmath import row_norms

type Rows = np.ndarray | sparse.csr_array
ROWS_PER_BLOCK, ROWS_PER_TILE = 256, 4096
# Squared distances of standardised rows below this are float32's rounding of zero.
SAME_POINT = 1e-4


def squared_distances(A: Rows, B: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    # Scaling a copy also keeps NumPy from its symmetric product, whose mirroring is slower.
    distances = np.matmul(A, -2 * B.T, out=out) if isinstance(A, np.ndarray) else A @ (-2 * B.T)
    distances += row_norms(A, squared=True)[:, None]
    distances += row_norms(B, squared=True)
    return np.maximum(distances, 0, out=distances)


def gaussian_kernel(
    A: Rows, B: np.ndarray, gamma: float, out: np.ndarray | None = None
) -> np.ndarray:
    distances = squared_distances(A, B, out)
    return _kernel_of(distances, gamma, out=distances)


def _kernel_of(distances: np.ndarray, gamma: float, out: np.ndarray | None = None) -> np.ndarray:
    # Below about exp(-87), float32 turns subnormal and every later sum is many times slower.
    kernel = np.minimum(distances, np.float32(60 / gamma), out=out)
    kernel *= np.float32(-gamma)
    return np.exp(kernel, out=kernel)


def kernel_sums(A: Rows, B: np.ndarray, gamma: float, weights: np.ndarray) -> np.ndarray:
    """`gaussian_kernel(A, B, gamma) @ weights`, in A's precision and a block at a time."""
    B, weights = B.astype(A.dtype, copy=False), weights.astype(A.dtype)
    sums = np.zeros(A.shape[0])
    for rows in gen_batches(len(sums), ROWS_PER_TILE):
        tile = A[rows]
        for block in gen_batches(len(B), ROWS_PER_BLOCK):
            sums[rows] += gaussian_kernel(tile, B[block], gamma) @ weights[block]
    return sums


def jaakkola_gamma(X: np.ndarray, is_positive: np.ndarray) -> float:
    """1 / (2 s^2), where s is the median distance to the other class's nearest distinct sample."""
    nearest = []
    for own, other in ((X[is_positive], X[~is_positive]), (X[~is_positive], X[is_positive])):
        for rows in gen_batches(len(own), ROWS_PER_BLOCK):
            distances = squared_distances(own[rows], other)
            nearest.append(distances.min(axis=1, where=distances > SAME_POINT, initial=np.inf))
    distances = np.concatenate(nearest)
    distances = np.sqrt(distances[np.isfinite(distances)])
    return 1 / (2 * float(np.median(distances)) ** 2) if len(distances) else 1.0


def choose_gamma(X: np.ndarray, is_positive: np.ndarray) -> float:
    """Of Jaakkola's width x 2^-4 to 2^4, the one that puts the class means farthest apart."""
    candidates = jaakkola_gamma(X, is_positive) * 2.0 ** np.arange(-4, 5)
    # With these weights, w'Kw is mean K(+,+) + mean K(-,-) - 2 mean K(+,-).
    weights = np.where(is_positive, 1 / is_positive.sum(), -1 / (~is_positive).sum()).astype(
        X.dtype
    )
    separations = np.zeros(len(candidates))
    for rows in gen_batches(len(X), ROWS_PER_BLOCK):
        distances = squared_distances(X[rows], X)
        separations += [weights[rows] @ _kernel_of(distances, g) @ weights for g in candidates]
    return float(candidates[separations.argmax()])
