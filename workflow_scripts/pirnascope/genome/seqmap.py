"""SeqMap's `/output_all_matches` table."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike, as_dna, open_text
from pirnascope.sequence.alphabet import reverse_complement

HEADER = (
    "trans_id",
    "trans_coord",
    "target_seq",
    "probe_id",
    "probe_seq",
    "num_mismatch",
    "strand",
)


def write_hits(hits: Iterable[tuple[object, ...]], path: PathLike) -> None:
    with Path(path).open("w") as out:
        for row in (HEADER, *hits):
            print(*row, sep="\t", file=out)


def read_closest_targets(*paths: PathLike) -> dict[str, str]:
    """For each read, its target with the fewest mismatches, in the read's own sense."""
    closest: dict[str, tuple[int, str]] = {}
    for read, hit in chain.from_iterable(map(_hits, paths)):
        closest[read] = min(hit, closest.get(read, hit))
    return {read: target for read, (_, target) in closest.items()}


def _hits(path: PathLike) -> Iterator[tuple[str, tuple[int, str]]]:
    with open_text(path) as lines:
        for number, fields in enumerate(map(str.split, lines), 1):
            if not fields or fields[0] == HEADER[0]:
                continue
            if len(fields) < 6 or not fields[5].isdigit():
                raise InputError(f"{path}: line {number} is not a SeqMap hit")
            read, target = as_dna(fields[4]), as_dna(fields[2])
            if fields[6:7] == ["-"]:
                target = max(target, reverse_complement(target), key=partial(_matches, read))
            yield read, (int(fields[5]), target)


def _matches(read: str, target: str) -> int:
    return sum(map(str.__eq__, read, target, strict=False))
