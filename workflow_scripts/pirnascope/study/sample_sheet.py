"""A sample sheet, as spreadsheets save it: a row for each file of reads."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from pirnascope.errors import InputError

HEADINGS = {
    "sample": ("sample", "sampleid", "samplename", "name"),
    "reads": ("reads", "fastq", "fastq1", "file", "path", "fq", "fq1"),
    "species": ("species", "organism"),
    "adapter": ("adapter", "adaptor"),
}
# The other columns of the tables that have a column per sample.
TAKEN_NAMES = ("sequence", "species", "family", "strand")


class Lane(NamedTuple):
    """`reads` is empty for a sample that is listed without a file."""

    sample: str
    reads: str
    species: str
    adapter: str


def read_sample_sheet(path: Path, generated: Collection[str] = ()) -> list[Lane]:
    """The files of reads must exist, or be among those still to be `generated`."""
    lanes = []
    for line, cells in _rows(path):
        lane = Lane(*(cells.get(field, "") for field in Lane._fields))
        # macOS writes an accent as a character of its own.
        lane = lane._replace(sample=unicodedata.normalize("NFC", lane.sample))
        if not re.fullmatch(r"\w[\w .+()-]*", lane.sample) or lane.sample in TAKEN_NAMES:
            raise InputError(
                f"{path}: line {line}: {lane.sample!r} cannot name a sample; start with a letter "
                "or digit, and go on with those, spaces or _ . + - ( )"
            )
        if not re.fullmatch("([ACGTU]{6,})?", lane.adapter, re.IGNORECASE):
            raise InputError(f"{path}: line {line}: the adapter {lane.adapter!r} is not a sequence")
        if lane.reads and lane.reads not in generated:
            lane = lane._replace(reads=_find(lane.reads, path, line))
        lanes.append(lane)
        if lane.reads and any(lanes[-1][:2] == earlier[:2] for earlier in lanes[:-1]):
            raise InputError(f"{path}: line {line}: {lane.reads} is listed twice for {lane.sample}")
    if not lanes:
        raise InputError(f"{path}: lists no samples")
    return lanes


def _rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    """The filled rows under the header, which is the first row to name a sample and its reads."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    text = data.decode("utf-16" if data[:2] == codecs.BOM_UTF16_LE else "utf-8-sig", "replace")
    for separator in "\t,;|":
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        rows = [(line, row) for line, row in rows if any(row) and not row[0].startswith("# ")]
        for index, (_, header) in enumerate(rows):
            words = [re.sub(r"[\W_]", "", cell.lower()) for cell in header]
            found = {
                field: words.index(present[0])
                for field, names in HEADINGS.items()
                if (present := [name for name in names if name in words])
            }
            if {"sample", "reads"} <= found.keys():
                return [
                    (line, {field: row[at] for field, at in found.items() if at < len(row)})
                    for line, row in rows[index + 1 :]
                    if row != header and not row[0].startswith("#")
                ]
    raise InputError(
        f"{path}: needs a header row with the columns `sample` and `reads`, as CSV or TSV"
    )


def _find(reads: str, sheet: Path, line: int) -> str:
    """Paths start from the sheet's folder, or else from the working directory."""
    path = Path(reads).expanduser()
    for candidate in (sheet.parent / path, path):
        if candidate.is_file():
            return str(candidate)
    raise InputError(f"{sheet}: line {line}: there is no file {reads}")
