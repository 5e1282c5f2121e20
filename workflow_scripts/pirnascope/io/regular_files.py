"""FASTQ and FASTA as programs write them, with the same lines in each record.

Splitting them by their line ends is five times faster than making an object for every read.
"""

from collections.abc import Iterator
from pathlib import Path

import dnaio

from pirnascope.io.reads import WIDEST_WINDOW, Reads
from pirnascope.io.text import open_bytes

BYTES_PER_CHUNK = 16 << 20


class Irregular(Exception):
    """The rest of the file needs a reader that goes line by line."""


def four_line_fastq(path: Path) -> Iterator[tuple[Reads, Reads]]:
    """The names and the sequences of each batch."""
    for names, reads, pluses, qualities in _lines_by_role(path, 4):
        if not (names.all_start_with("@") and pluses.all_start_with("+")):
            raise Irregular
        if (reads.lengths != qualities.lengths).any():
            raise Irregular
        yield _without_first_letter(names), reads


def two_line_fasta(path: Path) -> Iterator[tuple[list[str], Reads]]:
    """As `four_line_fastq`, if the names are in ASCII and the sequences have only letters."""
    for names, reads in _lines_by_role(path, 2):
        name_text, read_text = (Reads.joined([each]).letters.tobytes() for each in (names, reads))
        if not (names.all_start_with(">") and name_text.isascii()) or b"\r" in name_text:
            raise Irregular
        if not read_text[:-WIDEST_WINDOW].isalpha():
            raise Irregular
        yield list(map(str.strip, _without_first_letter(names).strings())), reads


def _lines_by_role(path: Path, n_lines: int) -> Iterator[list[Reads]]:
    """For each batch: the first lines of its records, their second lines, and so on."""
    try:
        with open_bytes(path) as file:
            for chunk in dnaio.read_chunks(file, BYTES_PER_CHUNK):
                lines = Reads.from_lines(chunk)
                if not lines.lengths.any():
                    lines = lines[:0]
                if len(lines) % n_lines:
                    raise Irregular
                yield [lines[first::n_lines] for first in range(n_lines)]
    # dnaio asserts that a file has four bytes, and overflows on a huge record.
    except dnaio.UnknownFileFormat, dnaio.FileFormatError, AssertionError, OverflowError:
        raise Irregular from None


def _without_first_letter(lines: Reads) -> Reads:
    return Reads(lines.letters, lines.starts + 1, lines.lengths - 1)
