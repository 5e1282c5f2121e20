"""What in a data set could make a predictor look better than it is."""

import numpy as np
import pandas as pd

from pirnascope.learning.blocks import join_blocks
from pirnascope.learning.folds import SIMILAR_LENGTH
from pirnascope.learning.metrics import METRICS, weighted_metrics
from pirnascope.papers.shared.plain_rules import PlainRule
from pirnascope.sequence.alphabet import encode
from pirnascope.sequence.kmers import words_of

PLAIN_RULES = {"length_only": "length", "first_u_only": "first_u"}


def audit(samples: pd.DataFrame) -> dict[str, float]:
    """Repeats, leaks and the plain rules' AUC, from `sequence`, `label` and `fold`."""
    is_positive, is_repeat = samples["label"] == 1, samples.duplicated(["sequence", "label"])
    distinct = samples.drop_duplicates(["sequence", "label"])
    is_similar = _shares_a_word_across_folds(samples)
    findings = {
        "positives": is_positive.sum(),
        "negatives": (~is_positive).sum(),
        "repeated_positives": (is_repeat & is_positive).sum(),
        "repeated_negatives": (is_repeat & ~is_positive).sum(),
        "with_both_labels": distinct.duplicated("sequence").sum(),
        "positives_similar_across_folds": is_similar[is_positive].mean(),
        "negatives_similar_across_folds": is_similar[~is_positive].mean(),
        "share_20_to_22_nt": samples["sequence"].str.len().between(20, 22).mean(),
    }
    aucs = [
        [_auc(scored, rule) for rule in PLAIN_RULES]
        for fold, test in samples.groupby("fold")
        for scored in [predict_plain(samples[samples["fold"] != fold], test)]
    ]
    return findings | dict(
        zip((f"auc_{rule}" for rule in PLAIN_RULES), np.nanmean(aucs, axis=0), strict=True)
    )


def predict_plain(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    scores = {}
    blocks = [join_blocks({"sequence": side["sequence"].to_numpy("S")}) for side in (train, test)]
    for name, trait in PLAIN_RULES.items():
        scores[name] = (
            PlainRule(trait).fit(blocks[0], train["label"]).predict_proba(blocks[1])[:, 1]
        )
    return test.assign(**scores)


def _auc(scored: pd.DataFrame, method: str) -> float:
    labels, scores = scored["label"].to_numpy(), scored[method].to_numpy()
    return weighted_metrics(labels, scores, np.ones((len(scored), 1)))[METRICS.index("auc"), 0]


def _shares_a_word_across_folds(samples: pd.DataFrame) -> np.ndarray:
    words = words_of(encode(samples["sequence"]), SIMILAR_LENGTH)
    folds = pd.Series(samples["fold"].to_numpy()[words.row]).groupby(words.canonical)
    crosses = (folds.transform("min") != folds.transform("max")).to_numpy()
    return np.bincount(words.row[crosses], minlength=len(samples)) > 0
