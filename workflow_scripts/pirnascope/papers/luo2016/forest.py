"""A random forest on binned columns, for the thousands of fits in the subset search."""

from math import ceil, isqrt
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from sklearn.utils.validation import check_is_fitted, validate_data

from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.papers.luo2016.binning import N_BINS, QuantileBinner
from pirnascope.papers.luo2016.trees import WIDEST_GROUP, gather_groups, grow_tree, mean_leaf_share

TREES_PER_GROUPING = 50
# A narrow matrix is shuffled several times over, or its few groups would make the trees alike.
FEWEST_GROUPED_COLUMNS = 1024


class BinnedForest(BinaryClassifier):
    """Breiman's forest: bootstrap samples, Gini splits among sqrt(p) columns, no pruning.

    With `prebinned`, X is the output of `QuantileBinner`, which many forests can then share.
    The result does not depend on `n_jobs`.
    """

    def __init__(
        self,
        n_estimators: int = 500,
        prebinned: bool = False,
        random_state: int = 0,
        n_jobs: int = 1,
    ) -> None:
        self.n_estimators = n_estimators
        self.prebinned = prebinned
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        labels = self._learn_classes(y)
        self.binner_ = None if self.prebinned else QuantileBinner().fit(X)
        bins = self._bins(X)
        batches = Parallel(self.n_jobs, prefer="threads")(
            delayed(_grow_trees)(
                bins,
                labels,
                min(TREES_PER_GROUPING, self.n_estimators - first),
                np.random.default_rng([self.random_state, first]),
            )
            for first in range(0, self.n_estimators, TREES_PER_GROUPING)
        )
        trees = [tree for batch in batches for tree in batch]
        self.nodes_ = np.concatenate(trees)
        self.roots_ = np.cumsum([0, *map(len, trees[:-1])])
        return self

    def _positive_probability(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        bins = self._bins(validate_data(self, X, reset=False))
        return mean_leaf_share(self.nodes_, self.roots_, bins)

    def _bins(self, X: np.ndarray) -> np.ndarray:
        if self.binner_ is not None:
            return self.binner_.transform(X)
        if X.dtype != np.uint8 or X.max() >= N_BINS:
            raise ValueError(f"Prebinned columns must be uint8 and below {N_BINS}")
        return np.ascontiguousarray(X)


def _grow_trees(
    bins: np.ndarray, labels: np.ndarray, n_trees: int, rng: np.random.Generator
) -> list[np.ndarray]:
    """Trees that share one random grouping of the columns."""
    n_columns = bins.shape[1]
    groups_per_node = ceil(isqrt(n_columns) / WIDEST_GROUP)
    width = isqrt(n_columns) // groups_per_node
    groups_per_shuffle = ceil(n_columns / width)
    columns = np.vstack(
        [
            np.resize(rng.permutation(n_columns), (groups_per_shuffle, width))
            for _ in range(ceil(FEWEST_GROUPED_COLUMNS / n_columns))
        ]
    ).astype(np.uint32)
    groups, bin_counts = gather_groups(bins, columns)
    # So many consecutive groups hold every column.
    most_groups = min(2 * groups_per_shuffle, len(groups))
    return [
        grow_tree(groups, bin_counts, columns, groups_per_node, most_groups, labels, seed)
        for seed in rng.integers(2**32, size=n_trees)
    ]
