"""Opening text files, compressed or not, and writing tables."""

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
