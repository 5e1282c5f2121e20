"""`pirnascope predict`."""

import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from pirnascope.cli import options
from pirnascope.errors import InputError
from pirnascope.io.text import descriptor_of, replacing
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.read_model.shipped import SHIPPED_MODELS

# The workflow's defaults, so that both give a read the same probability.
MOST_LOCI, SEED = 100, 1


@click.command()
@click.argument("reads", nargs=-1, required=True)
@click.option(
    "--species",
    type=click.Choice(list(SHIPPED_MODELS), case_sensitive=False),
    help="Add this species' model to the evidence. Any animal works without one.",
)
@click.option("--model", "model_path", metavar="PATH", help="A model from `train` or the workflow.")
@click.option(
    "--reference",
    metavar="DIR",
    help="results/reference/SPECIES, as the workflow built it. The reads are aligned to it.",
)
@click.option("-o", "--output", metavar="OUT.tsv", help="The default is standard output.")
@click.option(
    "--fasta", metavar="OUT.fa", help="Also write the piRNAs as FASTA (- is standard output)."
)
@click.option("--summary", metavar="OUT.json", help="Also write the summary as JSON.")
@options.reading
@options.threads
def predict(
    reads: tuple[str, ...],
    species: str | None,
    model_path: str | None,
    reference: str | None,
    output: str | None,
    fasta: str | None,
    summary: str | None,
    reading: ReadingOptions,
    threads: int,
) -> None:
    """Call the piRNAs in READS: FASTQ, FASTA, BAM or a table, raw or trimmed.

    Several files are lanes of one library, and - is standard input.
    """
    from pirnascope.library.calls import call_library
    from pirnascope.library.calls_table import write_calls
    from pirnascope.library.reading import read_library
    from pirnascope.library.summary import describe
    from pirnascope.read_model.model import load_model

    if species and model_path:
        raise InputError("Give --species or --model, and not both")
    is_stdout_taken = any(path and descriptor_of(path) == 1 for path in (fasta, summary))
    output = output or (os.devnull if is_stdout_taken else "-")
    options.check_outputs([output, fasta, summary], [*reads, model_path])
    model = None
    if species or model_path:
        model = load_model(species or Path(str(model_path)))
        model.score([], reference)  # A missing reference shows now, not after all reads are in.
    is_watched = sys.stderr.isatty()
    library = read_library(reads, progress=is_watched, options=reading, threads=threads)
    loci = genome = None
    if reference:
        loci, genome = _align(library, reference, threads)
    calls = call_library(library, model, None, loci, genome, reference, threads)
    with ExitStack() as files:
        table = files.enter_context(replacing(output))
        pirnas = files.enter_context(replacing(fasta)) if fasta else None
        write_calls(library, calls, table, pirnas)
        if summary:
            print(json.dumps(calls.summary, indent=2), file=files.enter_context(replacing(summary)))
    click.echo(describe(calls.summary), err=True)


def _align(library: Any, folder: str, threads: int) -> tuple[Any, Any]:
    """The reads' loci, and the genome that they are on."""
    from pirnascope.genome.reference import Reference
    from pirnascope.study.sample import Aligner, is_small_rna

    reference = Reference(folder)
    if not any(reference.index.glob("*")):
        raise InputError(f"{folder}: has no Bowtie index: build {reference.index} first")
    aligner = Aligner(reference.genome, reference.index, MOST_LOCI, SEED, threads)
    return aligner.align(library, is_small_rna(library).nonzero()[0]).loci, reference.genome
