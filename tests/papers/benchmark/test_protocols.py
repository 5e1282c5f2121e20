import numpy as np
import pandas as pd
import pytest

from helpers import KERNELS, TINY_LUO, two_classes
from pirnascope.genome.sequences import read_sequences
from pirnascope.learning.blocks import join_blocks, ragged
from pirnascope.learning.metrics import score_predictions
from pirnascope.papers.benchmark.audit import audit
from pirnascope.papers.benchmark.experiments import cross_validate, predict_own
from pirnascope.papers.benchmark.protocols import apply_protocol
from pirnascope.papers.ipirid import experiments as ipirid
from pirnascope.papers.luo2016.experiments import predict_with_subset
from pirnascope.papers.shared.labelled import label
from pirnascope.sequence.alphabet import reverse_complement

FEATURES = {"spectrum": {"k": [1, 2, 3]}, "pssm": {}}


@pytest.fixture(scope="module")
def overlapping(species):
    """Both classes come in piles, which is what a leak would feed on."""
    texts = [e.sequence for e in species.of_kind("rRNA", "snoRNA")]
    negatives = [
        text[at : at + 24 + at % 6] for text in texts for at in range(0, len(text) - 30, 7)
    ]
    tables = (
        pd.DataFrame({"id": "x", "sequence": each[:500]})
        for each in (species.pirnas[::3], negatives)
    )
    return label(*tables, 1)


def predict_everything(train, test):
    rivals = predict_with_subset(train, test, list(FEATURES), FEATURES, TINY_LUO["model"])
    return predict_own(train, rivals, 1)


def test_strict_folds_have_none_of_the_shortcuts(overlapping):
    first = overlapping["sequence"][0]
    extra = pd.DataFrame(
        {"id": "x", "sequence": [first, reverse_complement(overlapping["sequence"][1])]}
    )
    samples = apply_protocol("strict", pd.concat([overlapping, overlapping[5:9]]), extra, 5, 1)
    assert samples["sequence"].is_unique
    assert first not in set(samples["sequence"])
    assert samples.groupby(samples["sequence"].str.len())["label"].mean().eq(0.5).all()
    assert samples.groupby("fold")["label"].mean().between(0.3, 0.7).all()
    folds_of_word = {}
    for text, fold in zip(samples["sequence"], samples["fold"], strict=True):
        for strand in (text, reverse_complement(text)):
            for at in range(len(text) - 15):
                assert folds_of_word.setdefault(strand[at : at + 16], fold) == fold


def test_the_audit_finds_what_was_planted():
    data = two_classes(100)
    data = pd.concat([data, data[:3], data[-2:], data[5:6].assign(label=0)], ignore_index=True)
    findings = audit(data.assign(fold=(data.index >= 200) + 2 * (data.index % 2)))
    assert [
        findings[key] for key in ("repeated_positives", "repeated_negatives", "with_both_labels")
    ] == [3, 2, 1]
    assert findings["positives_similar_across_folds"] == pytest.approx(7 / 103)


def test_a_set_in_one_fold_is_audited_without_the_plain_rules():
    findings = audit(two_classes(100).assign(fold=0))
    assert (findings["positives"], findings["positives_similar_across_folds"]) == (100, 0)
    assert "auc_length_only" not in findings


@pytest.mark.parametrize("protocol", ["paper", "imbalanced", "strict", "cross"])
def test_shuffled_labels_give_chance(overlapping, protocol):
    """Each shuffle gives one fold, so that the folds are independent and the interval is exact."""
    folds = []
    for shuffle in range(6):
        rng = np.random.default_rng([len(protocol), shuffle])
        labels = rng.random(len(overlapping)) < (0.25 if protocol == "imbalanced" else 0.5)
        samples = apply_protocol(protocol, overlapping.assign(label=labels * 1), None, 2, 1)
        if protocol == "cross":
            samples["fold"] = 1 - overlapping["label"]
        train, test = samples[samples["fold"] == 1], samples[samples["fold"] == 0]
        folds.append(predict_everything(train, test.assign(fold=shuffle)))
    aucs = score_predictions(pd.concat(folds), 1).query("metric == 'auc'").set_index("method")
    assert aucs.loc["pirnascope", "ci_low"] <= 0.5 <= aucs.loc["pirnascope", "ci_high"]
    # Of many 95% intervals one is bound to miss, so the other methods get a fixed margin.
    assert (aucs["value"] - 0.5).abs().max() < 0.04


def test_a_test_folds_labels_do_not_reach_its_scores(overlapping):
    samples = apply_protocol("strict", overlapping, None, 2, 1)
    flipped = samples.assign(label=samples["label"] ^ (samples["fold"] == 0))
    before, after = (cross_validate(each, 1).drop(columns="label") for each in (samples, flipped))
    assert before[before["fold"] == 0].equals(after[after["fold"] == 0])
    assert not before.equals(after)


def test_nor_do_they_in_ipirid():
    samples, rng = two_classes(60).assign(fold=np.arange(120) % 2), np.random.default_rng(0)
    text = samples["sequence"].to_numpy("S")
    positions = ragged(rng.integers(10_000, size=120), np.ones(120, int))
    blocks = join_blocks({"sequence": text, "kmer_frequencies": text, "cluster": positions})
    before, after = (
        ipirid.predict_fold(each, blocks, 0, KERNELS, {}, 1)[0].drop(columns="label")
        for each in (samples, samples.assign(label=samples["label"] ^ (samples["fold"] == 0)))
    )
    assert before.equals(after)


@pytest.mark.parametrize(
    ("name", "pairs", "strict"),
    [("human", 7405, 14_806), ("mouse", 13_998, 26_814), ("drosophila", 9214, 3200)],
)
def test_real_sets_have_the_known_sizes(mirror, name, pairs, strict):
    data = label(
        *(read_sequences(mirror / f"luo2016/{name}_{s}_samples.fasta") for s in ("posi", "nega")), 1
    )
    more = read_sequences(mirror / f"li2016/{name.title()}_nega_samples.txt")
    assert data["label"].value_counts().tolist() == [pairs, pairs]
    assert len(apply_protocol("strict", data, more, 10, 1)) == strict
