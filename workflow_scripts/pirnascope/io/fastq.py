"""FASTQ files, a batch of reads at a time."""

import tempfile
from collections.abc import Iterator
from itertools import batched, islice
from pathlib import Path

from pirnascope.errors import InputError
from pirnascope.io.reads import ROWS_PER_BLOCK, Reads
from pirnascope.io.regular_files import Irregular, four_line_fastq
from pirnascope.io.text import open_text, short_lines


def read_fastq(path: Path) -> Iterator[tuple[Reads, Reads]]:
    """The names and the sequences of each batch, as they are written."""
    n_done = 0
    try:
        for names, reads in four_line_fastq(path):
            n_done += len(reads)
            yield names, reads
    except Irregular:
        records = _read_any_records(path, n_done)
        for batch in batched(records, ROWS_PER_BLOCK, strict=False):
            headers, sequences = zip(*batch, strict=True)
            yield Reads.from_strings(headers), Reads.from_strings(sequences)


def _read_any_records(path: Path, n_done: int) -> Iterator[tuple[str, str]]:
    """Those after the first `n_done`, which have four lines each.

    pysam allows wrapped and blank lines, but not every compression and line end.
    """
    import pysam

    with open_text(path) as text, tempfile.NamedTemporaryFile("w", encoding="ascii") as plain:
        n_written = 0
        for line in map(str.strip, islice(short_lines(text, path), 4 * n_done, None)):
            plain.write(line.encode("ascii", "replace").decode() + "\n")
            n_written += _n_printed(line)
        plain.flush()
        number, n_read, n_in_names = n_done, 0, 0
        try:
            for read in pysam.FastxFile(plain.name):
                name, sequence = f"{read.name} {read.comment or ''}".strip(), read.sequence or ""
                if sequence and not read.quality:
                    raise ValueError("no qualities")
                number += 1
                n_in_names += _n_printed(name)
                n_read += _n_printed(f"@{name}+") + 2 * len(sequence)
                yield name, sequence
        except ValueError:
            raise InputError(f"{path}: record {number + 1} is cut short, or damaged") from None
    # pysam passes over a record that has lost its "@". The "+" lines may repeat the names.
    if n_written not in (n_read, n_read + n_in_names):
        raise InputError(f"{path}: has lines that belong to no FASTQ record")


def _n_printed(text: str) -> int:
    return len("".join(text.split()))
