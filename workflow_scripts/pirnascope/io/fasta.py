"""FASTA files."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from pathlib import Path

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike, as_dna, open_text, short_lines

MOST_TITLE_LINES = 100


def read_fasta(
    path: PathLike, select: str | None = None, longest: float = inf
) -> Iterator[tuple[str, str]]:
    """Headers and upper-case DNA, of the records whose header matches the pattern `select`.

    Reading stops soon after a record passes `longest` bases, which is then the last one given.
    """
    with open_text(path) as file:
        lines = file if longest == inf else short_lines(file, path)
        for header, text in _records(lines, path, longest):
            if select is None or re.search(select, header):
                yield header, as_dna("".join(text.split()))


def write_fasta(records: Iterable[tuple[object, str]], path: PathLike) -> None:
    with Path(path).open("w") as out:
        out.writelines(f">{name}\n{sequence}\n" for name, sequence in records)


def is_fasta(path: PathLike) -> bool:
    with open_text(path) as lines:
        return any(line.lstrip().startswith(">") for line in islice(lines, MOST_TITLE_LINES))


def record_id(header: str) -> str:
    return (header.split(maxsplit=1) or [""])[0]


def _records(lines: Iterable[str], path: PathLike, longest: float) -> Iterator[tuple[str, str]]:
    """Text above the first header is taken as a title."""
    header: str | None = None
    parts: list[str] = []
    for line in map(str.strip, lines):
        if line.startswith(">"):
            if header is not None:
                yield header, "".join(parts)
            header, parts = line[1:].strip(), []
        elif line and not line.startswith(("#", ";")):
            parts.append(line)
        if len(parts) > (MOST_TITLE_LINES if header is None else longest):
            break
    if header is not None:
        yield header, "".join(parts)
    elif any(parts):
        raise InputError(f"{path}: is not FASTA: no line near the top starts with '>'")
