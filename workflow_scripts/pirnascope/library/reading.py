"""A sequencing library, from its file to trimmed and counted inserts."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from tqdm import tqdm

from pirnascope.errors import InputError
from pirnascope.io.fasta import record_id
from pirnascope.io.records import format_of, read_records, rereadable
from pirnascope.io.text import PathLike, as_dna
from pirnascope.library.trimming import Kit, recognise_kit, unless_raw
from pirnascope.sequence.alphabet import Encoded, encode

if TYPE_CHECKING:
    import pandas as pd

    from pirnascope.genome.assembly import Chromosomes

READS_TO_RECOGNISE = 50_000
MOST_ROWS = 50_000_000
# This many reads, all of one length that no small RNA has, must still carry an adapter.
RAW_RUN, RAW_LENGTH = 50, 35
_COUNT_IN_NAME = re.compile(r"_x(\d{1,15})$", re.IGNORECASE)
_RANK_AND_COUNT = re.compile(r"^\d+-(\d{1,15})$")


class Library(NamedTuple):
    """A row per FASTA record, with its `ids`, or else per distinct insert, commonest first.

    Rows that are `untrimmed` hold a raw read without the kit's adapter, or, in a trimmed
    library, a read that still has one. `layouts` says how each lane was trimmed.
    """

    encoded: Encoded
    sequences: list[str]
    counts: np.ndarray
    untrimmed: np.ndarray
    ids: list[str] | None = None
    layouts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    cannot_judge: str | None = None
    loci: "pd.DataFrame | None" = None
    chromosomes: "Chromosomes | None" = None

    def insert_counts(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for row in np.flatnonzero(~self.untrimmed):
            total[self.sequences[row]] += int(self.counts[row])
        return total


def read_library(
    paths: PathLike | Sequence[PathLike],
    adapter: str | Sequence[str | None] | None = None,
    progress: bool = False,
) -> Library:
    """One file, or several lanes of one library, each with its own adapter if those differ."""
    lanes = [paths] if isinstance(paths, str | PurePath) else list(paths)
    adapters = [adapter] * len(lanes) if adapter is None or isinstance(adapter, str) else adapter
    ids: list[str] = []
    layouts, tally = [], Counter[tuple[str, bool, int]]()
    for lane, given in zip(lanes, adapters, strict=True):
        if given and not re.fullmatch("[ACGT]{6,}", given := as_dna(given)):
            raise InputError(f"The adapter must be at least six of A, C, G and T, not {given!r}")
        with rereadable(lane) as file:
            sample = list(islice(read_records(file), READS_TO_RECOGNISE))
            kit = _find_kit([read for _, read in sample], given, file)
            count_of = _count_reader([record_id(name) for name, _ in sample])
            keeps_records = len(lanes) == 1 and format_of(file) == "fasta"
            trim = kit.trimmer() if kit else unless_raw
            layouts.append(str(kit or "already trimmed"))
            for name, read in tqdm(read_records(file), "Reading", delay=1, disable=not progress):
                insert = trim(read)
                row = read if insert is None else insert, insert is None, len(ids)
                tally[row] += count_of(name) if count_of else 1
                if keeps_records:
                    ids.append(record_id(name))
                if len(tally) > MOST_ROWS:
                    raise InputError(f"{file}: has more than the limit of {MOST_ROWS:,} rows")
    rows = list(tally) if ids else sorted(tally, key=lambda row: (-tally[row], row))
    sequences = [row[0] for row in rows]
    counts = np.array([tally[row] for row in rows], np.int64)
    untrimmed = np.array([row[1] for row in rows], bool)
    notes = tuple(f"Layout: {layout}." for layout in dict.fromkeys(layouts))
    return Library(
        encode(sequences), sequences, counts, untrimmed, ids or None, tuple(layouts), notes
    )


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
