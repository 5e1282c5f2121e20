"""What every rule declares beside its files: the code that it runs and the resources it needs."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pirnascope.code_hash import PACKAGE, code_hash
from pirnascope.workflow.paths import GENERATED, ROOT

SCRIPTS = ROOT / "workflow_scripts" / "steps"

type Amount = float | Callable[[Any], float]


def code_of(script: str, *named_modules: str) -> str:
    """A hash of all the modules that a script imports, which Snakemake does not track itself.

    `named_modules`, such as "papers/ipirid/scans.py", are those that it only loads by name.
    """
    return code_hash(SCRIPTS / f"{script}.py", *(PACKAGE / name for name in named_modules))


def stamps_of(files: Iterable[str]) -> dict[str, str]:
    """The size and date of users' files, for `params`: Snakemake notices only a newer date."""
    own = (file for file in files if not file.startswith(GENERATED) and Path(file).is_file())
    return {file: "{0.st_size} {0.st_mtime_ns}".format(Path(file).stat()) for file in own}


def python_env(engine: str | None = None) -> str:
    return str(ROOT / "envs" / ("rnaplex.yaml" if engine == "rnaplex" else "python.yaml"))


def one_of(names: Iterable[str]) -> str:
    """A wildcard constraint, which matches nothing if there are no names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def needs(
    mb: Amount,
    minutes: Amount,
    mb_per_input_mb: Amount = 0,
    minutes_per_input_mb: Amount = 0,
    timed_by: str | None = None,
    mb_per_folder_mb: float = 1,
) -> dict[str, Callable[..., int]]:
    """Memory and run time that follow the size of the input files, and double on each retry.

    An amount is a number, or a function of the wildcards. `timed_by` names the one input that sets
    the time, which the job's threads then share. Only the largest input folder counts.
    """

    def memory(wildcards: Any, input: Any, attempt: int) -> int:
        folders = [megabytes(Path(path).iterdir()) for path in input if Path(path).is_dir()]
        growing = _value(mb_per_input_mb, wildcards) * megabytes(input)
        growing += mb_per_folder_mb * max(folders, default=0)
        return int((_value(mb, wildcards) + growing) * 2 ** (attempt - 1))

    def runtime(wildcards: Any, input: Any, threads: int, attempt: int) -> int:
        size = megabytes([input[timed_by]]) / threads if timed_by else megabytes(input)
        growing = _value(minutes_per_input_mb, wildcards) * size
        return int((_value(minutes, wildcards) + growing) * 2 ** (attempt - 1))

    # profiles/default limits the second, which a cluster never sees.
    return {"mem_mb": memory, "local_mem_mb": memory, "runtime": runtime}


def megabytes(files: Iterable[str | Path]) -> float:
    """The size of those that exist."""
    return sum(file.stat().st_size for file in map(Path, files) if file.is_file()) / 1e6


def _value(amount: Amount, wildcards: Any) -> float:
    return amount(wildcards) if callable(amount) else amount
