"""The options that several commands take."""

import os
from pathlib import Path

import click

from pirnascope.errors import InputError

positive = click.option(
    "--positive", required=True, metavar="FILE", help="piRNAs, as FASTA or FASTQ."
)
negative = click.option(
    "--negative", required=True, metavar="FILE", help="Reads that are not piRNAs."
)
seed = click.option("--seed", type=click.IntRange(0, 2**31 - 100), default=1, show_default=True)
threads = click.option(
    "--threads", type=click.IntRange(1), default=min(os.cpu_count() or 1, 4), show_default=True
)
min_pairs = click.option(
    "--min-pairs",
    type=click.IntRange(20),
    default=200,
    show_default=True,
    help="Refuse smaller classes.",
)


def check_outputs(outputs: list[str | None], inputs: list[str | None]) -> None:
    """Before any long work, and so that no input is lost."""
    taken = {Path(path).resolve() for path in inputs if path and path != "-"}
    for output in (path for path in outputs if path and path != "-"):
        path = Path(output).resolve()
        if path in taken and (path.is_file() or not path.exists()):
            raise InputError(f"{output}: is named twice, and would be overwritten")
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(
                f"{output}: cannot be written: it must be a file in an existing folder"
            )
        taken.add(path)
