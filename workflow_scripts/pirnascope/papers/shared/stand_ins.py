"""Naming the sources that came from a fallback with other data."""

from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

import pandas as pd

from pirnascope.io.tables import read_record
from pirnascope.report.outputs import Outputs

# The files of the download records, by role.
type Records = Mapping[str, Iterable[str]]


def describe_stand_ins(records: Records) -> str:
    return "; ".join(
        f"{role}: {unquote(PurePosixPath(record['address']).name)}"
        for role, paths in records.items()
        for record in map(read_record, paths)
        if record.get("stand_in")
    )


def with_stand_ins(outputs: Outputs, records_by_species: Mapping[str, Records]) -> Outputs:
    """If any species has some, each table with a column `species` gains one that names them."""
    notes = {species: describe_stand_ins(each) for species, each in records_by_species.items()}
    return outputs | {
        name: table.assign(stand_ins=table["species"].map(notes))
        for name, table in outputs.items()
        if any(notes.values()) and isinstance(table, pd.DataFrame) and "species" in table
    }
