"""How a labelled data set becomes folds. Each protocol adds the column `fold`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.io.tables import read_table
from pirnascope.io.text import PathLike
from pirnascope.learning.folds import grouped_folds, shuffled_folds, similarity_groups
from pirnascope.papers.luo2016.dataset import match_lengths

RIVALS = ("direct", "ensemble", "pirnapredictor", "ipirid", "length_only", "in_repeat_only")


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
        return _without_shortcuts(dataset, n_folds, seed)
    return dataset.assign(fold=shuffled_folds(len(dataset), n_folds, seed))


def _without_shortcuts(dataset: pd.DataFrame, n_folds: int, seed: int) -> pd.DataFrame:
    """No repeats or conflicts, equal lengths in both classes, and similar sequences in one fold."""
    dataset = dataset.drop_duplicates(["sequence", "label"]).drop_duplicates("sequence", keep=False)
    classes, _ = match_lengths([dataset[dataset["label"] == label] for label in (1, 0)], seed)
    dataset = pd.concat(classes, ignore_index=True)
    groups, labels = similarity_groups(dataset["sequence"]), dataset["label"].to_numpy()
    if min(len(np.unique(groups[labels == label])) for label in (0, 1)) < 2 * n_folds:
        raise InputError(
            f"The strict protocol leaves {len(classes[0])} pairs of equal length, in too few "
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


def join_rivals(own: pd.DataFrame, rivals: pd.DataFrame, species: str) -> pd.DataFrame:
    """One table of predictions from two with the same rows. Fails if their folds differ."""
    keys = ["sequence", "label", "fold"]
    if not own[keys].equals(rivals[keys]):
        raise AssertionError("The methods were not tested on the same folds")
    joined = own.join(rivals[[name for name in RIVALS if name in rivals and name not in own]])
    return joined[joined.pop("species") == species] if "species" in joined else joined
