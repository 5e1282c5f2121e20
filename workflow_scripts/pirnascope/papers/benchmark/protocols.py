"""How a labelled data set becomes folds. Each protocol adds the column `fold`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.io.tables import read_table
from pirnascope.io.text import PathLike
from pirnascope.learning.folds import (
    SIMILAR_LENGTH,
    grouped_folds,
    shuffled_folds,
    similarity_groups,
)
from pirnascope.learning.metrics import strongest
from pirnascope.papers.luo2016.dataset import match_lengths
from pirnascope.papers.shared.rule_names import PLAIN_RULES
from pirnascope.sequence.alphabet import encode
from pirnascope.sequence.kmers import words_of

RIVALS = ("direct", "ensemble", "pirnapredictor", "ipirid", *PLAIN_RULES)
TRAINING_ONLY = -1
FEWEST_TEST_PAIRS = 20


def apply_protocol(
    protocol: str,
    dataset: pd.DataFrame,
    more_negatives: pd.DataFrame | None,
    n_folds: int,
    seed: int,
) -> pd.DataFrame:
    """`more_negatives` replace the negatives for "imbalanced", and join them for "strict"."""
    dataset = dataset[["id", "sequence", "label"]]
    if protocol != "paper" and more_negatives is not None:
        kept = dataset if protocol == "strict" else dataset[dataset["label"] == 1]
        dataset = pd.concat([kept, more_negatives.assign(label=0)], ignore_index=True)
    if protocol == "strict":
        return _with_similar_in_one_fold(_matched(dataset, seed), n_folds, seed)
    return dataset.assign(fold=shuffled_folds(len(dataset), n_folds, seed))


def split_for_evaluation(
    protocol: str,
    dataset: pd.DataFrame,
    test: pd.DataFrame | None,
    n_folds: int,
    min_pairs: int,
    seed: int,
) -> pd.DataFrame:
    """Folds of `dataset` or, given a `test` set, that as fold 0 and the rest as `TRAINING_ONLY`."""
    if protocol == "strict":
        _require_pairs(_matched(dataset, seed), min_pairs, f"--min-pairs {min_pairs}")
    if test is None:
        return apply_protocol(protocol, dataset, None, n_folds, seed)
    if protocol == "strict":
        dataset = _matched(dataset, seed)
        known = np.unique(words_of(encode(dataset["sequence"]), SIMILAR_LENGTH).canonical)
        words = words_of(encode(test["sequence"]), SIMILAR_LENGTH)
        test = test.drop(test.index[words.row[np.isin(words.canonical, known)]])
        test = _matched(test[~test["sequence"].isin(dataset["sequence"])], seed)
        _require_pairs(test, FEWEST_TEST_PAIRS, f"the {FEWEST_TEST_PAIRS} that a test set needs")
    samples = pd.concat(
        [dataset.assign(fold=TRAINING_ONLY), test.assign(fold=0)], ignore_index=True
    )
    if protocol == "strict":
        samples["group"] = similarity_groups(samples["sequence"])
    return samples


def _require_pairs(matched: pd.DataFrame, least: int, limit: str) -> None:
    if (pairs := matched["label"].sum()) < least:
        raise InputError(
            f"The strict protocol leaves {pairs:,} pairs of equal length, fewer than {limit}. "
            "--protocol paper takes the files as they are, and says whether length explains them"
        )


def _matched(dataset: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Without repeats or conflicting labels, and with equal classes at each length."""
    dataset = dataset.drop_duplicates(["sequence", "label"]).drop_duplicates("sequence", keep=False)
    classes, _ = match_lengths([dataset[dataset["label"] == label] for label in (1, 0)], seed)
    return pd.concat(classes, ignore_index=True)


def _with_similar_in_one_fold(dataset: pd.DataFrame, n_folds: int, seed: int) -> pd.DataFrame:
    groups, labels = similarity_groups(dataset["sequence"]), dataset["label"].to_numpy()
    if min(len(np.unique(groups[labels == label])) for label in (0, 1)) < 2 * n_folds:
        raise InputError(
            f"The strict protocol leaves {labels.sum()} pairs of equal length, in too few "
            f"dissimilar groups for {n_folds} folds"
        )
    return dataset.assign(fold=grouped_folds(labels, groups, n_folds, seed), group=groups)


def read_split(
    path: PathLike, fold: str, others: Mapping[str, str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Training and test rows: of one fold or, given `others`, all of `path` and all of those.

    `others` are by species, which becomes a column.
    """
    samples = read_table(path)
    if not others:
        return samples[samples["fold"] != int(fold)], samples[samples["fold"] == int(fold)]
    tests = [read_table(other).assign(fold=0, species=name) for name, other in others.items()]
    return samples, pd.concat(tests, ignore_index=True)[
        ["id", "sequence", "label", "fold", "species"]
    ]


def baseline_of(predictions: pd.DataFrame) -> str:
    """Luo's ensemble or, on IpiRId's folds, the rival or plain rule with the highest AUC."""
    if "ensemble" in predictions:
        return "ensemble"
    return strongest(predictions, (name for name in RIVALS if name in predictions))


def join_rivals(own: pd.DataFrame, rivals: pd.DataFrame, species: str) -> pd.DataFrame:
    """One table of predictions from two with the same rows. Fails if their folds differ."""
    keys = ["sequence", "label", "fold"]
    if not own[keys].equals(rivals[keys]):
        raise AssertionError("The methods were not tested on the same folds")
    joined = own.join(rivals[[name for name in RIVALS if name in rivals and name not in own]])
    return joined[joined.pop("species") == species] if "species" in joined else joined
