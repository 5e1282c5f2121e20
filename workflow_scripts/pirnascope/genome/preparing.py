"""From a provider's FASTA files to the genome that the workflow reads."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyfaidx import Faidx

from pirnascope.errors import InputError
from pirnascope.io.fasta import read_fasta, record_id, write_fasta
from pirnascope.io.text import PathLike


def prepare_genome(
    sources: Iterable[tuple[PathLike, str | None]], fasta: PathLike, skip: str | None = None
) -> list[str]:
    """Write plain upper-case FASTA under one-word names, and its .fai index.

    Each source is a file and the pattern that selects from it, if any. Records whose header
    matches `skip` are left out, and their names are returned.
    """
    kept: set[str] = set()
    skipped: list[str] = []

    def chromosomes() -> Iterator[tuple[str, str]]:
        for path, select in sources:
            n_before = len(kept) + len(skipped)
            for header, sequence in read_fasta(path, select):
                name = record_id(header)
                if not name or name in kept:
                    raise InputError(f"{path}: each chromosome needs its own name, unlike {name!r}")
                if skip and re.search(skip, header):
                    skipped.append(name)
                elif sequence:
                    kept.add(name)
                    yield name, sequence
            if len(kept) + len(skipped) == n_before:
                raise InputError(f"{path}: has no sequences")

    write_fasta(chromosomes(), fasta)
    if not kept:
        raise InputError("Every sequence of the genome matches `skip_contigs`: set that to null")
    Path(f"{fasta}.fai").unlink(missing_ok=True)
    Faidx(str(fasta)).close()
    return skipped
