"""Our forest against scikit-learn's: all 31 subsets in all 10 folds of the human set."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from harness import luo_set, record, timed
from pirnascope.learning.folds import shuffled_folds
from pirnascope.papers.luo2016.binning import QuantileBinner
from pirnascope.papers.luo2016.combination import PAPER_FEATURES, all_subsets
from pirnascope.papers.luo2016.features import compute_feature
from pirnascope.papers.luo2016.forest import BinnedForest
from pirnascope.papers.shared.pssm import PositionScores

# Few trees keep scikit-learn's side short, and leave our fixed costs a larger share.
TREES = 10

data = luo_set("human")
y, folds, subsets = (
    data["label"].to_numpy(),
    shuffled_folds(len(data), 10, 1),
    all_subsets(PAPER_FEATURES),
)
cached = {name: compute_feature(data, name, {}) for name in PAPER_FEATURES}
BinnedForest(1).fit(cached["psednc"], y)
seconds, aucs = np.zeros(2), np.zeros((2, 10, len(subsets)))
for fold in range(10):
    train, test = folds != fold, folds == fold
    plain = cached | {
        "pssm": PositionScores().fit(cached["pssm"][train], y[train]).transform(cached["pssm"])
    }
    binning, binned = timed(
        lambda m=plain, rows=train: {
            n: QuantileBinner().fit(X[rows]).transform(X) for n, X in m.items()
        }
    )
    seconds[0] += binning
    sides = (
        (BinnedForest(TREES, prebinned=True, random_state=fold), binned),
        (RandomForestClassifier(TREES, random_state=fold), plain),
    )
    for side, (forest, matrices) in enumerate(sides):
        for number, subset in enumerate(subsets):
            X = np.hstack([matrices[name] for name in subset])
            seconds[side] += timed(forest.fit, X[train], y[train])[0]
            aucs[side, fold, number] = roc_auc_score(y[test], forest.predict_proba(X[test])[:, 1])
gaps = (aucs[0] - aucs[1]).mean(axis=0)
record(
    "310 forests",
    cpu_s=seconds[0],
    baseline_cpu_s=seconds[1],
    auc=aucs[0].mean(),
    baseline_auc=aucs[1].mean(),
    lowest_subset_gap=gaps.min(),
    highest_subset_gap=gaps.max(),
)
