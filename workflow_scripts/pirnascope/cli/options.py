"""The options that several commands take."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pirnascope.errors import InputError
from pirnascope.io.text import LONGEST_LINE, descriptor_of, is_same_file, open_text
from pirnascope.library.layout.kits import KITS
from pirnascope.library.layout.options import NAME_MODES, ReadingOptions

positive = click.option(
    "--positive",
    required=True,
    multiple=True,
    metavar="FILE",
    help="piRNAs, as FASTA or FASTQ. Repeat it for more files.",
)
negative = click.option(
    "--negative",
    required=True,
    multiple=True,
    metavar="FILE",
    help="Reads that are not piRNAs. Repeat it for more files.",
)
seed = click.option("--seed", type=click.IntRange(0, 2**31 - 100), default=1, show_default=True)
threads = click.option(
    "--threads",
    type=click.IntRange(1),
    default=min(os.process_cpu_count() or 1, 4),
    show_default=True,
)
min_pairs = click.option(
    "--min-pairs",
    type=click.IntRange(20),
    default=200,
    show_default=True,
    help="Refuse smaller classes.",
)
_READING = (
    click.option("--kit", metavar="NAME", help=f"The library kit: {', '.join(KITS)}."),
    click.option("--adapter", metavar="SEQUENCE", help="The 3' adapter."),
    click.option("--cut-5", type=click.IntRange(0), help="Bases to cut before each insert."),
    click.option("--cut-3", type=click.IntRange(0), help="Bases to cut after each insert."),
    click.option("--trimmed", is_flag=True, help="The reads are already trimmed."),
    click.option("--umi", is_flag=True, help="Count molecules by their UMIs, in place of reads."),
    click.option(
        "--names",
        type=click.Choice(NAME_MODES, case_sensitive=False),
        default="auto",
        help="Whether the reads' names hold their counts.",
    ),
)


def reading(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options on how to read files, and passes them on as one argument, `reading`."""

    @wraps(command)
    def with_reading(**arguments: Any) -> None:
        stated = {field.name: arguments.pop(field.name) for field in fields(ReadingOptions)}
        command(**arguments, reading=ReadingOptions(**stated).checked())

    decorated: Callable[..., None] = with_reading
    for option in reversed(_READING):
        decorated = option(decorated)
    return decorated


def check_outputs(outputs: Sequence[str | None], inputs: Sequence[str | None]) -> None:
    """Before any long work, and so that no input is lost."""
    taken = ["/dev/stdin" if path == "-" else path for path in inputs if path]
    streams = [descriptor_of(path) for path in outputs if path]
    if streams.count(1) > 1:
        raise InputError("Only one of the outputs can go to standard output")
    for output in (path for path in outputs if path and descriptor_of(path) is None):
        path = Path(output).resolve()
        is_device = path.exists() and not path.is_file()
        if not is_device and any(is_same_file(output, other) for other in taken):
            raise InputError(f"{output}: is named twice, and would be overwritten")
        if path.is_file() and "/dev/stdin" in taken and _could_be_piped_in(path):
            raise InputError(f"{output}: holds reads, and would be overwritten")
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(
                f"{output}: cannot be written: it must be a file in an existing folder"
            )
        taken.append(output)


def _could_be_piped_in(path: Path) -> bool:
    """A pipe does not tell which file feeds it. Only reads that we never write are suspect."""
    from pirnascope.io.records import format_of

    with suppress(InputError):
        if (form := format_of(path)) == "fasta":
            with open_text(path) as text:
                return not re.search(r"^$| count=", text.readline(LONGEST_LINE))
        return form != "table"
    return False
