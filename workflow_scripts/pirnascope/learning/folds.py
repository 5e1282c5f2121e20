"""Assigning samples to cross-validation folds, and finding the groups that must stay together."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.model_selection import KFold

from pirnascope.genome.intervals import overlap_clusters
from pirnascope.sequence.alphabet import encode
from pirnascope.sequence.kmers import words_of

SIMILAR_LENGTH = 16


def splits(samples: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """Each fold's training and test rows. Rows of a negative `fold` are only trained on."""
    for fold, test in samples[samples["fold"] >= 0].groupby("fold"):
        yield samples[samples["fold"] != fold], test


def shuffled_folds(n_samples: int, n_folds: int, seed: int) -> np.ndarray:
    """Luo's folds: shuffled and not stratified."""
    folds = np.empty(n_samples, int)
    for fold, (_, test) in enumerate(KFold(n_folds, shuffle=True, random_state=seed).split(folds)):
        folds[test] = fold
    return folds


def grouped_folds(labels: np.ndarray, groups: np.ndarray, n_folds: int, seed: int) -> np.ndarray:
    """Each sample's fold. Groups stay whole, and go largest first to the emptiest fold."""
    _, groups = np.unique(groups, return_inverse=True)
    counts = np.column_stack([np.bincount(groups, labels == label) for label in (0, 1)])
    order = np.random.default_rng(seed).permutation(len(counts))
    filled, fold_of_group = np.zeros((n_folds, 2)), np.empty(len(counts), int)
    for group in order[np.argsort(-counts[order].sum(axis=1), kind="stable")]:
        fold_of_group[group] = fold = (filled @ counts[group]).argmin()
        filled[fold] += counts[group]
    return fold_of_group[groups]


def linked_groups(rows: np.ndarray, links: np.ndarray, n_samples: int) -> np.ndarray:
    """Samples that have any link in common, directly or through others, form a group."""
    order = np.argsort(links, kind="stable")
    rows, is_shared = rows[order], np.diff(links[order]) == 0
    edges = rows[:-1][is_shared], rows[1:][is_shared]
    graph = coo_array((np.ones(is_shared.sum(), bool), edges), (n_samples, n_samples))
    return connected_components(graph, directed=False)[1]


def overlap_groups(loci: pd.DataFrame, n_samples: int) -> np.ndarray:
    """Sequences are linked when any of their loci overlap, on either strand."""
    return linked_groups(*overlap_clusters(loci), n_samples)


def similarity_groups(sequences: Sequence[str]) -> np.ndarray:
    """Sequences are linked when they share a 16-mer on either strand."""
    words = words_of(encode(sequences), SIMILAR_LENGTH)
    return linked_groups(words.row, words.canonical, len(sequences))
