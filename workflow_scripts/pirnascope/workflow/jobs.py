"""What every rule declares beside its files: the code that it runs and the resources it needs."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pirnascope.code_hash import PACKAGE, code_hash
from pirnascope.workflow.paths import GENERATED, ROOT

SCRIPTS = ROOT / "workflow_scripts" / "steps"

Amount = float | Callable[[Any], float]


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
    sized_by: str | None = None,
    timed_by: str | None = None,
) -> dict[str, Callable[..., int]]:
    """Memory and run time that follow the size of the inputs, or of one, and double on retry.

    Each amount is a number, or a function of the wildcards. `timed_by` names an input that sets
    the time alone, which the job's threads then share.
    """

    def scaled(
        base: Amount, per_mb: Amount, name: str | None, is_shared: bool
    ) -> Callable[..., int]:
        def resource(wildcards: Any, input: Any, threads: int, attempt: int) -> int:
            fixed, rate = (each(wildcards) if callable(each) else each for each in (base, per_mb))
            files = input[name] if name else input
            size = megabytes([files] if isinstance(files, str) else files)
            if is_shared:
                size /= threads
            return int((fixed + rate * size) * 2 ** (attempt - 1))

        return resource

    memory = scaled(mb, mb_per_input_mb, sized_by, False)
    runtime = scaled(minutes, minutes_per_input_mb, timed_by or sized_by, bool(timed_by))
    # profiles/default limits the second, which a cluster never sees.
    return {"mem_mb": memory, "local_mem_mb": memory, "runtime": runtime}


def megabytes(paths: Iterable[str]) -> float:
    """The size of those that exist. A folder, such as an index, counts with its files."""
    files = (file for path in map(Path, paths) for file in (path, *path.glob("*")))
    return sum(file.stat().st_size for file in files if file.is_file()) / 1e6
