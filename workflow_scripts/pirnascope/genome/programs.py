"""The one place where the package starts external programs.

Sequences go in under their index as their name, so that no user's text reaches a program.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import pandas as pd

from pirnascope.errors import InputError
from pirnascope.io.fasta import write_fasta
from pirnascope.io.rnaplex import NO_DUPLEX, Duplex, read_duplexes
from pirnascope.io.text import PathLike

# Where `make install` puts the programs on a machine without apt.
INSTALLED_PROGRAMS = Path(sys.prefix, "programs", "bin")
HITS_PER_CHUNK = 1_000_000


def locate(program: str) -> str:
    found = shutil.which(program) or shutil.which(program, path=INSTALLED_PROGRAMS)
    if found is None:
        raise InputError(f"{program} is not on PATH: run `make install`, or pass --sdm conda")
    return found


@contextmanager
def output_of(program: str, *arguments: object, stdin: PathLike = os.devnull) -> Iterator[IO[str]]:
    """The program's standard output, as it comes. A failure raises with its last words."""
    path = Path(locate(program))
    # Some of the programs start helpers that lie beside them.
    environment = os.environ | {"PATH": os.pathsep.join([os.environ["PATH"], str(path.parent)])}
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


def run(program: str, *arguments: object, stdin: PathLike = os.devnull) -> str:
    with output_of(program, *arguments, stdin=stdin) as output:
        return output.read()


@contextmanager
def numbered_fasta(sequences: Iterable[str]) -> Iterator[Path]:
    """A file in a scratch folder of its own."""
    with tempfile.TemporaryDirectory(prefix="pirnascope") as scratch:
        write_fasta(enumerate(sequences), path := Path(scratch, "in.fa"))
        yield path


def rnaplex(pairs: Sequence[tuple[str, str]]) -> list[Duplex]:
    """The best duplex of each (query, target) pair."""
    with numbered_fasta(text for query, target in pairs for text in (target, query)) as fasta:
        output = run("RNAplex", stdin=fasta)
    found = {query: duplex for _, query, duplex in read_duplexes(output.splitlines())}
    return [found.get(str(2 * pair + 1), NO_DUPLEX) for pair in range(len(pairs))]


def bowtie_build(fasta: PathLike, folder: PathLike, threads: int) -> None:
    """An empty FASTA gives an empty folder, in which nothing aligns."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    if Path(fasta).stat().st_size:
        run("bowtie-build", "--quiet", "--threads", threads, fasta, Path(folder, "index"))


def bowtie(
    sequences: Sequence[str], index: PathLike, threads: int, *options: object
) -> Iterator[pd.DataFrame]:
    """Chunks of hits: `row` in `sequences`, `strand`, `chrom`, 0-based `start`, `mismatches`."""
    if not len(sequences) or not any(Path(index).glob("index*")):
        return
    options += ("-f", "--suppress", "5,6,7", "-p", threads, "-x", Path(index, "index"))
    with numbered_fasta(sequences) as fasta, output_of("bowtie", *options, fasta) as output:
        yield from pd.read_csv(
            output,
            sep="\t",
            names=["row", "strand", "chrom", "start", "mismatches"],
            dtype={
                "row": int,
                "strand": "category",
                "chrom": "category",
                "start": int,
                "mismatches": object,
            },
            na_filter=False,
            chunksize=HITS_PER_CHUNK,
        )


@contextmanager
def blast_database(sequences: Sequence[str]) -> Iterator[Path]:
    with numbered_fasta(sequences) as fasta:
        run("makeblastdb", "-dbtype", "nucl", "-in", fasta)
        yield fasta


def blast_repeats(sequences: Sequence[str], database: Path) -> pd.DataFrame:
    """Gapped hits, scored to find old, diverged copies. Coordinates are BLAST's own."""
    scoring = "-word_size 9 -reward 1 -penalty -1 -gapopen 2 -gapextend 1 -evalue 1e-5"
    # A fixed search space keeps E-values independent of how the genome was tiled.
    limits = "-searchsp 1000000000000 -max_target_seqs 1000000"
    columns = ["qseqid", "sseqid", "qstart", "qend", "sstart", "send", "pident", "bitscore"]
    with numbered_fasta(sequences) as query:
        return _blastn(columns, *scoring.split(), *limits.split(), "-query", query, "-db", database)


def blast_against_own_reverse(sequence: str, search_space: int) -> pd.DataFrame:
    """Gapless hits with the scoring of the old bl2seq. Coordinates are BLAST's own."""
    options = f"-reward 1 -penalty -3 -ungapped -strand minus -searchsp {search_space}"
    columns = ["qstart", "qend", "sstart", "send", "length", "nident"]
    with numbered_fasta([sequence]) as fasta:
        return _blastn(columns, *options.split(), "-query", fasta, "-subject", fasta)


def newcpgreport(sequences: Sequence[str], min_length: int) -> str:
    options = f"-window 100 -shift 1 -minlen {min_length} -minoe 0.6 -minpc 50 -auto -stdout"
    with numbered_fasta(sequences) as fasta:
        return run("newcpgreport", "-sequence", fasta, "-sformat", "pearson", *options.split())


def _blastn(columns: list[str], *options: object) -> pd.DataFrame:
    table_format = " ".join(["6", *columns])
    with output_of("blastn", "-task", "blastn", *options, "-outfmt", table_format) as output:
        return pd.read_csv(output, sep="\t", names=columns)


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
