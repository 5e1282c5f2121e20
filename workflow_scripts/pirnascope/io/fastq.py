"""FASTQ files, a batch of reads at a time."""

import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import dnaio
import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.reads import ROWS_PER_BLOCK, WIDEST_WINDOW, Reads
from pirnascope.io.text import open_bytes, open_text, short_lines

BYTES_PER_CHUNK = 16 << 20


def read_fastq(path: Path) -> Iterator[tuple[Reads, Reads]]:
    """The names and the sequences of each batch, as they are written."""
    n_done = 0
    try:
        with open_bytes(path) as file:
            for chunk in dnaio.read_chunks(file, BYTES_PER_CHUNK):
                names, reads = _split_four_line_records(chunk)
                n_done += len(reads)
                yield names, reads
    # dnaio asserts that a file has four bytes, and overflows on a huge record.
    except (_Irregular, dnaio.UnknownFileFormat, AssertionError, OverflowError):
        records = islice(_read_any_records(path), n_done, None)
        while batch := list(islice(records, ROWS_PER_BLOCK)):
            headers, sequences = zip(*batch, strict=True)
            yield Reads.from_strings(headers), Reads.from_strings(sequences)


class _Irregular(Exception):
    """The text is not simply four lines to a record."""


def _split_four_line_records(chunk: memoryview) -> tuple[Reads, Reads]:
    """This is five times faster than making dnaio's object for every read."""
    text = np.concatenate([np.frombuffer(chunk, np.uint8), np.zeros(WIDEST_WINDOW, np.uint8)])
    if text[len(chunk) - 1] != ord("\n"):
        text[len(chunk)] = ord("\n")
    ends = np.flatnonzero(text == ord("\n"))
    starts = np.r_[0, ends[:-1] + 1]
    lengths = (ends - starts - (text[ends - 1] == ord("\r"))).astype(np.int32)
    if not lengths.any():
        starts = lengths = lengths[:0]
    elif (
        len(ends) % 4
        or (text[starts[0::4]] != ord("@")).any()
        or (text[starts[2::4]] != ord("+")).any()
        or (lengths[1::4] != lengths[3::4]).any()
    ):
        raise _Irregular
    names = Reads(text, starts[0::4] + 1, lengths[0::4] - 1)
    return names, Reads(text, starts[1::4], lengths[1::4])


def _read_any_records(path: Path) -> Iterator[tuple[str, str]]:
    """pysam allows wrapped and blank lines, but not every compression and line end."""
    import pysam

    with open_text(path) as text, tempfile.NamedTemporaryFile("w", encoding="ascii") as plain:
        n_written = 0
        for line in map(str.strip, short_lines(text, path)):
            plain.write(line.encode("ascii", "replace").decode() + "\n")
            n_written += _n_printed(line)
        plain.flush()
        number = n_read = n_in_names = 0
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
