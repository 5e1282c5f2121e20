"""A labelled data set: a table of `id`, `sequence` and `label` (1 for piRNA), positives first."""

import logging
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.sequences import check_small_rnas
from pirnascope.io.text import PathLike, check_different_files
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.library.reading import Library, read_library
from pirnascope.library.trimming import Layout

MOST_SEQUENCES = 1_000_000
# From a file's reads and its name, the rows to keep.
type RowPicker = Callable[[Library, str], np.ndarray]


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


def read_labelled(
    positives: Sequence[PathLike],
    negatives: Sequence[PathLike],
    min_pairs: int,
    options: ReadingOptions | None = None,
    pick_pirnas: RowPicker | None = None,
) -> pd.DataFrame:
    """A labelled data set from files of reads, in any form that `predict` takes."""
    check_different_files([*positives, *negatives])
    pirnas, others = (
        pd.concat([_read_class(path, options, pick) for path in paths], ignore_index=True)
        for paths, pick in ((positives, pick_pirnas), (negatives, None))
    )
    if len(pirnas) and set(pirnas["sequence"]) == set(others["sequence"]):
        raise InputError("The piRNAs and the negatives are the same sequences")
    return label(pirnas, others, min_pairs)


def _read_class(
    path: PathLike, options: ReadingOptions | None, pick: RowPicker | None
) -> pd.DataFrame:
    library, log = read_library(path, options=options), logging.getLogger(__name__)
    ids = library.ids or range(1, len(library.sequences) + 1)
    table = pd.DataFrame({"id": ids, "sequence": list(library.sequences)}, dtype=str)
    if library.layouts != (str(Layout()),):
        log.warning("%s: %s", path, library.notes[0])
    is_unusable = library.untrimmed | (table["sequence"] == "")
    if is_unusable.any():
        log.warning("%s: left out %d empty or untrimmed sequences", path, is_unusable.sum())
    table = check_small_rnas(table[~is_unusable], path)
    return table if pick is None else table[table.index.isin(pick(library, str(path)))]
