import numpy as np
from sklearn.metrics import roc_auc_score

from pirnascope.papers.luo2016.racing import STANDARD_ERRORS, far_behind_the_best


def candidates(rng, gains, n=1000):
    labels, shared = np.arange(n) % 2, rng.normal(size=n)
    return labels, {gain: gain * labels + shared + rng.normal(size=n) / 2 for gain in gains}


def test_the_limit_agrees_with_a_bootstrap():
    rng = np.random.default_rng(0)
    labels, scores = candidates(rng, [1.5, 1.45, 1.4, 1.1, 0.8])
    best = max(scores.values(), key=lambda each: roc_auc_score(labels, each))
    draws = rng.integers(len(labels), size=(60, len(labels)))
    expected = []
    for name, each in scores.items():
        gaps = [
            roc_auc_score(labels[rows], best[rows]) - roc_auc_score(labels[rows], each[rows])
            for rows in draws
        ]
        if np.mean(gaps) > STANDARD_ERRORS * np.std(gaps):
            expected.append(name)
    assert far_behind_the_best(labels, scores) == expected == [1.1, 0.8]


def test_equally_good_candidates_all_stay():
    for seed in range(20):
        labels, scores = candidates(np.random.default_rng(seed), 1 + np.arange(5) / 1e6)
        assert far_behind_the_best(labels, scores) == []


def test_a_small_fold_drops_nothing():
    assert far_behind_the_best(*candidates(np.random.default_rng(0), [3, 0], n=100)) == []
