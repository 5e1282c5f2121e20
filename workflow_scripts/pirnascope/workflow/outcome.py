"""How a run ends: with a report of what finished, and a line for each thing that is missing."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pirnascope.io.source import is_url
from pirnascope.workflow.contents import TABLES
from pirnascope.workflow.sources import DOWNLOADS, Catalog

WAYS_OUT = (
    "Ways out: --config mirror=FOLDER with a copy of each file, a local path in the catalog "
    "(docs/sources.md), or `make demo`, which needs no downloads."
)
REPORT_RULES = (
    *(f"tabulate_{study}" for study in TABLES),
    "audit_datasets",
    "gather_metrics",
    "write_report",
)
_HANDOVER = "PIRNASCOPE_FAILED_RUN"


def failed_run() -> dict[str, Any]:
    """What a failed run handed to the second pass that reports on it. Empty in any other run."""
    return json.loads(Path(os.environ[_HANDOVER]).read_text()) if _HANDOVER in os.environ else {}


def keep_going_to(files: list[str], workflow: Any) -> list[str]:
    """Turn on --keep-going and --rerun-incomplete, which exist only once inputs are asked for.

    A failure then stops only what depends on it, and a killed run resumes.
    """
    if workflow.execution_settings is not None:
        workflow.execution_settings.keep_going = True
    workflow.dag_settings.force_incomplete = True
    return files


def report_failure(workflow: Any, catalog: Catalog, started: float) -> None:
    """Snakemake builds nothing downstream of a failure, so a second pass leaves those parts out."""
    jobs = list(workflow.dag.needrun_jobs())
    missing = _errors((log for job in jobs for log in job.log), catalog, started)
    handover = {
        "unfinished": [str(file) for job in jobs for file in job.output],
        "missing": missing,
    }
    if not failed_run() and "results/report.html" in handover["unfinished"]:
        with tempfile.TemporaryDirectory() as scratch:
            config, notes = Path(scratch, "config.json"), Path(scratch, "failed.json")
            config.write_text(json.dumps(workflow.config_settings.overwrite_config))
            notes.write_text(json.dumps(handover))
            command = [sys.executable, "-m", "snakemake", "report", "--cores", "1", "--nolock"]
            command += ["--snakefile", workflow.main_snakefile, "--configfile", str(config)]
            command += ["--profile", "none", "--allowed-rules", "report", *REPORT_RULES]
            environment = os.environ | {_HANDOVER: str(notes)}
            if not subprocess.run(command, env=environment, capture_output=True).returncode:
                print("results/report.html has the parts that finished.", file=sys.stderr)
    for line in missing:
        print(f"Error: {line}", file=sys.stderr)
    if any(line.startswith("source") for line in missing):
        print(WAYS_OUT, file=sys.stderr)


def report_dropped_tracks(catalog: Catalog) -> None:
    for file_name, failure in _dropped(catalog).items():
        print(
            f"Left out: {', '.join(catalog.names[file_name])} ({failure['failure']})."
            f" To try again, delete {DOWNLOADS}/{file_name}",
            file=sys.stderr,
        )


def retry_dropped_tracks(catalog: Catalog, mirror: str | None, offline: bool) -> None:
    """A track that could not be had is fetched again once there is a new place to look."""
    for file_name, failure in _dropped(catalog).items():
        source = catalog.sources[file_name]
        went_online = failure["offline"] and not offline and any(map(is_url, source.addresses))
        if went_online or source.mirror_copies(mirror) not in ([], failure["mirror_copies"]):
            Path(DOWNLOADS, file_name).unlink(missing_ok=True)
            Path(catalog.record_of(file_name)).unlink()


def _dropped(catalog: Catalog) -> dict[str, dict[str, Any]]:
    paths = {
        name: Path(catalog.record_of(name)) for name, s in catalog.sources.items() if s.optional
    }
    records = {
        name: json.loads(path.read_text() or "{}") for name, path in paths.items() if path.is_file()
    }
    return {name: record for name, record in records.items() if "failure" in record}


def _errors(logs: Iterable[str], catalog: Catalog, started: float) -> list[str]:
    """The last line of each log that this run wrote for a job that did not finish."""
    lines = []
    for log in map(Path, logs):
        if log.is_file() and log.stat().st_mtime >= started:
            last = (log.read_text(errors="replace").strip().splitlines() or ["the job died"])[-1]
            cause = re.sub(
                rf"{DOWNLOADS}/([\w.]*\w)",
                lambda match: catalog.describe(match[1]),
                last.removeprefix("Error: "),
            )
            if log.parent.name == "download":
                cause = f"source {', '.join(catalog.names[log.stem])} cannot be had: {cause}"
            lines.append(f"{cause} (log: {log})")
    return sorted(lines)
