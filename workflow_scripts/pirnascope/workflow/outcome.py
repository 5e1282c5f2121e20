"""How a run ends: with a report of what finished, and a line for each thing that is missing."""

import os
import sys
import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pirnascope.workflow.fetched import Fetched
from pirnascope.workflow.forecast import forecast
from pirnascope.workflow.job import ended_well
from pirnascope.workflow.plan import Plan
from pirnascope.workflow.targets import CONTIGS_LEFT_OUT, REVIEW, SECTION, TITLES

REPORT, METRICS = "results/report.html", "results/tables/metrics.tsv"
AUDIT = "results/tables/audit.tsv"
WAYS_OUT = (
    "Ways out: --config mirror=FOLDER with a copy of each file, a local path in the catalog "
    "(docs/sources.md), or `make demo`, which needs no downloads."
)


class Run:
    def __init__(self, plan: Plan, fetched: Fetched) -> None:
        self.plan, self.catalog, self.fetched = plan, plan.catalog, fetched

    def start(self, jobs: Iterable[Any]) -> None:
        """Say what the jobs will need, and note which of their outputs an earlier run left."""
        self.jobs, self.started = list(jobs), time.time()
        self.due = {str(file) for job in self.jobs for file in job.output}
        self.earlier = _dates(self.due)
        print(forecast(self.jobs, self.plan), file=sys.stderr)

    def finish(self, succeeded: bool) -> None:
        errors: list[str] = []
        outdated: set[str] = set()
        if not succeeded:
            errors, now = self._errors(), _dates(self.earlier)
            outdated = {file for file in now if now[file] == self.earlier[file]}
            self._outdate_users_of(self.earlier.keys() - now.keys())
        notices = self.fetched.notices() + self._contigs_left_out()
        self._join_results(errors, notices, outdated)
        lines = notices + [f"Error: {error}" for error in errors]
        if any(error.startswith("source") for error in errors):
            lines.append(WAYS_OUT)
        for line in lines:
            print(line, file=sys.stderr)
        # Python would wait for the scheduler's timers (see profiles/default) before it exits.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()

    def _outdate_users_of(self, lost: set[str]) -> None:
        """Snakemake forgets a job that failed, and would take what was built on it as current."""
        for job in self.jobs:
            if lost.intersection(job.input):
                for file in _dates(job.output):
                    os.utime(file, (1, 1))

    def _contigs_left_out(self) -> list[str]:
        lines = []
        for species in self.plan.species:
            path = Path(CONTIGS_LEFT_OUT.format(species=species))
            if self.catalog.has(species, "genome") and path.is_file() and path.stat().st_size:
                count = len(path.read_text().splitlines())
                lines.append(
                    f"Left out: the alternative contigs of {species} ({count}): see {path}"
                )
        return lines

    def _errors(self) -> list[str]:
        """The last line of each log that this run wrote for a job that did not finish."""
        lines = []
        for job in self.jobs:
            if all(Path(file).exists() for file in job.output):
                continue
            for log in (log for log, date in _dates(job.log).items() if date >= self.started):
                text = Path(log).read_text(errors="replace").strip() or "the job died"
                if ended_well(text):
                    continue
                cause = self.catalog.with_users_names(text.splitlines()[-1].removeprefix("Error: "))
                if job.name == "download":
                    cause = f"source {self.catalog.name(job.wildcards.file)} cannot be had: {cause}"
                lines.append(f"{cause} (log: {log})")
        return sorted(lines)

    def _join_results(self, errors: list[str], notices: list[str], outdated: set[str]) -> None:
        # These bring in pandas, which planning a run does without.
        from pirnascope.papers.overview import join_reviews
        from pirnascope.report.page import write_page

        def finished(paths: Iterable[str]) -> list[str]:
            return [path for path in _dates(paths) if path not in outdated]

        def reviews(part: str, study: str | None = None) -> list[str]:
            return finished(REVIEW.format(part=part, **each) for each in plan.experiments(study))

        def has_section(study: str) -> bool:
            """If none of this config's species was scored, the file is another config's."""
            is_scored = not plan.experiments(study) or reviews("metrics", study)
            return bool(is_scored and finished([section_files[study]]))

        plan = self.plan
        section_files = {s: SECTION.format(study=s) for s in TITLES if plan.studies[s]}
        studies, metrics = list(filter(has_section, section_files)), reviews("metrics")
        has_results = metrics or studies or self.due.intersection(section_files.values())
        # Training a model, say, must not empty the report of another config's run.
        if not has_results and Path(REPORT).exists():
            return
        answer, audit = join_reviews(metrics, reviews("audit"), METRICS, AUDIT)
        sections = {"Were the papers reproduced?": answer}
        for study in studies:
            sections[TITLES[study]] = Path(section_files[study]).read_text(encoding="utf-8")
        write_page(
            REPORT,
            sections | {"Audit": audit},
            [species for species in plan.species if self.catalog.setting(species, "simulated")],
            errors,
            notices,
            self.fetched.provenance(),
            {"seed": plan.config["seed"]} | (plan.engines() if audit else {}),
        )


def _dates(paths: Iterable[str]) -> dict[str, float]:
    """When each of the files that exist was written."""
    return {str(path): Path(path).stat().st_mtime for path in paths if Path(path).exists()}
