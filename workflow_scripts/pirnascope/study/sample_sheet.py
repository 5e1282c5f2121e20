"""A sample sheet, as spreadsheets save it: a row for each file of reads."""

import codecs
import csv
import io
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pirnascope.errors import InputError
from pirnascope.io.text import is_same_file
from pirnascope.library.layout.options import ReadingOptions

HEADINGS = {
    "sample": ("sample", "sampleid", "samplename", "name"),
    "reads": ("reads", "fastq", "fastq1", "file", "path", "fq", "fq1"),
    "species": ("species", "organism"),
    "condition": ("condition",),
    "batch": ("batch",),
    "size_factor": ("sizefactor",),
    "kit": ("kit",),
    "adapter": ("adapter", "adaptor"),
    "cut_5": ("cut5",),
    "cut_3": ("cut3",),
    "trimmed": ("trimmed",),
    "umi": ("umi",),
    "names": ("names",),
}
# The other columns of the tables that have a column per sample.
TAKEN_NAMES = ("sequence", "species", "family", "strand")
LARGEST_SHEET = 500_000
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")


class Lane(NamedTuple):
    """`reads` is empty for a sample that is listed without a file."""

    sample: str
    reads: str
    species: str = ""
    options: ReadingOptions = ReadingOptions()
    condition: str = ""
    batch: str = ""
    size_factor: float | None = None


def read_sample_sheet(path: Path, generated: Collection[str] = ()) -> list[Lane]:
    """The files of reads must exist, or be among those still to be `generated`."""
    lanes: list[Lane] = []
    for line, cells in _rows(path):
        try:
            lane = _lane_of(defaultdict(str, cells))
            if lane.reads and lane.reads not in generated:
                lane = lane._replace(reads=_find(lane.reads, path))
            earlier = [each.reads for each in lanes if each.sample == lane.sample]
            if lane.reads and any(is_same_file(lane.reads, reads) for reads in earlier):
                raise InputError(f"{cells['reads']} is listed twice for {lane.sample}")
        except InputError as error:
            raise InputError(f"{path}: line {line}: {error}") from error
        lanes.append(lane)
    if not lanes:
        raise InputError(f"{path}: lists no samples")
    return lanes


def is_sample_sheet(path: Path) -> bool:
    """As against a file of reads, which may be a table too, with a name and a number of `reads`."""
    if path.stat().st_size > LARGEST_SHEET:
        return False
    try:
        rows = _rows(path)
    except InputError, csv.Error:
        has_reads = re.search(rb"[ACGTUacgtu]{15}", path.read_bytes())
        return path.suffix.lower() in (".csv", ".tsv", ".xlsx") and not has_reads
    return not rows or not all(cells.get("reads", "").isdigit() for _, cells in rows)


def _lane_of(cells: Mapping[str, str]) -> Lane:
    # macOS writes an accent as a character of its own.
    sample = unicodedata.normalize("NFC", cells["sample"])
    if not re.fullmatch(r"\w[\w .+()-]*", sample) or sample in TAKEN_NAMES:
        comment = ". A comment starts with # and a space" if sample.startswith("#") else ""
        raise InputError(
            f"{sample!r} cannot name a sample; start with a letter or digit, "
            f"and go on with those, spaces or _ . + - ( ){comment}"
        )
    options = ReadingOptions(
        kit=cells["kit"] or None,
        adapter=cells["adapter"] or None,
        cut_5=_whole_number(cells, "cut_5"),
        cut_3=_whole_number(cells, "cut_3"),
        trimmed=_yes_or_no(cells, "trimmed"),
        umi=_yes_or_no(cells, "umi"),
        names=cells["names"] or "auto",
    )
    return Lane(
        sample,
        cells["reads"],
        cells["species"],
        options.checked(),
        cells["condition"],
        cells["batch"],
        _size_factor(cells["size_factor"]),
    )


def _whole_number(cells: Mapping[str, str], column: str) -> int | None:
    if not cells[column]:
        return None
    if not (number := re.fullmatch(r"([0-9]{1,6})([.,]0+)?", cells[column])):
        raise InputError(f"{column} must be a number of bases, not {cells[column]!r}")
    return int(number[1])


def _yes_or_no(cells: Mapping[str, str], column: str) -> bool:
    if cells[column].lower() not in _YES + _NO:
        raise InputError(f"{column} must be yes or no, not {cells[column]!r}")
    return cells[column].lower() in _YES


def _size_factor(text: str) -> float | None:
    if not text:
        return None
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"the comma in the size_factor {text} is ambiguous: use a point, or none")
    with suppress(ValueError):
        if 0 < (factor := float(text.replace(",", "."))) < math.inf:
            return factor
    raise InputError(f"size_factor must be a number above 0, not {text!r}")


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
        rows = [(line, row) for line, row in rows if any(row) and not _is_remark(row[0])]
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
                    if row != header and not _is_comment(row, found["reads"])
                ]
    raise InputError(
        f"{path}: needs a header row with the columns `sample` and `reads`, as CSV or TSV"
    )


def _is_remark(first_cell: str) -> bool:
    """`# 1` is the number of a sample."""
    return first_cell.startswith("# ") and not first_cell[1:].strip().isdigit()


def _is_comment(row: list[str], reads_column: int) -> bool:
    """A row such as `#1,ovary.fq` is meant as a sample, and must not vanish."""
    has_reads = reads_column < len(row) and re.search(r"\S[./]\w+$", row[reads_column])
    return row[0].startswith("#") and not has_reads and not re.match(r"#\s*\d", row[0])


def _find(reads: str, sheet: Path) -> str:
    """Paths start from the sheet's folder, or else from the working directory."""
    path = Path(reads).expanduser()
    for candidate in (sheet.parent / path, path):
        if candidate.is_file():
            return str(candidate)
    raise InputError(f"there is no file {reads}")
