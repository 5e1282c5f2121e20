"""The benchmark model's last step: the mean log-odds of boosted trees and a linear model."""

from typing import Self

import lightgbm
import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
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
LINEAR_C = 0.01
# Products of standardised columns are shrunk, and clipped so that an odd sequence cannot dominate.
PRODUCT_SCALE, MOST_DEVIATIONS = 0.5, 3


class Blend(BaseEstimator):
    """X's first column is the prior log-odds, which boosting starts from.

    The regression also gets every product of two of the columns numbered in `multiplied`.
    """

    def __init__(self, multiplied: np.ndarray, random_state: int = 0, n_jobs: int = 1) -> None:
        self.multiplied = multiplied
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        shared = BOOSTING | {"seed": self.random_state, "num_threads": self.n_jobs}
        data = lightgbm.Dataset(X, y, init_score=X[:, 0], params=shared)
        self.boosters_ = [lightgbm.train(shared | own, data, ROUNDS) for own in BOOSTERS]
        self.scaler_ = StandardScaler().fit(X)
        self.linear_ = LogisticRegression(alpha=1 / LINEAR_C, max_iter=300).fit(
            self._with_products(X), y
        )
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        boosted = [
            X[:, 0] + booster.predict(X, raw_score=True, num_threads=self.n_jobs)
            for booster in self.boosters_
        ]
        return np.mean(boosted + self._beside_trees(X), axis=0)

    def _beside_trees(self, X: np.ndarray) -> list[np.ndarray]:
        return [self.linear_.decision_function(self._with_products(X))]

    def _with_products(self, X: np.ndarray) -> np.ndarray:
        scaled = self.scaler_.transform(X)
        factors = scaled[:, self.multiplied].clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)
        products = [
            PRODUCT_SCALE * factors[:, [n]] * factors[:, n:] for n in range(factors.shape[1])
        ]
        return np.hstack([scaled, *products])


class BlendWithNetworks(Blend):
    """Only read from files of format 1, which have small networks in place of the regression."""

    def _beside_trees(self, X: np.ndarray) -> list[np.ndarray]:
        others = self.scaler_.transform(X[:, 1:]) * self.emphasis
        scaled = np.hstack([X[:, :1], others], dtype=np.float32)
        return [
            (np.maximum(scaled @ hidden + hidden_bias, 0) @ out + out_bias).ravel()
            for hidden, out, hidden_bias, out_bias in self.networks_
        ]
