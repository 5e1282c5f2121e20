import numpy as np
import pandas as pd

from helpers import KERNELS, two_classes
from pirnascope.learning.blocks import join_blocks, ragged
from pirnascope.learning.metrics import score_predictions
from pirnascope.papers.ipirid.experiments import predict_fold
from pirnascope.papers.ipirid.kernels.context import MappedSequences
from pirnascope.papers.ipirid.kernels.positions import lies_in
from pirnascope.papers.shared.verdicts import verdicts


def test_the_verdict_names_the_rule_that_explains_the_data():
    """Nine in ten of the piRNAs touch the cluster by a base, and all the others just miss it."""
    samples = two_classes(60).assign(fold=np.arange(120) % 2)
    starts = np.where(np.arange(120) < 54, 976, 975)
    loci = pd.DataFrame({"row": range(120), "start": starts, "end": starts + 25})
    cluster = pd.DataFrame({"start": [1000], "end": [2000]})
    text = samples["sequence"].to_numpy("S")
    in_cluster = lies_in(cluster, MappedSequences(text, loci, None))
    positions = ragged(np.random.default_rng(0).integers(10_000, size=120), np.ones(120, int))
    blocks = join_blocks({"sequence": text, "cluster": positions, "in_cluster": in_cluster})
    scores = pd.concat(predict_fold(samples, blocks, n, KERNELS, {}, 1)[0] for n in (0, 1))
    assert "in_repeat_only" not in scores
    metrics = score_predictions(scores, 1).assign(
        study="ipirid", species="x", protocol="paper", published=np.nan, stand_ins=""
    )
    assert verdicts(metrics)["best_plain_rule"].tolist() == ["in_cluster_only 0.950"]
