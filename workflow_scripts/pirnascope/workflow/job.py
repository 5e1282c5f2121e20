"""What every adapter does first: take its job from Snakemake and send all output to the log."""

import errno
import os
import resource
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pirnascope.errors import InputError

# How the last line of a job's log starts, if the job succeeded.
FINISHED = "Finished: "


@contextmanager
def logging_to(log: str) -> Iterator[None]:
    """A failed job's log ends in a line that starts with "Error: ", which the run then repeats."""
    with Path(log).open("w") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    try:
        yield
    except Exception as error:
        is_disk_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
        if not isinstance(error, InputError) and not is_disk_full:
            traceback.print_exc()
        sys.stdout.flush()
        sys.exit(f"Error: {' '.join(str(error).split()) or type(error).__name__}")


@contextmanager
def current_job() -> Iterator[Any]:
    job = sys.modules["__main__"].snakemake
    with logging_to(job.log[0]):
        yield job
        _log_usage(job)


def ended_well(log_text: str) -> bool:
    return log_text.splitlines()[-1].startswith(FINISHED)


def _log_usage(job: Any) -> None:
    """The peak adds the job's own to that of its largest program, so it is an upper bound."""
    uses = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    peak_mb = sum(use.ru_maxrss for use in uses) / (1e6 if sys.platform == "darwin" else 1e3)
    seconds = sum(use.ru_utime + use.ru_stime for use in uses)
    print(
        f"{FINISHED}{job.rule} used {peak_mb:.0f} MB and {seconds:.1f} CPU s, "
        f"and declared {job.resources.get('mem_mb')} MB and {job.resources.get('runtime')} min"
    )
