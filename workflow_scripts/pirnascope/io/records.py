"""The reads of a FASTA, FASTQ or BAM file, as (name, upper-case DNA), in their own direction."""

import gzip
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from pirnascope.errors import InputError
from pirnascope.io.fasta import MOST_TITLE_LINES, read_fasta
from pirnascope.io.text import PathLike, as_dna, open_text

Record = tuple[str, str]
LONGEST_READ = 100_000
_SAM_HEADERS = ("@HD\t", "@SQ\t", "@RG\t", "@PG\t")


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
    """ "bam" (or SAM), "fastq" or "fasta". A file without records is an empty FASTA."""
    if _is_bam(path):
        return "bam"
    with open_text(path) as lines:
        top = [line.strip() for line in islice(lines, MOST_TITLE_LINES)]
    for line in top:
        if line.startswith((">", "@")):
            return (
                "fasta" if line[0] == ">" else "bam" if line.startswith(_SAM_HEADERS) else "fastq"
            )
    if any(top):
        raise InputError(f"{path}: is not FASTA, FASTQ or BAM")
    return "fasta"


def read_records(path: Path) -> Iterator[Record]:
    """Refuses what is past the limits, or is not made of nucleotides."""
    readers: dict[str, Callable[[Path], Iterator[Record]]] = {
        "fasta": partial(read_fasta, longest=LONGEST_READ),
        "fastq": _read_fastq,
        "bam": _read_bam,
    }
    for number, record in enumerate(readers[format_of(path)](path), 1):
        if len(read := record[1]) > LONGEST_READ:
            raise InputError(
                f"{path}: record {number} is longer than the limit of {LONGEST_READ:,} nt"
            )
        if read and not (read.isascii() and read.replace(".", "N").isalpha()):
            raise InputError(f"{path}: record {number} has characters that are not nucleotides")
        yield record


def _is_bam(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(4) == b"BAM\1"
    except (OSError, EOFError, zlib.error):
        return False


def _read_fastq(path: Path) -> Iterator[Record]:
    """pysam allows wrapped and blank lines, but not every compression and line end."""
    import pysam

    number = 0
    with open_text(path) as text, tempfile.NamedTemporaryFile("w") as plain:
        shutil.copyfileobj(text, plain)
        plain.flush()
        try:
            for read in pysam.FastxFile(plain.name):
                if read.sequence and not read.quality:
                    raise ValueError("it has no qualities")
                number += 1
                yield read.name or "", as_dna(read.sequence or "")
        except ValueError:
            raise InputError(f"{path}: record {number + 1} is cut short, or damaged") from None


def _read_bam(path: Path) -> Iterator[Record]:
    """Each read once, although Bowtie and others flag every locus of a read as its primary one."""
    import pysam

    pysam.set_verbosity(0)
    seen: set[int] = set()
    number = 0
    try:
        with pysam.AlignmentFile(str(path), check_sq=False) as alignments:
            for number, read in enumerate(alignments.fetch(until_eof=True), 1):  # noqa: B007
                if read.is_secondary or read.is_supplementary or read.is_read2:
                    continue
                record = read.query_name or "", read.get_forward_sequence() or ""
                if read.is_unmapped or hash(record) not in seen:
                    yield record
                if not read.is_unmapped:
                    seen.add(hash(record))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: record {number + 1} cannot be read: {error}") from error
