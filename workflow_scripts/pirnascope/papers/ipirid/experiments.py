"""The experiments of the IpiRId paper."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pirnascope.genome.intervals import rows_overlapping
from pirnascope.learning.blocks import join_blocks
from pirnascope.learning.folds import grouped_folds, overlap_groups
from pirnascope.papers.ipirid import model as ipirid
from pirnascope.papers.ipirid.mkl import MKLClassifier
from pirnascope.papers.shared import rivals
from pirnascope.papers.shared.plain_rules import PlainRule
from pirnascope.papers.shared.rule_names import PLAIN_RULES, SEQUENCE_RULES
from pirnascope.papers.shared.svm import GaussianSVM

HELD_OUT = -1
UNUSED = -2
# piRPred's kernels, beside its own one of first base and k-mers.
PIRPRED_KERNELS = ("cluster", "centromere_telomere")
PIRPRED_KMERS = 32


def assign_folds(
    dataset: pd.DataFrame, loci: pd.DataFrame, n_folds: int, keep_overlaps_together: bool, seed: int
) -> pd.DataFrame:
    """The samples with `fold` and `group`. Held-out ones have the fold `HELD_OUT`.

    Where overlaps stay together, a held-out sequence that overlaps a training one is `UNUSED`.
    """
    in_sample = ~dataset["held_out"].to_numpy()
    groups, folds = np.arange(len(dataset)), np.full(len(dataset), HELD_OUT)
    if keep_overlaps_together:
        sample_loci = loci[in_sample[loci["row"]]]
        groups = overlap_groups(sample_loci, len(dataset))
        folds[rows_overlapping(loci, sample_loci)] = UNUSED
    labels = dataset["label"].to_numpy()
    folds[in_sample] = grouped_folds(labels[in_sample], groups[in_sample], n_folds, seed)
    return dataset[["id", "sequence", "label"]].assign(fold=folds, group=groups)


def predict_fold(
    samples: pd.DataFrame,
    blocks: np.ndarray,
    fold: int,
    kernels: Mapping[str, Mapping[str, Any]],
    mkl: Mapping[str, Any],
    seed: int,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every method's scores for the fold's samples, and each kernel's weight and width."""
    is_test = (samples["fold"] == fold).to_numpy()
    is_train = (samples["fold"] >= 0).to_numpy() & ~is_test
    train, labels, test = blocks[is_train], samples["label"].to_numpy()[is_train], blocks[is_test]
    encoder = ipirid.KernelEncoder(kernels, seed)
    encoded_train, encoded_test = encoder.fit_transform(train, labels), encoder.transform(test)
    model = MKLClassifier(**mkl).fit(encoded_train, labels)
    scores = {"ipirid": model.predict_proba(encoded_test)[:, 1]}

    pirpred = _pirpred_blocks(labels, (train, encoded_train), (test, encoded_test))
    scores["pirpred"] = MKLClassifier(**mkl).fit(pirpred[0], labels).predict_proba(pirpred[1])[:, 1]
    for name, rival in _rivals(train.dtype.names or ()):
        scores[name] = rival.fit(train, labels).predict_proba(test)[:, 1]
    for name, gamma in model.gammas_.items():
        alone = GaussianSVM(gamma=gamma).fit(encoded_train[name], labels)
        scores[f"kernel_{name}"] = alone.predict_proba(encoded_test[name])[:, 1]
    weights = pd.DataFrame({"weight": model.weights_, "gamma": model.gammas_})
    return samples[is_test].assign(**scores), weights.reset_index(names="kernel")


def _rivals(fields: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    yield "pirnapredictor", ipirid.fisher_pirnapredictor()
    yield "pibomd", ipirid.pibomd()
    if "in_repeat" in fields:
        yield "piano", rivals.piano("lsste")
    for name, trait in PLAIN_RULES.items():
        if name in SEQUENCE_RULES or trait in fields:
            yield name, PlainRule(trait)


def _pirpred_blocks(labels: np.ndarray, *sides: tuple[np.ndarray, np.ndarray]) -> list[np.ndarray]:
    """piRPred's features, from the (cached, encoded) ones of the training and test sets."""
    kmers = make_pipeline(ipirid.DiscriminantKmers(PIRPRED_KMERS), StandardScaler())
    kmers.fit(sides[0][0]["sequence"], labels)
    blocks = []
    for cached, encoded in sides:
        first_u = np.where(np.char.startswith(cached["sequence"], b"T"), 1, -1)
        own = {"sequence": np.column_stack([first_u, kmers.transform(cached["sequence"])])}
        shared = {n: encoded[n] for n in PIRPRED_KERNELS if n in (encoded.dtype.names or ())}
        blocks.append(join_blocks(own | shared))
    return blocks
