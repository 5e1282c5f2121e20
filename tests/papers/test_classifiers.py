import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import euclidean_distances, rbf_kernel
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from helpers import two_classes
from pirnascope.learning.blocks import join_blocks
from pirnascope.papers.benchmark.cross_fit import N_FITS, N_FOLDS, fit_without_each_fold
from pirnascope.papers.ipirid.mkl import MKLClassifier
from pirnascope.papers.luo2016.binning import QuantileBinner
from pirnascope.papers.luo2016.combination import (
    PAPER_FEATURES,
    DirectCombination,
    SharedFits,
    WeightedEnsemble,
    all_subsets,
)
from pirnascope.papers.luo2016.features import compute_blocks
from pirnascope.papers.luo2016.forest import BinnedForest
from pirnascope.papers.shared import svm
from pirnascope.papers.shared.gaussian import choose_gamma


@parametrize_with_checks([BinnedForest(20), svm.GaussianSVM(), MKLClassifier(), QuantileBinner()])
def test_scikit_learns_common_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("n_features", [12, 300, 4500])
def test_the_forest_is_as_good_as_scikit_learns(n_features):
    X, y = make_classification(
        2400, n_features, n_informative=6, n_redundant=n_features // 4, random_state=0
    )
    ours, theirs = (
        roc_auc_score(y[600:], forest.fit(X[:600], y[:600]).predict_proba(X[600:])[:, 1])
        for forest in (BinnedForest(100), RandomForestClassifier(100, random_state=0))
    )
    assert ours == pytest.approx(theirs, abs=0.01)


def test_a_split_is_the_best_by_gini_and_falls_between_its_sides():
    X, y = (
        np.repeat([0, 1, 2, 10, 11], 200).astype(np.uint8)[:, None],
        np.repeat([0, 0, 0, 1, 1], 200),
    )
    forest = BinnedForest(10, prebinned=True).fit(X, y)
    assert len(forest.nodes_) == 30
    assert forest.predict_proba(np.array([[4], [8]], np.uint8))[:, 1].tolist() == [0, 1]


def test_the_forest_does_not_depend_on_its_threads():
    X, y = make_classification(300, random_state=0)
    one, two = (BinnedForest(120, n_jobs=n).fit(X, y).predict_proba(X) for n in (1, 2))
    assert (one == two).all()


def test_a_rare_value_keeps_its_own_bin():
    X = np.zeros((10_000, 1))
    X[4321] = 1
    assert QuantileBinner().fit_transform(X).sum() == 1


@pytest.mark.parametrize("working_set", [4096, 128])
@pytest.mark.parametrize("is_sparse", [False, True])
def test_the_svm_is_libsvms(monkeypatch, working_set, is_sparse):
    monkeypatch.setattr(svm, "MOST_FOR_WHOLE_KERNEL", working_set)
    monkeypatch.setattr(svm, "WORKING_SET", working_set)
    X, y = make_classification(900, flip_y=0.1, random_state=0)
    X = X * (X > 1.5) if is_sparse else X
    ours, theirs = (
        model.fit(X[:700], y[:700]).decision_function(X[700:])
        for model in (svm.GaussianSVM(), SVC())
    )
    assert ours == pytest.approx(theirs, abs=0.01)


def test_the_width_follows_jaakkola_and_the_inter_cluster_distance():
    X, y = make_classification(120, 5, random_state=0)
    across = euclidean_distances(X[y == 1], X[y == 0])
    start = 1 / (2 * np.median([*across.min(axis=0), *across.min(axis=1)]) ** 2)

    def distance(gamma):
        K = rbf_kernel(X, gamma=gamma)
        return (
            K[y == 1][:, y == 1].mean()
            + K[y == 0][:, y == 0].mean()
            - 2 * K[y == 1][:, y == 0].mean()
        )

    best = max((start * 2.0**i for i in range(-4, 5)), key=distance)
    assert choose_gamma(X.astype("f4"), y == 1) == pytest.approx(best, rel=1e-3)


@pytest.mark.parametrize("norm", ["l1", "l2"])
def test_mkl_reaches_a_general_optimisers_minimum(norm):
    X, y = make_classification(80, 6, n_informative=4, n_redundant=0, shuffle=False, random_state=1)
    blocks = {"a": X[:, :2], "b": X[:, 2:4], "noise": X[:, 4:]}
    model = MKLClassifier(regularisation=3, norm=norm, tol=1e-3).fit(join_blocks(blocks), y)
    kernels = np.array(
        [rbf_kernel(block, gamma=model.gammas_[name]) for name, block in blocks.items()]
    )

    def objective(weights):
        gram = np.tensordot(weights, kernels, 1)
        machine = SVC(kernel="precomputed", tol=1e-8).fit(gram, y)
        coef, rows = machine.dual_coef_[0], machine.support_
        penalty = weights @ weights / 2 if norm == "l2" else weights.sum()
        return np.abs(coef).sum() - coef @ gram[np.ix_(rows, rows)] @ coef / 2 + 3 * penalty

    best = minimize(objective, np.ones(3), method="Nelder-Mead", bounds=[(0, None)] * 3)
    assert model.objective_ == pytest.approx(best.fun, rel=1e-3)
    assert list(model.weights_.values()) == pytest.approx(best.x, abs=0.05)


@pytest.mark.parametrize("classifier", ["forest", "svm", "logistic"])
@pytest.mark.parametrize("combination", [DirectCombination, WeightedEnsemble])
def test_the_search_keeps_informative_features_and_drops_noise(combination, classifier):
    rng, y = np.random.default_rng(0), np.tile([0, 1], 300)
    sizes = {"a": (1.2, 2), "noise": (0, 150), "b": (1.2, 2)}
    X = join_blocks(
        {name: rng.normal(shift * y[:, None], 1, (600, n)) for name, (shift, n) in sizes.items()}
    )
    model = combination(list(sizes), classifier=classifier, trees=30, inner_trees=15).fit(X, y)
    assert model.subset_ == ("a", "b")


def test_the_ensemble_is_the_weighted_mean_of_its_members():
    assert len(all_subsets(PAPER_FEATURES)) == 31
    data = two_classes(150)
    X, y = compute_blocks(data, {"spectrum": {"k": 2}, "pssm": {}}), data["label"]
    model = WeightedEnsemble(["spectrum", "pssm"], search=False, trees=20).fit(X, y)
    members = [
        DirectCombination([name], trees=20).fit(X, y).predict_proba(X) for name in model.weights_
    ]
    assert model.predict_proba(X) == pytest.approx(
        np.tensordot(list(model.weights_.values()), members, 1)
    )
    assert cross_val_score(model, X, y, scoring="roc_auc", cv=3).mean() > 0.7


def test_shared_fits_change_no_score():
    data, shared = two_classes(60), SharedFits()
    X = compute_blocks(data, {"spectrum": {"k": 2}, "pssm": {}, "psednc": {}})
    settings = {"features": X.dtype.names, "trees": 10, "inner_folds": 2, "inner_trees": 5}
    for combination in (DirectCombination, WeightedEnsemble):
        alone, together = (combination(**settings).fit(X, data["label"], s) for s in (None, shared))
        assert (alone.predict_proba(X) == together.predict_proba(X)).all()


def test_each_cross_fit_is_scikit_learns_fit_without_that_fold():
    rng = np.random.default_rng(0)
    X = sparse.random(300, 80, density=0.2, format="csr", dtype=np.float32, random_state=0)
    y, folds = (X @ rng.normal(size=80) > 0).astype(int), rng.integers(N_FOLDS, size=300)
    costs = rng.uniform(0.1, 1, 300)
    weights = fit_without_each_fold(X, y, costs, folds, passes=30)
    for fit in range(N_FITS):
        seen = folds != fit
        expected = LogisticRegression(fit_intercept=False, tol=1e-8, max_iter=1000)
        expected.fit(X[seen].astype(float), y[seen], costs[seen])
        assert weights[:, fit] == pytest.approx(expected.coef_[0], abs=1e-3)
