"""A labelled data set: a table of `id`, `sequence` and `label` (1 for piRNA), positives first."""

import pandas as pd

from pirnascope.errors import InputError


def require_enough(n_positives: int, n_negatives: int, min_pairs: int) -> None:
    if min(n_positives, n_negatives) < min_pairs:
        raise InputError(
            f"{n_positives:,} piRNAs and {n_negatives:,} negatives are too few to learn from: "
            f"each class needs {min_pairs:,} (the setting min_pairs)"
        )


def label(positives: pd.DataFrame, negatives: pd.DataFrame, min_pairs: int) -> pd.DataFrame:
    require_enough(len(positives), len(negatives), min_pairs)
    return pd.concat([positives.assign(label=1), negatives.assign(label=0)], ignore_index=True)
