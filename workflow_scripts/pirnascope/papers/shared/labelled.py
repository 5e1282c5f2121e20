"""A labelled data set: a table of `id`, `sequence` and `label` (1 for piRNA), positives first."""

import logging

import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.sequences import check_small_rnas
from pirnascope.io.text import PathLike
from pirnascope.library.reading import read_library

MOST_SEQUENCES = 1_000_000


def require_enough(n_positives: int, n_negatives: int, min_pairs: int) -> None:
    if min(n_positives, n_negatives) < min_pairs:
        raise InputError(
            f"{n_positives:,} piRNAs and {n_negatives:,} negatives are too few to learn from: "
            f"each class needs {min_pairs:,} (the setting min_pairs, or --min-pairs)"
        )


def label(positives: pd.DataFrame, negatives: pd.DataFrame, min_pairs: int) -> pd.DataFrame:
    require_enough(len(positives), len(negatives), min_pairs)
    if len(positives) + len(negatives) > MOST_SEQUENCES:
        raise InputError(
            f"A labelled data set may have at most {MOST_SEQUENCES:,} sequences: sample them"
        )
    return pd.concat([positives.assign(label=1), negatives.assign(label=0)], ignore_index=True)


def read_labelled(positive: PathLike, negative: PathLike, min_pairs: int) -> pd.DataFrame:
    """A labelled data set from two files of reads, in any form that `predict` takes."""
    classes = []
    for path in (positive, negative):
        library = read_library(path)
        ids = library.ids or range(1, len(library.sequences) + 1)
        table = pd.DataFrame({"id": ids, "sequence": library.sequences}, dtype=str)
        is_unusable = library.untrimmed | (table["sequence"] == "")
        if is_unusable.any():
            logging.getLogger(__name__).warning(
                "%s: left out %d empty or untrimmed sequences", path, is_unusable.sum()
            )
        classes.append(check_small_rnas(table[~is_unusable], path))
    return label(classes[0], classes[1], min_pairs)
