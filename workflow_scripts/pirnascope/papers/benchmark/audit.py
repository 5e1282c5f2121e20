"""What in a data set could make a predictor look better than it is."""

import numpy as np
import pandas as pd

from pirnascope.learning.blocks import join_blocks
from pirnascope.learning.folds import SIMILAR_LENGTH, splits
from pirnascope.learning.metrics import mean_auc
from pirnascope.papers.shared.plain_rules import PlainRule
from pirnascope.papers.shared.rule_names import SEQUENCE_RULES
from pirnascope.sequence.alphabet import encode
from pirnascope.sequence.kmers import words_of

TRAIT_WORDS = {"length_only": "length", "first_u_only": "starting with U"}
# The AUC from which a plain rule explains a data set, or part of it.
EXPLAINS, PARTLY_EXPLAINS = 0.9, 0.7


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
    # A model that was trained on another species is tested in one fold, with none to fit a rule on.
    if samples["fold"].nunique() == 1:
        return findings
    scored = pd.concat(predict_plain(train, test) for train, test in splits(samples))
    return findings | {f"auc_{rule}": mean_auc(scored, rule) for rule in SEQUENCE_RULES}


def plain_rule_verdict(findings: pd.DataFrame) -> str:
    """In words, from a column of `audit` for "paper" and perhaps one for "strict"."""
    best = {}
    for protocol in findings:
        auc, rule = max((findings[protocol][f"auc_{rule}"], rule) for rule in SEQUENCE_RULES)
        best[protocol] = auc, f"{TRAIT_WORDS[rule]} alone has AUC {auc:.3f}"
    auc, figure = best["paper"]
    if auc >= EXPLAINS:
        verdict = f"A plain rule explains this data set: {figure}, so a high score proves little."
    elif auc >= PARTLY_EXPLAINS:
        verdict = f"A plain rule explains part of this data set: {figure}."
    else:
        verdict = f"No plain rule explains this data set: at best, {figure}."
    if "strict" in best:
        verdict += f" Under the strict protocol, {best['strict'][1]}."
    return verdict


def predict_plain(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    scores = {}
    blocks = [join_blocks({"sequence": side["sequence"].to_numpy("S")}) for side in (train, test)]
    for name, trait in SEQUENCE_RULES.items():
        rule = PlainRule(trait).fit(blocks[0], train["label"], train.get("group"))
        scores[name] = rule.predict_proba(blocks[1])[:, 1]
    return test.assign(**scores)


def _shares_a_word_across_folds(samples: pd.DataFrame) -> np.ndarray:
    words = words_of(encode(samples["sequence"]), SIMILAR_LENGTH)
    folds = pd.Series(samples["fold"].to_numpy()[words.row]).groupby(words.canonical)
    crosses = (folds.transform("min") != folds.transform("max")).to_numpy()
    return np.bincount(words.row[crosses], minlength=len(samples)) > 0
