"""A sequencing library, from its file to trimmed and counted inserts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, islice, repeat
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from pirnascope.errors import InputError
from pirnascope.io.fasta import record_id
from pirnascope.io.records import Record, format_of, read_records, rereadable
from pirnascope.io.text import PathLike, as_dna
from pirnascope.library.trimming import Kit, recognise_kit, unless_raw

READS_TO_RECOGNISE = 50_000
MOST_ROWS = 50_000_000
# This many reads, all of one length that no small RNA has, must still carry an adapter.
RAW_RUN, RAW_LENGTH = 50, 35
_COUNT_IN_NAME = re.compile(r"_x(\d{1,15})$", re.IGNORECASE)
_RANK_AND_COUNT = re.compile(r"^\d+-(\d{1,15})$")


class Library(NamedTuple):
    """A row per FASTA record, with its `ids`, or else per distinct insert, without.

    Rows that are `untrimmed` hold a raw read without the kit's adapter, or, in a trimmed
    library, a read that still has one.
    """

    sequences: list[str]
    counts: np.ndarray
    untrimmed: np.ndarray
    ids: list[str] | None
    kit: Kit | None


def read_library(path: PathLike, adapter: str | None = None, progress: bool = False) -> Library:
    if adapter is not None and not re.fullmatch("[ACGT]{6,}", adapter := as_dna(adapter)):
        raise InputError(f"The adapter must be at least six of A, C, G and T, not {adapter!r}")
    with rereadable(path) as file:
        sample = list(islice(read_records(file), READS_TO_RECOGNISE))
        kit = _find_kit([read for _, read in sample], adapter, file)
        count_of = _count_reader([record_id(name) for name, _ in sample])
        records = read_records(file)
        with tqdm(
            records, "Reading", unit=" reads", unit_scale=True, delay=1, disable=not progress
        ) as shown:
            if format_of(file) == "fasta":
                return _by_record(shown, kit, count_of, file)
            return _by_insert(shown, kit, count_of, file)


def _too_many(path: PathLike) -> InputError:
    return InputError(f"{path}: has more than the limit of {MOST_ROWS:,} distinct reads: split it")


def _find_kit(reads: list[str], adapter: str | None, path: PathLike) -> Kit | None:
    lengths = set(map(len, reads))
    looks_raw = len(reads) >= RAW_RUN and len(lengths) == 1 and min(lengths) >= RAW_LENGTH
    kit = recognise_kit(reads, adapter, looks_raw)
    if kit is None and looks_raw:
        cause = f"few have {adapter}" if adapter else "they have no known adapter: give --adapter"
        raise InputError(
            f"{path}: all reads have {min(lengths)} nt and look untrimmed, but {cause}"
        )
    return kit


def _count_reader(names: list[str]) -> Callable[[str], int] | None:
    """None unless the file is collapsed. `12-345` counts only if every name is of that form."""
    is_ranked = bool(names) and all(map(_RANK_AND_COUNT.match, names))
    if not is_ranked and not any(map(_COUNT_IN_NAME.search, names)):
        return None
    pattern = _RANK_AND_COUNT if is_ranked else _COUNT_IN_NAME
    return lambda name: int(match[1]) if (match := pattern.search(record_id(name))) else 1


def _by_record(
    records: Iterable[Record],
    kit: Kit | None,
    count_of: Callable[[str], int] | None,
    path: PathLike,
) -> Library:
    ids, sequences, untrimmed = [], [], []
    trim = kit.trimmer() if kit else unless_raw
    for name, read in records:
        insert = trim(read)
        ids.append(record_id(name))
        sequences.append(read if insert is None else insert)
        untrimmed.append(insert is None)
        if len(ids) > MOST_ROWS:
            raise _too_many(path)
    counts = np.fromiter(map(count_of, ids) if count_of else repeat(1), np.int64, len(ids))
    return Library(sequences, counts, np.array(untrimmed, bool), ids, kit)


def _by_insert(
    records: Iterable[Record],
    kit: Kit | None,
    count_of: Callable[[str], int] | None,
    path: PathLike,
) -> Library:
    inserts: dict[str, int] = {}
    raw: dict[str, int] = {}
    trim = kit.trimmer() if kit else unless_raw
    for name, read in records:
        count = count_of(name) if count_of else 1
        if (insert := trim(read)) is None:
            raw[read] = raw.get(read, 0) + count
        else:
            inserts[insert] = inserts.get(insert, 0) + count
        if len(inserts) + len(raw) > MOST_ROWS:
            raise _too_many(path)
    counts = np.fromiter(chain(inserts.values(), raw.values()), np.int64)
    return Library([*inserts, *raw], counts, np.arange(len(counts)) >= len(inserts), None, kit)


def merge_lanes(lanes: Iterable[Library]) -> Counter[str]:
    """The trimmed inserts of several files, with their summed counts."""
    total: Counter[str] = Counter()
    for lane in lanes:
        for sequence, count, untrimmed in zip(
            lane.sequences, lane.counts.tolist(), lane.untrimmed, strict=True
        ):
            if not untrimmed:
                total[sequence] += count
    return total
