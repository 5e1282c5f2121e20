"""Opening text files, compressed or not, and writing files whole or not at all."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from pirnascope.errors import InputError

type PathLike = str | Path
LONGEST_READ = 100_000
LONGEST_LINE = 10 * LONGEST_READ
BUFFER_SIZE = 1 << 18
_STANDARD_STREAMS = {"-": 1, "/dev/stdout": 1, "/dev/stderr": 2}


class _Unpacked(io.RawIOBase):
    """Each decompressor has errors of its own, which all mean a damaged file."""

    def __init__(self, file: IO[Any], path: PathLike) -> None:
        self._file, self._path = file, path

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._file.read(min(len(buffer), BUFFER_SIZE))
        except Exception as error:
            raise InputError(f"{self._path}: cannot be read: {error}") from error
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def open_bytes(path: PathLike) -> Iterator[io.BufferedReader]:
    """Any compression, whatever the file's name. A damaged file raises `InputError`."""
    with ExitStack() as files:
        try:
            named = files.enter_context(Path(path).open("rb"))
            # xopen would trust the name, which it cannot see behind a descriptor.
            nameless = files.enter_context(open(named.fileno(), "rb", closefd=False))
            file = files.enter_context(xopen(nameless, "rb", threads=0))
        except OSError as error:
            raise InputError(f"{path}: cannot be read: {error}") from error
        yield io.BufferedReader(_Unpacked(file, path), BUFFER_SIZE)


@contextmanager
def open_text(path: PathLike) -> Iterator[IO[Any]]:
    """As `open_bytes`, with any line ends."""
    with open_bytes(path) as file, io.TextIOWrapper(file, "utf-8-sig", "replace") as text:
        yield text


def short_lines(text: IO[str], path: PathLike) -> Iterator[str]:
    """The lines of a file of reads. A genome on one line is refused before it fills the memory."""
    for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise InputError(
                f"{path}: line {number} is far longer than the limit of {LONGEST_READ:,} nt"
            )
        yield line


def is_same_file(first: PathLike, second: PathLike) -> bool:
    """Under any spelling or link, and also if the file is still to be made."""
    if Path(first).exists() and Path(second).exists():
        return Path(first).samefile(second)
    return Path(first).resolve() == Path(second).resolve()


def check_different_files(files: Iterable[PathLike]) -> None:
    for first, second in combinations(files, 2):
        if is_same_file(first, second):
            raise InputError(f"{second}: is the same file as {first}: give it only once")


def descriptor_of(path: PathLike) -> int | None:
    """For a name such as "-" or /dev/stdout, which stands for a file that is already open."""
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d+)", str(path))
    return int(numbered[1]) if numbered else _STANDARD_STREAMS.get(str(path))


@contextmanager
def replacing(path: PathLike, mode: str = "wt") -> Iterator[IO[Any]]:
    """A file that gets its name only once it is whole. Text is compressed as the name says."""
    if (descriptor := descriptor_of(path)) is not None:
        # Opening it again by name would erase the log that the shell is appending to.
        stream = {1: sys.stdout, 2: sys.stderr}.get(descriptor)
        if stream and "b" not in mode:
            yield stream
            stream.flush()
        else:
            with open(descriptor, mode, closefd=False) as file:
                yield file
        return
    final = Path(path).resolve() if Path(path).is_file() else Path(path)
    # A device or a pipe can only be written in place.
    in_place = final.exists() and not final.is_file()
    draft = final if in_place else final.with_name(f".partial{os.getpid()}.{final.name}")
    try:
        with draft.open("wb") if "b" in mode else xopen(draft, "wt", threads=0) as file:
            yield file
        if not in_place:
            draft.replace(final)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from error
    finally:
        if not in_place and draft.exists():
            draft.unlink()


def as_dna(sequence: str) -> str:
    return sequence.upper().replace("U", "T")


def as_cell(name: object) -> str:
    """A user's name for something, such that a spreadsheet shows it and does not run it."""
    return f"'{name}" if str(name).startswith(("=", "+", "-", "@", '"')) else str(name)
