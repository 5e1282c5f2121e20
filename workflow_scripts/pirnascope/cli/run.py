"""`pirnascope run`."""

import os
import sys
from pathlib import Path

import click

from pirnascope.workflow.paths import ROOT


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...]) -> None:
    """Run the bundled workflow in this folder. ARGUMENTS go to Snakemake.

    Bundled configs and profiles keep their paths, such as config/demo.yaml.
    """
    passed = [
        str(ROOT / text)
        if text.startswith("config/") and not Path(text).exists() and (ROOT / text).exists()
        else text
        for text in arguments
    ]
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
    os.execv(sys.executable, snakemake + passed)
