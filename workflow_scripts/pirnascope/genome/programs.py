"""The one place where the package starts external programs.

Sequences go in under their index as their name, so that no user's text reaches a program.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pirnascope.errors import InputError

# Where `make install` puts the programs on a machine without apt.
INSTALLED_PROGRAMS = Path(sys.prefix, "programs", "bin")


def locate(program: str) -> str:
    found = shutil.which(program) or shutil.which(program, path=INSTALLED_PROGRAMS)
    if found is None:
        raise InputError(f"{program} is not on PATH: run `make install`, or pass --sdm conda")
    return found


@contextmanager
def output_of(
    program: str, *arguments: object, stdin: str | Path = os.devnull
) -> Iterator[IO[str]]:
    """The program's standard output, as it comes. A failure raises with its last words."""
    path = Path(locate(program))
    # Some of the programs start helpers that lie beside them.
    environment = os.environ | {"PATH": os.pathsep.join([os.environ["PATH"], str(path.parent)])}
    # NCBI's builds of BLAST report each call over the network, and wait if there is none.
    environment["BLAST_USAGE_REPORT"] = "false"
    # Bowtie jumps about in gigabytes of index, which Linux does faster in large memory pages.
    environment.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
    with tempfile.TemporaryFile("w+", errors="replace") as errors, Path(stdin).open() as source:
        command = [str(path), *map(str, arguments)]
        with subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment
        ) as process:
            assert process.stdout is not None
            yield process.stdout
            process.stdout.read()
        if process.returncode:
            errors.seek(0)
            cause = " ".join(errors.read().strip().splitlines()[-3:])
            raise InputError(f"{program} failed with exit code {process.returncode}: {cause}")


def run(program: str, *arguments: object, stdin: str | Path = os.devnull) -> str:
    with output_of(program, *arguments, stdin=stdin) as output:
        return output.read()


@contextmanager
def numbered_fasta(sequences: Iterable[str]) -> Iterator[Path]:
    """A file in a scratch folder of its own."""
    with tempfile.TemporaryDirectory(prefix="pirnascope") as scratch:
        with (path := Path(scratch, "in.fa")).open("w") as file:
            file.writelines(f">{row}\n{sequence}\n" for row, sequence in enumerate(sequences))
        yield path


def installed_versions() -> dict[str, str]:
    """Of the programs that can be found, for the report."""
    options = {
        "bowtie": "--version",
        "blastn": "-version",
        "bedtools": "--version",
        "embossversion": "-auto",
    }
    versions = {}
    for program, option in options.items():
        with suppress(InputError):
            if number := re.search(r"\d+\.\d+[\w.+]*", run(program, option)):
                versions[program.removesuffix("version")] = number[0]
    return versions
