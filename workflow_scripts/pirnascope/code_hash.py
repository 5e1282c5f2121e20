"""A hash of the package's code, for the caches that cannot see through an import."""

import hashlib
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_IMPORT = re.compile(r"^ *from (pirnascope[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def code_hash(*files: Path) -> str:
    """Changes with the text of the files, and of every module of ours that they import."""
    found, pending = set(files), list(files)
    while pending:
        new = _imports(pending.pop()) - found
        found |= new
        pending += new
    return hashlib.sha256("".join(sorted(map(_text, found))).encode()).hexdigest()[:16]


@cache
def _imports(file: Path) -> frozenset[Path]:
    candidates = []
    for module, names in _IMPORT.findall(_text(file)):
        path = PACKAGE.parent.joinpath(*module.split("."))
        if path.is_dir():
            candidates += [path / f"{name}.py" for name in re.findall(r"\w+", names)]
        else:
            candidates.append(path.with_suffix(".py"))
    return frozenset(filter(Path.is_file, candidates))


@cache
def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")
