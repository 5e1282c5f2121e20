"""Luo's construction: transposon-derived piRNAs against pieces of other ncRNAs (section 2.1)."""

from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from pirnascope.genome.sequences import distinct_and_unambiguous
from pirnascope.papers.shared.labelled import require_enough


def cut_pseudo_pirnas(
    ncrnas: pd.DataFrame, pirna_lengths: Iterable[int], per_pirna: int, seed: int
) -> pd.DataFrame:
    """For each piRNA, up to `per_pirna` distinct random pieces of its length.

    Most pieces match no transposon and are lost in the next step, hence the surplus.
    """
    rng = np.random.default_rng(seed)
    names, parents = ncrnas["id"].tolist(), ncrnas["sequence"].tolist()
    pieces = []
    for length, n_pirnas in sorted(Counter(pirna_lengths).items()):
        windows = np.maximum(ncrnas["sequence"].str.len().to_numpy() - length + 1, 0)
        first_window = np.cumsum(windows) - windows
        chosen = rng.choice(windows.sum(), min(windows.sum(), n_pirnas * per_pirna), replace=False)
        owners = np.searchsorted(first_window, chosen, side="right") - 1
        for parent, start in zip(owners, chosen - first_window[owners], strict=True):
            name = f"{names[parent]}:{start + 1}-{start + length}"
            pieces.append((name, parents[parent][start : start + length]))
    return distinct_and_unambiguous(pd.DataFrame(pieces, columns=["id", "sequence"], dtype=str))


def match_classes(
    pirnas: pd.DataFrame, pseudo: pd.DataFrame, aligned: Collection[str], min_pairs: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Positives and negatives among the `aligned` sequences, equally many at every length.

    The third table says how many each length had, and how many piRNAs it lost.
    """
    pirnas = distinct_and_unambiguous(pirnas)
    pseudo = pseudo[~pseudo["sequence"].isin(pirnas["sequence"])]
    classes = [table[table["sequence"].isin(aligned)] for table in (pirnas, pseudo)]
    (positives, negatives), counts = match_lengths(classes, seed)
    counts.columns = pd.Index(["pirnas_aligned", "pseudo_pirnas_aligned"])
    counts["pairs"] = counts.min(axis=1)
    counts["pirnas_lost"] = counts["pirnas_aligned"] - counts["pairs"]
    require_enough(len(positives), len(negatives), min_pairs)
    return positives, negatives, counts.reset_index(names="length")


def match_lengths(
    classes: list[pd.DataFrame], seed: int
) -> tuple[list[pd.DataFrame], pd.DataFrame]:
    """Subsample each table to the scarcest one at each length. Also gives the counts before."""
    lengths = [table["sequence"].str.len() for table in classes]
    counts = pd.concat([each.value_counts() for each in lengths], axis=1, ignore_index=True)
    counts = counts.fillna(0).astype(int).sort_index()
    matched = []
    for table, length in zip(classes, lengths, strict=True):
        shuffled = length.sample(frac=1, random_state=seed)
        is_kept = shuffled.groupby(shuffled).cumcount() < shuffled.map(counts.min(axis=1))
        matched.append(table[is_kept.reindex(table.index)])
    return matched, counts
