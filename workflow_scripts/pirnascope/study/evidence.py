"""The columns that a study adds to each sample's table of calls."""

from collections.abc import Callable, Sequence
from itertools import batched
from pathlib import Path

import numpy as np
import pandas as pd

from pirnascope.genome.queries import Ranges
from pirnascope.io.text import PathLike
from pirnascope.library.signatures import heaviest_of_each, ping_pong_partners, row_holding
from pirnascope.study.sample import NOT_ALIGNED, Alignment
from pirnascope.study.text_columns import as_lines, header_line, name_column, number_column
from pirnascope.study.transposons import STRANDS, Transposons

ROWS_PER_WRITE = 200_000
ORDER = ("loci", "first_locus", "transposon", "transposon_strand", "cluster", "ping_pong_partner")
# Makes the cells of some rows, so that the text of all is never in memory at once.
type Column = Callable[[slice], np.ndarray]


def genome_columns(alignment: Alignment, sequences: np.ndarray) -> dict[str, Column]:
    chromosomes, loci, n_loci = alignment
    first = np.full(len(n_loci), len(loci))
    np.minimum.at(first, loci["row"].to_numpy(), np.arange(len(loci)))
    first[first == len(loci)] = -1
    partners = ping_pong_partners(loci)
    partner = _by_row(partners.index.to_numpy(), partners.to_numpy(), len(n_loci))

    def first_locus(part: slice) -> np.ndarray:
        at = first[part]
        found = loci.iloc[at[at >= 0]]
        chromosome = chromosomes.chromosome_at(found["start"].to_numpy())
        start, end = (
            found[key].to_numpy() - chromosomes.starts[chromosome] for key in Ranges._fields
        )
        text = name_column(chromosomes.names, chromosome) + b":" + (start + 1).astype("S10")
        text = text + b"-" + end.astype("S10") + np.where(found["reverse"], b"(-)", b"(+)")
        cells = np.zeros(len(at), text.dtype)
        cells[at >= 0] = text
        return cells

    return {
        "loci": lambda part: number_column(
            np.where(n_loci[part] == NOT_ALIGNED, np.nan, n_loci[part])
        ),
        "first_locus": first_locus,
        "ping_pong_partner": lambda part: np.where(
            partner[part] < 0, b"", sequences[partner[part]]
        ),
    }


def cluster_column(alignment: Alignment, ranges: Ranges, names: Sequence[str]) -> dict[str, Column]:
    track = pd.DataFrame(ranges._asdict()).sort_values(["start", "end"])
    held = np.append(track.index, -1)[row_holding(track, alignment.loci)].astype(int)
    cluster = _commonest(alignment.loci["row"].to_numpy(), held, len(alignment.n_loci))
    return {"cluster": lambda part: name_column(names, cluster[part])}


def transposon_columns(transposons: Transposons, n_rows: int) -> dict[str, Column]:
    families, hits = transposons
    labels = 2 * hits["family"].to_numpy(int) + hits["antisense"].to_numpy(int)
    label = _commonest(hits["row"].to_numpy(), labels, n_rows)
    strand = np.where(label < 0, -1, label % 2)
    return {
        "transposon": lambda part: name_column(families, label[part] // 2),
        "transposon_strand": lambda part: name_column(STRANDS, strand[part]),
    }


def append_columns(source: PathLike, columns: dict[str, Column], target: PathLike) -> None:
    names = [name for name in ORDER if name in columns]
    with Path(source).open("rb") as table, Path(target).open("wb") as out:
        if not names:
            out.writelines(table)
            return
        out.write(table.readline()[:-1] + b"\t" + header_line(names))
        first = 0
        for lines in batched(table, ROWS_PER_WRITE, strict=False):
            part = slice(first, first := first + len(lines))
            added = as_lines([columns[name](part) for name in names]).splitlines(keepends=True)
            out.write(b"".join(b"%b\t%b" % (a[:-1], b) for a, b in zip(lines, added, strict=True)))


def _by_row(rows: np.ndarray, values: np.ndarray, n_rows: int) -> np.ndarray:
    spread = np.full(n_rows, -1)
    spread[rows] = values
    return spread


def _commonest(rows: np.ndarray, labels: np.ndarray, n_rows: int) -> np.ndarray:
    """The label that most of each row's loci have, of those that have one, or -1."""
    n_labels, has_one = labels.max(initial=0) + 1, labels >= 0
    pairs = rows[has_one].astype(int) * n_labels + labels[has_one]
    pairs, tally = np.unique(pairs, return_counts=True)
    best = pairs[heaviest_of_each(pairs // n_labels, tally)]
    return _by_row(best // n_labels, best % n_labels, n_rows)
