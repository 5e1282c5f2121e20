"""Sequences in a table, as GEO and spreadsheets have them, or one to a line."""

import csv
import re
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.fasta import MOST_TITLE_LINES
from pirnascope.io.read_names import UNCOUNTED, Counts, look_like_counts
from pirnascope.io.text import open_text, short_lines

_SEQUENCE = re.compile("[ACGTUN]{10,}|[ACGTUNRYKMSWBDHV]{15,}", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.,'\s]*\d(e[-+]?\d+)?", re.IGNORECASE)
# A point before three digits could set off thousands or decimals, and is refused.
_GROUPED_NUMBER = re.compile(r"\d{1,3}([,'\s]\d{3}){1,4}")
_PLAIN_NUMBER = re.compile(r"\d{1,15}(\.0{1,2})?|\d(\.\d+)?[eE]\+?[01]?\d")
_COUNT_HEADING = re.compile(r"count|reads|abundance|freq|copies|^n$|^value$", re.IGNORECASE)
_SCALED_HEADING = re.compile(r"norm|[rct]pm|million", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r"(\b|_)(id|no|len|length|size|rank|index|start|end|pos|position|score|label)(\b|_)|^$",
    re.IGNORECASE,
)
# Comments, and the lines around the table in GEO's SOFT files.
_NOT_DATA = ("#", "!", "^")


class SequenceTable(NamedTuple):
    names: list[str]
    sequences: list[str]
    counts: Counts


def read_sequence_table(path: Path, mode: str) -> SequenceTable:
    """`mode` is that of `counts_in_names`. Rows without a name get their line's number."""
    headings, lines, all_columns, at = _columns(path)
    columns = dict(enumerate(all_columns))
    sequences = columns.pop(at)
    numeric = {n: cells for n, cells in columns.items() if _is_numeric(cells)}
    texts = [cells for n, cells in columns.items() if n < at and n not in numeric and all(cells)]
    names = texts[0] if texts else [f"line_{line}" for line in lines]
    lengths = np.fromiter(map(len, sequences), np.int64)
    candidates = [] if mode == "plain" else _count_columns(numeric, headings, lengths, mode)
    if not candidates:
        return SequenceTable(names, sequences, UNCOUNTED)
    remedy = "keep one column of read counts, or give --names plain to count each row once"
    if len(candidates) > 1:
        raise InputError(f"{path}: has {len(candidates)} columns that could be counts: {remedy}")
    cells = numeric[candidates[0]]
    counts = list(map(_whole_number, cells))
    for line, cell, count in zip(lines, cells, counts, strict=True):
        if count is None:
            raise InputError(f"{path}: line {line}: {cell!r} is not a number of reads: {remedy}")
    note = f"Column {candidates[0] + 1} was read as counts (--names plain overrules)."
    return SequenceTable(names, sequences, Counts(np.array(counts, np.int64), note))


def _count_columns(
    numeric: dict[int, list[str]], headings: list[str], lengths: np.ndarray, mode: str
) -> list[int]:
    if headings:
        named = [
            n
            for n in numeric
            if _COUNT_HEADING.search(headings[n]) and not _SCALED_HEADING.search(headings[n])
        ]
        return named or [n for n in numeric if not _OTHER_HEADING.search(headings[n])]

    def could_be_counts(cells: list[str]) -> bool:
        numbers = list(map(_whole_number, cells))
        if mode == "counts" or None in numbers:
            return True
        values = np.array(numbers)
        is_serial = len(set(cells)) == len(cells) == np.ptp(values) + 1 > 1
        return look_like_counts(values, lengths) or not (is_serial or (values == lengths).all())

    return [n for n, cells in numeric.items() if could_be_counts(cells)]


def _is_numeric(cells: list[str]) -> bool:
    return 2 * sum(map(bool, map(_NUMBER.fullmatch, cells))) >= len(cells)


@lru_cache(4096)
def _whole_number(cell: str) -> int | None:
    if _GROUPED_NUMBER.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    if _PLAIN_NUMBER.fullmatch(cell) and float(cell).is_integer() and float(cell) < 1e15:
        return int(float(cell))
    return None


def _columns(path: Path) -> tuple[list[str], list[int], list[list[str]], int]:
    """The headings (if any), the rows' line numbers, the columns, and which has the sequences."""
    with open_text(path) as text:
        lines = enumerate(map(str.rstrip, short_lines(text, path)), 1)
        above: list[tuple[int, str]] = []
        for number, line in islice(lines, MOST_TITLE_LINES):
            if not line.startswith(_NOT_DATA) and (separator := _separator_of(line)):
                numbers, first = [number], _split(line, separator)
                break
            if line.strip(",;\t") and not line.startswith(("!", "^")):
                above.append((number, line))
        else:
            raise InputError(f"{path}: is not FASTA, FASTQ, BAM, CRAM or a table of sequences")
        at = next(n for n, cell in enumerate(first) if _SEQUENCE.fullmatch(cell))
        headings = _headings(above, separator, first, at, path)
        all_cells, width = first.copy(), len(first)
        for number, line in lines:
            cells = _split(line, separator)
            if not any(cells) or cells == headings[-len(cells) :] or line.startswith(_NOT_DATA):
                continue
            if len(cells) <= at or not cells[at]:
                raise InputError(f"{path}: line {number} has no sequence in column {at + 1}")
            numbers.append(number)
            all_cells += cells if len(cells) == width else (cells + [""] * width)[:width]
    return headings, numbers, [all_cells[column::width] for column in range(width)], at


def _headings(
    above: list[tuple[int, str]], separator: str, first: list[str], at: int, path: Path
) -> list[str]:
    """From the line above the `first` row. A row with a bad sequence must not pass for them."""
    if not above:
        return []
    *titles, headings = (_split(line.lstrip("#"), separator) for _, line in above)
    # R leaves out the heading above the names of the rows.
    if len(headings) == len(first) - 1:
        headings = ["", *headings]
    if len(headings) < len(first):
        return []
    is_a_row = (
        re.fullmatch("[ACGTUN]{2,}", headings[at], re.IGNORECASE)
        or any(map(_NUMBER.fullmatch, headings))
        or any(re.match("seq", "".join(title[at : at + 1]), re.IGNORECASE) for title in titles)
    )
    number, line = above[-1]
    if is_a_row and not line.startswith("#") and "seq" not in headings[at].lower():
        raise InputError(f"{path}: line {number} has no sequence of 10 nt in column {at + 1}")
    return headings


def _separator_of(line: str) -> str | None:
    """The one that sets a sequence apart, or None if the line has no sequence."""
    for separator in "\t;,| ":
        if any(map(_SEQUENCE.fullmatch, _split(line, separator))):
            return separator
    return None


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell.strip('"') for cell in line.split()]
    if '"' not in line:
        return list(map(str.strip, line.split(separator)))
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return list(map(str.strip, cells))
