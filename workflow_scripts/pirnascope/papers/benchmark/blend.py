"""Boosted trees and small neural networks on the same columns, averaged as log-odds."""

import warnings
from collections.abc import Collection
from math import ceil
from typing import Self

import lightgbm
import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.05,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.15,
    "lambda_l2": 20,
    "max_bin": 31,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
# Greedy splits use sharp overlap evidence best, and random ones smooth composition.
BOOSTERS = ({"num_leaves": 16}, {"num_leaves": 24, "extra_trees": True})
ROUNDS = 300
N_NETWORKS = 2
# Each network sees about this many samples in all, in at most this many passes.
SAMPLES_SEEN, MOST_EPOCHS = 280_000, 25


class Blend(BaseEstimator):
    """The first column is prior log-odds, which boosting starts from and the networks get as it is.

    `emphasis` scales each other column for the networks, once standardised, by its likely worth.
    """

    def __init__(
        self,
        emphasis: np.ndarray,
        without: Collection[str] = (),
        random_state: int = 0,
        n_jobs: int = 1,
    ) -> None:
        self.emphasis = emphasis
        self.without = without
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.scaler_ = StandardScaler().fit(X[:, 1:])
        self.boosters_ = [] if "boosting" in self.without else self._boost(X, y)
        self.networks_ = [] if "networks" in self.without else self._train_networks(X, y)
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        scaled = self._scaled(X)
        boosted = [
            X[:, 0] + each.predict(X, raw_score=True, num_threads=self.n_jobs)
            for each in self.boosters_
        ]
        networks = [
            (np.maximum(scaled @ hidden + hidden_bias, 0) @ out + out_bias).ravel()
            for hidden, out, hidden_bias, out_bias in self.networks_
        ]
        return np.mean(boosted + networks, axis=0)

    def _boost(self, X: np.ndarray, y: np.ndarray) -> list[lightgbm.Booster]:
        shared = BOOSTING | {"seed": self.random_state, "num_threads": self.n_jobs}
        data = lightgbm.Dataset(X, y, init_score=X[:, 0], params=shared)
        return [lightgbm.train(shared | own, data, ROUNDS) for own in BOOSTERS]

    def _train_networks(self, X: np.ndarray, y: np.ndarray) -> list[list[np.ndarray]]:
        epochs, scaled = min(ceil(SAMPLES_SEEN / len(X)), MOST_EPOCHS), self._scaled(X)
        networks = []
        for seed in range(self.random_state, self.random_state + N_NETWORKS):
            network = MLPClassifier(alpha=0.5, max_iter=epochs, warm_start=True, random_state=seed)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                network.fit(scaled, y)
                # Slow last passes settle the noise that the last few batches leave.
                network.set_params(learning_rate_init=1e-4, max_iter=2).fit(scaled, y)
            networks.append(network.coefs_ + network.intercepts_)
        return networks

    def _scaled(self, X: np.ndarray) -> np.ndarray:
        others = self.scaler_.transform(X[:, 1:]) * self.emphasis
        return np.hstack([X[:, :1], others], dtype=np.float32)
