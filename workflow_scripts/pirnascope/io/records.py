"""A file of reads in any format, as batches of upper-case DNA with their counts."""

import re
import shutil
import string
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.fasta import MOST_TITLE_LINES, read_fasta, record_id
from pirnascope.io.fastq import read_fastq
from pirnascope.io.read_names import Counts, counts_in_names
from pirnascope.io.reads import ROWS_PER_BLOCK, Reads
from pirnascope.io.regular_files import Irregular, two_line_fasta
from pirnascope.io.sequence_tables import read_sequence_table
from pirnascope.io.text import LONGEST_READ, PathLike, as_dna, open_bytes, open_text

if TYPE_CHECKING:
    from pirnascope.io.alignments import Alignments

CHARACTERS_TO_RECOGNISE = 65_536
NAMES_TO_TRY = 10_000
_SAM_LINE = re.compile(r"@(HD|SQ|RG|PG|CO)\t|\S+\t\d+\t\S+\t\d+\t\d+\t[\dMIDNSHPX=*]+\t")
_COLOURS = re.compile(r"[ACGT]?[0-3.]{12,}")
_NOT_A_BASE = 1
_DNA_OF_BYTE = bytes(
    ord(as_dna(chr(byte))) if chr(byte) in string.ascii_letters + "." else _NOT_A_BASE
    for byte in range(256)
)


class Batch(NamedTuple):
    """`note` says how the counts were read. Only FASTA and tables have `ids`."""

    reads: Reads
    counts: np.ndarray
    note: str
    ids: list[str] | None = None
    alignments: Alignments | None = None


@contextmanager
def rereadable(path: PathLike) -> Iterator[Path]:
    """Standard input ("-") and pipes are copied to disk, as reads are looked at twice."""
    if Path(path).is_file():
        yield Path(path)
        return
    if str(path) != "-" and (not Path(path).exists() or Path(path).is_dir()):
        raise InputError(f"{path}: there is no such file")
    with tempfile.NamedTemporaryFile(prefix="pirnascope") as copy:
        with sys.stdin.buffer if str(path) == "-" else Path(path).open("rb") as stream:
            shutil.copyfileobj(stream, copy)
        copy.flush()
        try:
            yield Path(copy.name)
        except InputError as error:
            name = "standard input" if str(path) == "-" else str(path)
            raise InputError(str(error).replace(copy.name, name)) from error


def format_of(path: Path) -> str:
    """One of "bam" (also for SAM and CRAM), "fastq", "fasta" and "table", by the content."""
    with open_bytes(path) as file:
        if file.read(4) in (b"BAM\1", b"CRAM"):
            return "bam"
    with open_text(path) as text:
        lines = filter(None, map(str.strip, text.read(CHARACTERS_TO_RECOGNISE).split("\n")))
        top = list(lines)[:MOST_TITLE_LINES]
    for line, following in zip(top, [*top[1:], ""], strict=False):
        if _SAM_LINE.match(line):
            return "bam"
        if line.startswith((">", "@")):
            if _COLOURS.fullmatch(following):
                raise InputError(f"{path}: is in SOLiD colour space: convert it to bases first")
            return "fasta" if line[0] == ">" else "fastq"
    return "table" if top else "fasta"


def read_batches(path: Path, names: str = "auto") -> Iterator[Batch]:
    """At least one batch, and several only for FASTQ. `names` is the mode of `counts_in_names`."""
    form = format_of(path)
    if form == "fastq":
        yield from _fastq_batches(path, names)
    elif form == "fasta":
        yield _fasta_batch(path, names)
    elif form == "table":
        ids, sequences, counts = read_sequence_table(path, names)
        yield _batch(_as_dna(Reads.from_strings(sequences), path), counts)._replace(ids=ids)
    else:
        from pirnascope.io.alignments import read_alignments

        sequences, counts, alignments = read_alignments(path, names)
        batch = _batch(_as_dna(Reads.from_strings(sequences), path), counts)
        yield batch._replace(alignments=alignments)


def _fasta_batch(path: Path, mode: str) -> Batch:
    try:
        headers, reads = _joined_fasta(two_line_fasta(path), path)
    except Irregular:
        headers, reads = _joined_fasta(_any_fasta(path), path)
    batch = _batch(reads, _counts(headers, reads, mode, path))
    return batch._replace(ids=list(map(record_id, headers)))


def _joined_fasta(pieces: Iterator[tuple[list[str], Reads]], path: Path) -> tuple[list[str], Reads]:
    headers: list[str] = []
    blocks = []
    for names, reads in pieces:
        blocks.append(_as_dna(reads, path, len(headers)))
        headers += names
    return headers, Reads.joined(blocks)


def _any_fasta(path: Path) -> Iterator[tuple[list[str], Reads]]:
    records = read_fasta(path, longest=LONGEST_READ)
    while block := list(_until_too_long(islice(records, ROWS_PER_BLOCK))):
        names, sequences = zip(*block, strict=True)
        yield list(names), Reads.from_strings(sequences)


def _until_too_long(records: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """So that a genome is refused at its first chromosome."""
    for record in records:
        yield record
        if len(record[1]) > LONGEST_READ:
            return


def _fastq_batches(path: Path, mode: str) -> Iterator[Batch]:
    """A collapsed file comes whole, as all its names together show whether they are counts."""
    pieces = read_fastq(path)
    names, reads = next(pieces, (Reads.joined([]), Reads.joined([])))
    counts = _counts(_decoded(names[:NAMES_TO_TRY]), reads[:NAMES_TO_TRY], mode, path)
    pieces = chain([(names, reads)], pieces)
    if counts.values is not None:
        all_names, all_reads = zip(*pieces, strict=True)
        reads = _as_dna(Reads.joined(all_reads), path)
        yield _batch(reads, _counts(_decoded(Reads.joined(all_names)), reads, mode, path))
        return
    n_before = 0
    for _, reads in pieces:
        yield _batch(_as_dna(reads, path, n_before), counts)
        n_before += len(reads)


def _decoded(names: Reads) -> list[str]:
    """Counts are in ASCII, so the other characters do not matter."""
    names = Reads.joined([names])
    return Reads(np.minimum(names.letters, 127), names.starts, names.lengths).strings()


def _counts(names: list[str], reads: Reads, mode: str, path: Path) -> Counts:
    try:
        return counts_in_names(names, reads.lengths, mode)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _batch(reads: Reads, counts: Counts) -> Batch:
    values = np.ones(len(reads), np.int64) if counts.values is None else counts.values
    return Batch(reads, values, counts.note)


def _as_dna(reads: Reads, path: Path, n_before: int = 0) -> Reads:
    """Refuses what is past the limit, or is not made of nucleotides."""
    if reads.longest > LONGEST_READ:
        number = n_before + np.argmax(reads.lengths > LONGEST_READ) + 1
        raise InputError(f"{path}: record {number} is longer than the limit of {LONGEST_READ:,} nt")
    reads = Reads.joined([reads])
    letters = reads.letters.tobytes().translate(_DNA_OF_BYTE)
    if (position := letters.find(_NOT_A_BASE, 0, reads.lengths.sum())) >= 0:
        number = n_before + np.searchsorted(reads.starts, position, "right")
        raise InputError(f"{path}: record {number} has characters that are not nucleotides")
    return Reads(np.frombuffer(letters, np.uint8), reads.starts, reads.lengths)
