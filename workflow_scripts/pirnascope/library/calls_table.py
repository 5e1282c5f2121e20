"""Writing a library's calls."""

from collections.abc import Iterable, Mapping, Sequence
from typing import IO

import numpy as np

from pirnascope.io.text import as_cell
from pirnascope.library.calls import Calls
from pirnascope.library.reading import Library

COLUMNS = ("id", "sequence", "count", "score", "call", "reason", "class", "probability")
DECIMALS = 4
ROWS_PER_WRITE = 65_536
# Formatting millions of numbers one by one would take longer than scoring them.
_SHARE_TEXTS = np.array(
    [*(f"{n / 10**DECIMALS:.{DECIMALS}f}" for n in range(10**DECIMALS + 1)), ""], object
)


def row_names(library: Library, first: int = 0, stop: int | None = None) -> list[str]:
    """The FASTA's names, or else `insert_1` onwards."""
    rows = range(len(library.counts))[first:stop]
    return library.ids[first:stop] if library.ids else [f"insert_{row + 1}" for row in rows]


def write_calls(
    library: Library,
    calls: Calls,
    table: IO[str],
    fasta: IO[str] | None = None,
    extra_columns: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """`extra_columns` are text, and follow the others. `fasta` gets the piRNAs."""
    extra = extra_columns or {}
    table.write("\t".join([*COLUMNS, *extra]) + "\n")
    for first in range(0, len(library.counts), ROWS_PER_WRITE):
        rows = slice(first, first + ROWS_PER_WRITE)
        names, sequences = row_names(library, first, rows.stop), library.sequences[rows]
        counts, scores = library.counts[rows].tolist(), _as_texts(calls.score[rows])
        probabilities = _as_texts(calls.probability[rows])
        columns: list[Iterable[str]] = [map(as_cell, names) if library.ids else names]
        columns += [sequences, map(str, counts), scores]
        columns += [each[rows].tolist() for each in (calls.call, calls.reason, calls.rna_class)]
        columns += [probabilities, *(each[rows] for each in extra.values())]
        table.write("\n".join(map("\t".join, zip(*columns, strict=True))) + "\n")
        if fasta:
            fasta.writelines(
                f">{names[row]} count={counts[row]} score={scores[row]} "
                f"probability={probabilities[row]}\n{sequences[row]}\n"
                for row in np.flatnonzero(calls.call[rows] == "piRNA").tolist()
            )


def _as_texts(shares: np.ndarray) -> list[str]:
    """Rounding up keeps a called read's printed value above the threshold."""
    return _SHARE_TEXTS[np.nan_to_num(np.ceil(shares * 10**DECIMALS), nan=-1).astype(int)].tolist()
