"""Telling which candidates of a search can no longer win."""

from collections.abc import Mapping

import numpy as np
from scipy.stats import rankdata

# The best candidate falls this many standard errors behind another about once in 30,000 times.
STANDARD_ERRORS = 4
# With fewer samples in a class, the standard error is itself too uncertain.
FEWEST_SAMPLES = 100


def far_behind_the_best[Name](labels: np.ndarray, scores: Mapping[Name, np.ndarray]) -> list[Name]:
    """Those whose AUC is clearly below the highest, by DeLong's paired test."""
    classes = labels == 1, labels == 0
    if len(scores) < 2 or min(map(np.count_nonzero, classes)) < FEWEST_SAMPLES:
        return []
    table = np.array(list(scores.values()))
    ranks = rankdata(table, axis=1)
    # For each sample, the share of the other class that scores lower.
    of_pirnas, of_others = (
        (ranks[:, own] - rankdata(table[:, own], axis=1)) / (~own).sum() for own in classes
    )
    aucs = of_pirnas.mean(axis=1)
    best = aucs.argmax()
    variance = sum(
        (shares - shares[best]).var(axis=1) / shares.shape[1] for shares in (of_pirnas, of_others)
    )
    is_behind = aucs[best] - aucs > STANDARD_ERRORS * np.sqrt(variance)
    return [name for name, behind in zip(scores, is_behind, strict=True) if behind]
