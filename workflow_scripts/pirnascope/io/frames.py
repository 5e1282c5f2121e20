"""Large numeric tables in a binary file that loads without running code."""

import numpy as np
import pandas as pd

from pirnascope.io.text import PathLike

_CATEGORIES = "categories:"


def save_frame(table: pd.DataFrame, path: PathLike) -> None:
    arrays = {}
    for name, column in table.items():
        if pd.api.types.is_numeric_dtype(column):
            arrays[name] = column.to_numpy()
        else:
            labels = column.astype("category").cat.remove_unused_categories().cat
            arrays[name] = labels.codes.to_numpy()
            arrays[f"{_CATEGORIES}{name}"] = np.array(labels.categories, dtype=str)
    np.savez(path, **arrays)


def load_frame(path: PathLike) -> pd.DataFrame:
    with np.load(path) as arrays:
        columns = {
            name: pd.Categorical.from_codes(arrays[name], arrays[_CATEGORIES + name])
            if _CATEGORIES + name in arrays
            else arrays[name]
            for name in arrays
            if not name.startswith(_CATEGORIES)
        }
    return pd.DataFrame(columns, copy=False)
