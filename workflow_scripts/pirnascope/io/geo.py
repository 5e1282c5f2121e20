"""Small-RNA sequences in the sample tables of a GEO SOFT file."""

import re
from collections.abc import Iterator

from pirnascope.io.text import PathLike, as_dna, open_text

_SEQUENCE_FIELD = re.compile(r"(?:^|\t)([ACGTUN]{15,})(?:\t|$)", re.IGNORECASE)


def read_soft(path: PathLike) -> Iterator[tuple[str, str]]:
    """Submitters name their columns freely, so take whichever field is a sequence."""
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if line[0] not in "!#^" and (match := _SEQUENCE_FIELD.search(line.strip())):
                yield f"line{number}", as_dna(match[1])


def is_soft(path: PathLike) -> bool:
    with open_text(path) as text:
        return text.read(1) == "^"
