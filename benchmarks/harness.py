"""Measuring, and the data that several parts use."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import yaml

from pirnascope.papers.shared.labelled import read_labelled

PROJECT = Path(__file__).resolve().parent.parent
MIRROR = Path(os.environ["PIRNASCOPE_MIRROR"]).resolve()
WORK = PROJECT / "results/speed/work"
WORK.mkdir(parents=True, exist_ok=True)
BIN = Path(sys.executable).parent
CONFIG = yaml.safe_load((PROJECT / "config/config.yaml").read_text())
KERNELS, LUO = CONFIG["ipirid"]["kernels"], CONFIG["luo2016"]
_ROWS = []


def record(job, **figures):
    _ROWS.append({"job": job, **figures})
    print(
        job,
        *(f"{k}={v:.5g}" if isinstance(v, float) else f"{k}={v}" for k, v in figures.items()),
        sep="\t",
    )
    name = Path(sys.argv[0]).stem.removeprefix("time_")
    pd.DataFrame(_ROWS).to_csv(
        WORK.parent / f"{name}.tsv", sep="\t", index=False, float_format="%.5g"
    )


def timed(function, *arguments, repeats=1, clock=time.process_time):
    """The least time of `repeats` calls, by default in CPU seconds, and the last result."""
    times = []
    for _ in range(repeats):
        start = clock()
        result = function(*arguments)
        times.append(clock() - start)
    return min(times), result


def timed_command(*command, folder=WORK):
    """Wall and CPU seconds and peak memory, of the command with all that it starts."""
    folder.mkdir(exist_ok=True)
    environment = {k: v for k, v in os.environ.items() if k != "OMP_NUM_THREADS"} | {
        "PIRNASCOPE_MIRROR": str(MIRROR)
    }
    measured = [sys.executable, PROJECT / "benchmarks/measure.py", "last.json", *map(str, command)]
    with (folder / "last.log").open("w") as log:
        run = subprocess.run(measured, cwd=folder, env=environment, stdout=log, stderr=log)
    if run.returncode:
        sys.exit(f"Error: a command failed: see {folder / 'last.log'}")
    return json.loads((folder / "last.json").read_text())


def command(*arguments):
    return timed_command(BIN / "pirnascope", *arguments, "--threads", 2)


def workflow(name, *arguments):
    return timed_command(BIN / "pirnascope", "run", *arguments, "--cores", 2, folder=WORK / name)


def luo_files(species):
    name = "drosophila" if species == "fly" else species
    return [MIRROR / f"luo2016/{name}_{side}_samples.fasta" for side in ("posi", "nega")]


def luo_set(species):
    positives, negatives = luo_files(species)
    return read_labelled([positives], [negatives], 1)


def fly_arms():
    """The results folder of `fly_arms`, with its reference, features and IpiRId model."""
    workflow(
        "fly_arms", "results/models/fly_arms/ipirid.model", "--configfile", "config/fly_arms.yaml"
    )
    return WORK / "fly_arms/results"
