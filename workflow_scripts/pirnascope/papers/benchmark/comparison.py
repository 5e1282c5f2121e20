"""Comparing predictors on a user's data set, for `pirnascope evaluate`."""

import logging
import sys
from collections.abc import Sequence

import pandas as pd

from pirnascope.errors import InputError
from pirnascope.io.tables import write_table
from pirnascope.io.text import PathLike, as_cell, replacing
from pirnascope.learning.metrics import methods_in, score_against_baseline, strongest
from pirnascope.papers.benchmark.other_scores import read_other_scores
from pirnascope.papers.shared.rule_names import SEQUENCE_RULES

RANKING_METRICS = ("auc", "auprc")


def read_predictors(paths: Sequence[PathLike], samples: pd.DataFrame) -> pd.DataFrame:
    """The files' scores for the samples that are tested, a column for each predictor."""
    tested = samples[samples["fold"] >= 0]
    scores = pd.DataFrame(index=tested.index)
    for path in paths:
        for name, column in read_other_scores(path, tested).items():
            if name in (*scores, *SEQUENCE_RULES, "pirnascope"):
                raise InputError(f"{path}: the name {name} is taken, so rename that column")
            scores[as_cell(name)] = column
    return scores


def compare(predictions: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each method's metrics, its `lead` over the best plain rule, and its `gap` to our model."""
    scores = score_against_baseline(predictions, strongest(predictions, SEQUENCE_RULES), seed)
    gaps = score_against_baseline(predictions, "pirnascope", seed)
    scores[["gap", "gap_low", "gap_high"]] = gaps[["lead", "lead_low", "lead_high"]]
    for method in methods_in(predictions):
        if not predictions[method].between(0, 1).all():
            logging.getLogger(__name__).warning(
                "%s has scores outside 0 to 1, so it gets only AUC and AUPRC", method
            )
            is_other = scores["method"] != method
            scores["ece"] = scores["ece"].where(is_other)
            scores = scores[is_other | scores["metric"].isin(RANKING_METRICS)]
    return scores


def write_result(table: pd.DataFrame, path: str) -> None:
    """`-` is standard output."""
    if path == "-":
        write_table(table, sys.stdout, decimals=4)
        return
    with replacing(path) as file:
        write_table(table, file, decimals=4)
