"""Choosing a fixed number of columns by particle swarm optimisation."""

import numpy as np

PARTICLES = 30
STEPS = 100
# Clerc's constriction coefficients.
INERTIA, PULL = 0.73, 1.5
# Added to the correlations' diagonal, so that near-duplicate columns cannot look informative.
RIDGE = 0.1


def standardise_within_classes(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's deviation from its class mean, and the gap between the means, in deviations."""
    means = np.array([X[y == label].mean(axis=0) for label in np.unique(y)])
    deviations = X - means[(y == y.max()).astype(int)]
    spread = np.sqrt(np.einsum("ij,ij->j", deviations, deviations) / len(X)) + np.float32(1e-6)
    deviations /= spread
    return deviations, (means[1] - means[0]) / spread


def select_by_swarm(X: np.ndarray, y: np.ndarray, n: int, seed: int) -> np.ndarray:
    """The indices of `n` columns that together separate the classes well.

    A particle holds a priority for every column and stands for its `n` highest. Its fitness is
    Fisher's criterion: the squared Mahalanobis distance between the class means.
    """
    deviations, gaps = standardise_within_classes(X, y)
    correlations = deviations.T @ deviations / len(X)
    rng = np.random.default_rng(seed)

    def chosen(priorities: np.ndarray) -> np.ndarray:
        return np.sort(np.argpartition(priorities, -n)[..., -n:])

    def fitness(priorities: np.ndarray) -> np.ndarray:
        columns = chosen(priorities)
        within = correlations[columns[:, :, None], columns[:, None, :]] + RIDGE * np.eye(n)
        return (gaps[columns] * np.linalg.solve(within, gaps[columns, None])[..., 0]).sum(axis=1)

    # Blind starts get nowhere among thousands of columns: start near the ranking by gap.
    shape = PARTICLES, X.shape[1]
    positions = np.abs(gaps) / max(np.abs(gaps).max(), 1e-9) + rng.normal(0, 0.25, shape)
    velocities, own_best, own_fitness = np.zeros(shape), positions.copy(), fitness(positions)
    for _ in range(STEPS):
        leader = own_best[own_fitness.argmax()]
        pulls = rng.random(shape) * (own_best - positions) + rng.random(shape) * (
            leader - positions
        )
        velocities = INERTIA * velocities + PULL * pulls
        positions += velocities
        reached = fitness(positions)
        improved = reached > own_fitness
        own_best[improved], own_fitness[improved] = positions[improved], reached[improved]
    return chosen(own_best[own_fitness.argmax()])
