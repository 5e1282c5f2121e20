"""`pirnascope analyse`."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import click

from pirnascope.cli import options
from pirnascope.errors import InputError
from pirnascope.library.layout.options import ReadingOptions

_FILE = click.Path(exists=True, dir_okay=False)
_PROGRESS = re.compile(r"\d+ of \d+ steps")


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="(READS... | SHEET)", type=_FILE)
@click.option("-o", "--output", required=True, metavar="DIR", help="Gets the folder results/.")
@click.option("--species", metavar="NAME", help="Adds a shipped model to the evidence.")
@click.option("--model", type=_FILE, help="Adds a model of your own.")
@click.option("--genome", metavar="FASTA", help="For clusters, phasing and tracks.")
@click.option("--repeats", metavar="FILE", help="The genome's repeats, for transposon families.")
@click.option("--transposons", metavar="FASTA", help="Consensus sequences, for the families.")
@click.option("--clusters", metavar="BED", help="Count these regions, and find no clusters.")
@click.option(
    "--scale",
    type=click.Choice(["auto", "mirnas", "known_rnas", "reads"]),
    default="auto",
    help="What counts are scaled to. By default the sheet's size factors, or else miRNAs.",
)
@options.reading
@options.seed
@options.threads
def analyse(
    inputs: tuple[str, ...],
    output: str,
    species: str | None,
    model: str | None,
    genome: str | None,
    repeats: str | None,
    transposons: str | None,
    clusters: str | None,
    scale: str,
    reading: ReadingOptions,
    seed: int,
    threads: int,
) -> None:
    """From reads, or a sample sheet, to the results of a piRNA study.

    Each file of READS is a sample. A SHEET has the columns sample and reads, and for comparisons
    condition. Run the same command again to resume, or after a change.
    """
    from pirnascope.study.design import check_design, samples_of
    from pirnascope.study.sample_sheet import is_sample_sheet, read_sample_sheet
    from pirnascope.workflow import analysis

    sheets = [path for path in inputs if is_sample_sheet(Path(path))]
    if sheets and len(inputs) > 1:
        raise InputError(f"{sheets[0]}: is a sample sheet: give one sheet, or files of reads")
    lanes = read_sample_sheet(Path(sheets[0])) if sheets else analysis.lanes_of_files(inputs)
    lanes = analysis.with_defaults(lanes, species, reading)
    samples = samples_of(lanes)
    check_design(samples)
    files = {"genome": genome, "repeats": repeats, "repeat_library": transposons}
    catalog = analysis.catalog_of(lanes, files | {"cluster_regions": clusters, "model": model})

    (folder := Path(output).absolute() / "results/study").mkdir(parents=True, exist_ok=True)
    analysis.write_sheet(lanes, folder / "samples.tsv")
    config = {"samples": "results/study/samples.tsv", "sample_scale": scale, "seed": seed}
    config |= {"species": list(catalog), "catalog": catalog}
    if mirror := os.environ.get("PIRNASCOPE_MIRROR"):
        config["mirror"] = str(Path(mirror).expanduser().absolute())
    (folder / "config.json").write_text(json.dumps(config, indent=2))
    click.echo(f"Analysing {len(samples)} sample(s) in {len(lanes)} file(s).", err=True)
    errors = _run_workflow(Path(output), folder / "config.json", threads)
    if not errors:
        _print_summary(Path(output, "results/tables/samples_summary.tsv"))
    if (report := Path(output, "results/report.html")).is_file():
        click.echo(f"The report is {report}", err=True)
    if errors:
        raise InputError("\nError: ".join(errors))


def _run_workflow(folder: Path, config: Path, threads: int) -> list[str]:
    """Shows the progress, and returns the errors. The rest of Snakemake's output goes to a log."""
    from pirnascope.workflow.paths import ROOT

    command = [sys.executable, "-m", "snakemake", "samples", "--snakefile", str(ROOT / "Snakefile")]
    command += ["--cores", str(threads), "--configfile", str(config)]
    (log := folder / "results/logs/analyse.log").parent.mkdir(exist_ok=True)
    errors = []
    with (
        log.open("w", buffering=1) as kept,
        subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as workflow,
    ):
        try:
            for line in workflow.stdout or ():
                kept.write(line)
                if line.startswith("Error: "):
                    errors.append(line.removeprefix("Error: ").strip())
                elif _PROGRESS.match(line) or line.startswith(("Left out", "Ways out")):
                    click.echo(line, nl=False, err=True)
        except BaseException:
            workflow.terminate()
            raise
    return (errors or [f"the workflow stopped: see {log}"]) if workflow.returncode else []


def _print_summary(path: Path) -> None:
    with path.open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            line = f"{row['sample']}: {row['verdict']}"
            line += f" ({int(row['piRNA']):,} of {int(row['reads']):,} reads called)"
            click.echo(f"{line}; {row['concerns']}" if row["concerns"] else line)
