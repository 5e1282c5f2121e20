"""`pirnascope run`."""

import os
import sys
from pathlib import Path

import click

_PACKAGE = Path(__file__).resolve().parent.parent


def workflow_folder() -> Path:
    """Inside the package when it came from a wheel, and otherwise the checkout around it."""
    bundled = _PACKAGE / "workflow"
    return bundled if bundled.is_dir() else _PACKAGE.parent.parent


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...]) -> None:
    """Run the bundled workflow in this folder. ARGUMENTS go to Snakemake.

    Bundled configs and profiles keep their paths, such as config/demo.yaml.
    """
    folder = workflow_folder()
    passed = [
        str(folder / text)
        if text.startswith("config/") and not Path(text).exists() and (folder / text).exists()
        else text
        for text in arguments
    ]
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", str(folder / "Snakefile")]
    os.execv(sys.executable, snakemake + passed)
