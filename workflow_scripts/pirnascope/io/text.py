"""Opening text files, compressed or not, and writing files whole or not at all."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from pirnascope.errors import InputError

PathLike = str | Path


@contextmanager
def open_text(path: PathLike) -> Iterator[IO[Any]]:
    """Any line ends and compression. A damaged file raises `InputError`."""
    try:
        with xopen(path, "rt", encoding="utf-8-sig", errors="replace", threads=0) as text:
            yield text
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {error}") from error


@contextmanager
def replacing(path: PathLike, mode: str = "wt") -> Iterator[IO[Any]]:
    """A file that gets its name only once it is whole. Text is compressed as the name says."""
    final = Path(path).resolve() if Path(path).is_file() else Path(path)
    # A device or a pipe, such as /dev/stdout, can only be written in place.
    in_place = final.exists() and not final.is_file()
    partial = final if in_place else final.with_name(f".partial{os.getpid()}.{final.name}")
    try:
        with partial.open("wb") if "b" in mode else xopen(partial, "wt", threads=0) as file:
            yield file
        if not in_place:
            partial.replace(final)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from error
    finally:
        if not in_place and partial.exists():
            partial.unlink()


def as_dna(sequence: str) -> str:
    return sequence.upper().replace("U", "T")


def as_cell(name: object) -> str:
    """A user's name for something, such that a spreadsheet shows it and does not run it."""
    return f"'{name}" if str(name).startswith(("=", "+", "-", "@", '"')) else str(name)
