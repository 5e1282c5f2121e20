"""RNAplex's output."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_DUPLEX_LINE = re.compile(r"[.(]+&([.)]+)\s+\d+,\d+\s*:\s*(\d+),\d+")


class Duplex(NamedTuple):
    """The query's side of a duplex: dots and ')' for its bases from the 0-based `start`."""

    start: int
    structure: str


NO_DUPLEX = Duplex(0, "")


def read_duplexes(lines: Iterable[str]) -> Iterator[tuple[str, str, Duplex]]:
    """Target name, query name and best duplex. A pair that cannot fold has no entry."""
    names: list[str] = []
    for line in lines:
        if line.startswith(">"):
            names.append(line[1:].strip())
        elif names and (match := _DUPLEX_LINE.match(line)):
            yield names[-2], names[-1], Duplex(int(match[2]) - 1, match[1])
            names = []
