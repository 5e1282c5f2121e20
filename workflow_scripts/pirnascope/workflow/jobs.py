"""What every rule declares beside its files: the code that it runs and the resources it needs."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pirnascope.code_hash import PACKAGE, code_hash
from pirnascope.workflow.paths import GENERATED, ROOT

SCRIPTS = ROOT / "workflow_scripts" / "steps"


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
    mb: int,
    minutes: int,
    mb_per_input_mb: float = 0,
    minutes_per_input_mb: float = 0,
    sized_by: str | None = None,
) -> dict[str, Callable[..., int]]:
    """Memory and run time that follow the size of the inputs, or of one, and double on retry."""

    def scaled(base: int, per_mb: float) -> Callable[..., int]:
        def resource(wildcards: Any, input: Any, attempt: int) -> int:
            files = [input[sized_by]] if sized_by else input
            size = sum(file.stat().st_size for file in map(Path, files) if file.is_file()) / 1e6
            return int((base + per_mb * size) * 2 ** (attempt - 1))

        return resource

    return {"mem_mb": scaled(mb, mb_per_input_mb), "runtime": scaled(minutes, minutes_per_input_mb)}
