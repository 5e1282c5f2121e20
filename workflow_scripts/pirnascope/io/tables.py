"""The tab-separated tables and small JSON records that pass between stages and reach the user."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from pirnascope.io.text import PathLike

TEXT_COLUMNS = ("id", "sequence", "target", "species", "chrom", "name")


def read_table(path: PathLike) -> pd.DataFrame:
    """Names stay text: a read called NA or 007 is neither missing nor a number."""
    return pd.read_csv(
        path,
        sep="\t",
        converters=dict.fromkeys(TEXT_COLUMNS, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
    )


def write_table(table: pd.DataFrame, path: PathLike, decimals: int | None = None) -> None:
    table.to_csv(path, sep="\t", index=False, float_format=f"%.{decimals}f" if decimals else None)


def read_tables(paths: Iterable[PathLike]) -> pd.DataFrame:
    return pd.concat(map(read_table, paths), ignore_index=True)


def read_record(path: PathLike) -> dict[str, Any]:
    return json.loads(Path(path).read_text())


def write_record(record: dict[str, Any], path: PathLike) -> None:
    Path(path).write_text(json.dumps(record, indent=2))


def read_by_name(paths: Iterable[PathLike]) -> dict[str, pd.DataFrame]:
    return {Path(path).stem: read_table(path) for path in paths}
