"""The benchmark model's last step: two sets of boosted trees, averaged as log-odds."""

from typing import Self

import lightgbm
import numpy as np
from sklearn.base import BaseEstimator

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


class BoostedTrees(BaseEstimator):
    """X's first column is the prior log-odds, which boosting starts from."""

    def __init__(self, random_state: int = 0, n_jobs: int = 1) -> None:
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        shared = BOOSTING | {"seed": self.random_state, "num_threads": self.n_jobs}
        data = lightgbm.Dataset(X, y, init_score=X[:, 0], params=shared)
        self.boosters_ = [lightgbm.train(shared | own, data, ROUNDS) for own in BOOSTERS]
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return np.mean(self._log_odds(X), axis=0)

    def _log_odds(self, X: np.ndarray) -> list[np.ndarray]:
        return [
            X[:, 0] + booster.predict(X, raw_score=True, num_threads=self.n_jobs)
            for booster in self.boosters_
        ]


class TreesAndNetworks(BoostedTrees):
    """Only read from files of format 1, whose average includes networks with one hidden layer."""

    def _log_odds(self, X: np.ndarray) -> list[np.ndarray]:
        others = self.scaler_.transform(X[:, 1:]) * self.emphasis
        scaled = np.hstack([X[:, :1], others], dtype=np.float32)
        return super()._log_odds(X) + [
            (np.maximum(scaled @ hidden + hidden_bias, 0) @ out + out_bias).ravel()
            for hidden, out, hidden_bias, out_bias in self.networks_
        ]
