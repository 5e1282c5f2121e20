"""The `pirnascope` command. Each subcommand imports what it needs only when it runs."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

import click

from pirnascope import __version__
from pirnascope.cli.analyse import analyse
from pirnascope.cli.evaluate import evaluate
from pirnascope.cli.predict import predict
from pirnascope.cli.run import run
from pirnascope.cli.train import train
from pirnascope.errors import InputError


@click.group(
    commands=[analyse, predict, train, evaluate, run],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
def command() -> None:
    """Find piRNAs in small-RNA reads."""


def main(arguments: Sequence[str] | None = None) -> None:
    # The commands run their own threads, and results must not depend on the number of cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python's default looks for garbage so often that it takes a tenth of a short run.
    gc.set_threshold(100_000)
    # As an exit, this removes unfinished files. The default would leave them behind.
    earlier_handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        command(arguments, prog_name="pirnascope")
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: there is not enough memory for this input")
    finally:
        signal.signal(signal.SIGTERM, earlier_handler)
