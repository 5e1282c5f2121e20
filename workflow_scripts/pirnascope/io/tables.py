"""The tab-separated tables and small JSON records that pass between stages and reach the user."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

import pandas as pd

from pirnascope.io.text import PathLike, as_cell

TEXT_COLUMNS = ("id", "sequence", "target", "species", "chrom", "name", "sample", "family")
NAME_COLUMNS = ("id", "transposon", "family", "first_locus")


def read_table(path: PathLike) -> pd.DataFrame:
    """Names stay text: a read called NA or 007 is neither missing nor a number."""
    table = pd.read_csv(
        path,
        sep="\t",
        dtype=dict.fromkeys(TEXT_COLUMNS, str),
        keep_default_na=False,
        na_values=[""],
    )
    return table.fillna({column: "" for column in TEXT_COLUMNS if column in table})


def write_table(table: pd.DataFrame, path: PathLike | IO[str], decimals: int | None = None) -> None:
    """Names from users' files are written so that a spreadsheet does not take them for formulas."""
    named = {
        key: table[key].map(as_cell, na_action="ignore") for key in NAME_COLUMNS if key in table
    }
    number_format = f"%.{decimals}f" if decimals else None
    table.assign(**named).to_csv(path, sep="\t", index=False, float_format=number_format)


def read_tables(paths: Iterable[PathLike]) -> pd.DataFrame:
    return pd.concat(map(read_table, paths), ignore_index=True)


def read_record(path: PathLike) -> dict[str, Any]:
    return json.loads(Path(path).read_text())


def write_record(record: dict[str, Any], path: PathLike) -> None:
    Path(path).write_text(json.dumps(record, indent=2))


def read_by_name(paths: Mapping[str, PathLike]) -> dict[str, pd.DataFrame]:
    return {name: read_table(path) for name, path in paths.items()}
