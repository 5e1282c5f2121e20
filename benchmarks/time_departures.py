"""The causes of our differences from Luo et al., on the human set."""

import numpy as np
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline

from harness import MIRROR, luo_set, record
from pirnascope.learning.folds import shuffled_folds
from pirnascope.papers.luo2016.features import compute_feature
from pirnascope.papers.luo2016.forest import BinnedForest
from pirnascope.papers.shared.pssm import PositionScores
from pirnascope.papers.shared.svm import GaussianSVM


class FirstTwoSequences(PositionScores):
    """The matrix that the authors' code builds."""

    def fit(self, X, y):
        return super().fit(X[:2], y[:2])


data = luo_set("human")
y, splits = data["label"].to_numpy(), PredefinedSplit(shuffled_folds(len(data), 10, 1))
bases, forest = compute_feature(data, "pssm", {}), BinnedForest(random_state=1)
for scores in (FirstTwoSequences(), PositionScores()):
    aucs = cross_val_score(make_pipeline(scores, forest), bases, y, cv=splits, scoring="roc_auc")
    record(f"PSSM, {type(scores).__name__}", auc=aucs.mean())

pssm, spectrum = (
    cross_val_predict(model, X, y, cv=splits, method="predict_proba")[:, 1]
    for model, X in (
        (make_pipeline(FirstTwoSequences(), forest), bases),
        (forest, compute_feature(data, "spectrum", {})),
    )
)
# Of two hard votes, the one with the higher weight always wins.
record("ensemble with their PSSM, hard votes", accuracy=np.mean((pssm > 0.5) == y))
record("ensemble with their PSSM, F(x)", accuracy=np.mean((pssm + spectrum > 1) == y))

theirs = np.vstack(
    [
        np.loadtxt(MIRROR / f"luo2016/human_{s}_lsste_feature.fasta", comments=">")
        for s in ("posi", "nega")
    ]
)
for name, model in (("forest", forest), ("SVM", GaussianSVM())):
    record(
        f"their LSSTE values, {name}",
        auc=cross_val_score(model, theirs, y, cv=splits, scoring="roc_auc").mean(),
    )
