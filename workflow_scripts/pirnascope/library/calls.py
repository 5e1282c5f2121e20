"""The table of calls for one library, and its summary."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

import numpy as np

from pirnascope.io.text import PathLike, as_cell
from pirnascope.library.reading import Library
from pirnascope.read_model.model import Model
from pirnascope.read_model.share import estimate_share

COLUMNS = ("id", "sequence", "count", "score", "call", "reason")
DECIMALS = 4
_CALLS = np.array(["other", "piRNA", "skipped"], object)
# Formatting millions of numbers one by one would take longer than scoring them.
_SCORE_TEXTS = np.array(
    [*(f"{n / 10**DECIMALS:.{DECIMALS}f}" for n in range(10**DECIMALS + 1)), ""], object
)


class Batch(NamedTuple):
    rows: slice
    scores: np.ndarray
    reasons: np.ndarray


def score_library(
    model: Model, library: Library, reference: PathLike | None, threads: int
) -> Iterator[Batch]:
    first = 0
    for scores, reasons in model.score_batches(library.sequences, reference, threads):
        rows = slice(first, first := first + len(scores))
        scores[library.untrimmed[rows]], reasons[library.untrimmed[rows]] = np.nan, "not trimmed"
        yield Batch(rows, scores, reasons)


def calls_of(scores: np.ndarray) -> np.ndarray:
    return _CALLS[np.where(np.isnan(scores), 2, scores > 0.5)]


def write_calls(
    library: Library, batches: Iterable[Batch], table: IO[str], fasta: IO[str] | None
) -> tuple[np.ndarray, Counter[str]]:
    """Returns every row's score, and the number of skipped reads by reason."""
    all_scores, skipped = np.empty(len(library.sequences)), Counter[str]()
    table.write("\t".join(COLUMNS) + "\n")
    for rows, scores, reasons in batches:
        all_scores[rows], sequences, counts = scores, library.sequences[rows], library.counts[rows]
        names = (
            library.ids[rows]
            if library.ids
            else [f"insert_{n + 1}" for n in range(rows.start, rows.stop)]
        )
        # Rounding up keeps every call's printed score above 0.5.
        texts = _SCORE_TEXTS[np.nan_to_num(np.ceil(scores * 10**DECIMALS), nan=-1).astype(int)]
        ids = map(as_cell, names) if library.ids else names
        columns = ids, sequences, map(str, counts.tolist()), texts, calls_of(scores), reasons
        table.write("\n".join(map("\t".join, zip(*columns, strict=True))) + "\n")
        if fasta:
            fasta.writelines(
                f">{names[row]} count={counts[row]} score={texts[row]}\n{sequences[row]}\n"
                for row in np.flatnonzero(scores > 0.5)
            )
        for reason in set(reasons) - {""}:
            skipped[reason] += int(counts[reasons == reason].sum())
    return all_scores, skipped


def summarise(model: Model, library: Library, scores: np.ndarray, skipped: Counter[str]) -> str:
    counts, (shortest, longest) = library.counts, model.card["lengths"]
    lengths = np.fromiter(map(len, library.sequences), np.int16, len(counts))
    why = ", ".join(f"{count:,} {reason}" for reason, count in sorted(skipped.items()))
    lines = [
        *library.notes,
        f"{counts.sum():,} reads: {counts[scores > 0.5].sum():,} piRNA, "
        f"{counts[scores <= 0.5].sum():,} other, {skipped.total():,} skipped"
        + (f" ({why}; the model scores {shortest}-{longest} nt)." if skipped else "."),
        estimate_share(model.card, lengths, scores, counts)
        or "This benchmark model has no error rates for real reads, so no share is estimated.",
    ]
    return "\n".join(map(str, lines))
