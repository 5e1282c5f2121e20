import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from pirnascope.learning import metrics


@given(st.integers(0, 1000))
def test_weighted_metrics_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    y, scores, weights = np.tile([0, 1], 20), rng.random(40).round(1), rng.integers(1, 4, 40)
    calls, options = scores > 0.5, {"sample_weight": weights}
    expected = [
        reference.roc_auc_score(y, scores, **options),
        reference.accuracy_score(y, calls, **options),
        reference.recall_score(y, calls, **options),
        reference.recall_score(y, calls, pos_label=0, **options),
        reference.precision_score(y, calls, **options),
        reference.f1_score(y, calls, **options),
        reference.matthews_corrcoef(y, calls, **options),
        reference.average_precision_score(y, scores, **options),
    ]
    assert metrics.weighted_metrics(y, scores, weights[:, None] * 1.0)[:, 0] == pytest.approx(
        expected
    )


def test_intervals_have_the_binomial_width_and_groups_widen_them():
    right = np.repeat(np.random.default_rng(0).random(400) < 0.8, 10)
    labels = np.repeat(np.arange(400) % 2, 10)
    table = pd.DataFrame(
        {"label": labels, "fold": np.arange(4000) // 1000, "m": (labels == right) * 1.0}
    )
    for rows, n in ((table, 4000), (table.assign(group=table.index // 10), 400)):
        accuracy = metrics.score_predictions(rows, 1).set_index("metric").loc["acc"]
        expected = 2 * 1.96 * np.sqrt(right.var() / n)
        assert accuracy["ci_high"] - accuracy["ci_low"] == pytest.approx(expected, rel=0.15)


def test_leads_are_paired_and_calibration_is_measured():
    rng = np.random.default_rng(0)
    truth = rng.random(20_000)
    table = pd.DataFrame(
        {"label": (rng.random(20_000) < truth) * 1, "fold": 0, "true": truth, "squared": truth**2}
    )
    auc = (
        metrics.score_against_baseline(table, "true", 1)
        .query("metric == 'auc'")
        .set_index("method")
    )
    assert auc.loc["squared", ["lead", "lead_low", "lead_high"]].tolist() == [0, 0, 0]
    assert auc["ece"].tolist() == pytest.approx([0, 1 / 6], abs=0.012)
