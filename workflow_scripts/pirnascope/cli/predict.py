"""`pirnascope predict`."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from pirnascope.cli import options
from pirnascope.errors import InputError
from pirnascope.io.text import descriptor_of, replacing
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.read_model.shipped import SHIPPED_MODELS


@click.command()
@click.argument("reads", nargs=-1, required=True)
@click.option("--species", type=click.Choice(list(SHIPPED_MODELS), case_sensitive=False))
@click.option("--model", "model_path", metavar="PATH", help="A model from `train` or the workflow.")
@click.option(
    "--reference",
    metavar="DIR",
    help="results/reference/SPECIES, for a model with genomic context.",
)
@click.option("-o", "--output", metavar="OUT.tsv", help="The default is standard output.")
@click.option(
    "--fasta", metavar="OUT.fa", help="Also write the piRNAs as FASTA (- is standard output)."
)
@options.reading
@options.threads
def predict(
    reads: tuple[str, ...],
    species: str | None,
    model_path: str | None,
    reference: str | None,
    output: str | None,
    fasta: str | None,
    reading: ReadingOptions,
    threads: int,
) -> None:
    """Call the piRNAs in READS: FASTQ, FASTA, BAM or a table, raw or trimmed.

    Several files are lanes of one library, and - is standard input.
    """
    from pirnascope.library.calls import call_library
    from pirnascope.library.calls_table import describe, write_calls
    from pirnascope.library.reading import read_library
    from pirnascope.read_model.model import load_model

    if bool(species) == bool(model_path):
        raise InputError("Give either --species or --model")
    output = output or (os.devnull if fasta and descriptor_of(fasta) == 1 else "-")
    options.check_outputs([output, fasta], [*reads, model_path])
    model = load_model(species or Path(str(model_path)))
    model.score([], reference)  # A missing reference shows now, not after all reads are in.
    is_watched = sys.stderr.isatty()
    library = read_library(reads, progress=is_watched, options=reading, threads=threads)
    calls = call_library(library, model, reference=reference, threads=threads)
    with ExitStack() as files:
        table = files.enter_context(replacing(output))
        pirnas = files.enter_context(replacing(fasta)) if fasta else None
        write_calls(library, calls, table, pirnas)
    click.echo(describe(library, calls), err=True)
