"""Other predictors' scores, from a table that a user made from our folds."""

import csv
import io
import re
from itertools import dropwhile

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike, as_cell, as_dna, open_text
from pirnascope.learning.metrics import SAMPLE_COLUMNS

HEADER = re.compile(r'(^|[\t,;])[ "]*(sequence|id)[ "]*[\t,;]', re.IGNORECASE)


def read_other_scores(path: PathLike, tested: pd.DataFrame) -> pd.DataFrame:
    """A column per predictor, with the index of `tested`.

    Rows are matched by `sequence`, or else by `id`, and by `fold` too if the file has it.
    """
    table = _read(path)
    name = next((name for name in ("sequence", "id") if name in table), None)
    methods = [column for column in table if column not in SAMPLE_COLUMNS]
    if name is None or not methods:
        raise InputError(f"{path}: needs the column `sequence` or `id`, and one of scores")
    keys = [name, "fold"] if "fold" in table else [name]
    wanted = tested[keys].astype({name: str})
    if name == "sequence":
        table[name] = table[name].map(as_dna)
    else:
        table[name], wanted[name] = table[name].map(as_cell), wanted[name].map(as_cell)
    for column in [*keys[1:], *methods]:
        table[column] = pd.to_numeric(table[column].str.replace(",", "."), errors="coerce")
    table = table[keys + methods].drop_duplicates().merge(wanted.drop_duplicates())
    if (is_repeat := table.duplicated(keys)).any():
        repeated = table[name][is_repeat].iloc[0]
        raise InputError(f"{path}: gives different scores for the same {name}, {repeated}")
    scores = wanted.merge(table, how="left")[methods].set_axis(tested.index).astype(float)
    for method in methods:
        if (is_missing := ~np.isfinite(scores[method])).any():
            first = wanted[is_missing].iloc[0]
            raise InputError(
                f"{path}: {method} has no number for {is_missing.sum():,} of {len(tested):,} "
                f"sequences, such as {' in fold '.join(map(str, first))}. Each needs one, on "
                "the folds of --write-folds, made with the same files, protocol, folds and seed"
            )
    return scores


def _read(path: PathLike) -> pd.DataFrame:
    """As text, from its header on. Unnamed columns are the row numbers that R and pandas add."""
    with open_text(path) as text:
        lines = "".join(dropwhile(lambda line: not HEADER.search(f"{line.rstrip()},"), text))
    if not lines:
        return pd.DataFrame()
    try:
        table = pd.read_csv(
            io.StringIO(lines), sep=None, engine="python", dtype=str, keep_default_na=False
        )
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}: is not a table: {error}") from error
    table.columns = table.columns.str.strip().str.lower()
    return table.loc[:, ~table.columns.str.startswith("unnamed: ")].fillna("").map(str.strip)
