"""The study's piRNAs, and the reads of each in every sample.

A sequence that any sample calls a piRNA is counted in all of them. A library with few piRNAs gives
the caller less to go on, and counting only each sample's own calls would overstate its loss.
"""

from collections.abc import Iterator, Mapping
from typing import IO, NamedTuple

import numpy as np
import pandas as pd

from pirnascope.sequence.alphabet import kmers
from pirnascope.study.sample import SavedSample
from pirnascope.study.text_columns import as_lines, header_line, number_column

# Samples are merged in pieces of about this many reads, which bounds the memory.
READS_PER_PIECE = 500_000


class Counted(NamedTuple):
    """`is_pirna` has each sample's rows. `commonest` is the top of the table of counts."""

    is_pirna: dict[str, np.ndarray]
    commonest: pd.DataFrame
    n_sequences: int


def count_pirnas(
    samples: Mapping[str, SavedSample],
    factors: Mapping[str, float],
    raw: IO[bytes],
    normalised: IO[bytes],
    n_commonest: int,
) -> Counted:
    """Writes both tables in alphabetical order."""
    is_pirna = {name: np.zeros(len(each.array("counts")), bool) for name, each in samples.items()}
    commonest, n_sequences = pd.DataFrame(columns=list(samples), dtype=int), 0
    for table in (raw, normalised):
        table.write(header_line(["sequence", *samples]))
    for sequences, counts in _merged_pieces(samples, is_pirna):
        raw.write(as_lines([sequences, *map(number_column, counts)]))
        scaled = [
            own / factors.get(name, np.nan) for name, own in zip(samples, counts, strict=True)
        ]
        normalised.write(as_lines([sequences, *(number_column(own, "%.6g") for own in scaled)]))
        top = np.argsort(-counts.sum(axis=0), kind="stable")[:n_commonest]
        piece = pd.DataFrame(counts[:, top].T, sequences[top].astype(str), list(samples))
        commonest = pd.concat([commonest, piece])
        order = np.argsort(-commonest.sum(axis=1).to_numpy(), kind="stable")
        commonest, n_sequences = commonest.iloc[order[:n_commonest]], n_sequences + len(sequences)
    return Counted(is_pirna, commonest, n_sequences)


def _merged_pieces(
    samples: Mapping[str, SavedSample], is_pirna: Mapping[str, np.ndarray]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """piRNAs, and their counts with a row per sample. Marks them in `is_pirna` on the way."""
    n_reads = sum(len(sample.array("rows")) for sample in samples.values())
    if not n_reads:
        return
    depth = max(1, int(np.ceil(np.log(n_reads / READS_PER_PIECE) / np.log(4))))
    cuts = np.array(["", *kmers(depth)[1:], "Z"], "S")
    edges = {name: np.searchsorted(each.array("sequences"), cuts) for name, each in samples.items()}
    for piece in range(len(cuts) - 1):
        parts = [_part(each, *edges[name][piece : piece + 2]) for name, each in samples.items()]
        # Sorted runs merge quickly in a stable sort.
        called = np.sort(
            np.concatenate([each.sequences[each.called] for each in parts]), kind="stable"
        )
        if not len(called):
            continue
        pirnas = called[np.append(True, called[1:] != called[:-1])]
        counts = np.zeros((len(parts), len(pirnas)), int)
        for name, own, part in zip(samples, counts, parts, strict=True):
            at = np.searchsorted(pirnas, part.sequences).clip(max=len(pirnas) - 1)
            is_found = pirnas[at] == part.sequences
            np.add.at(own, at[is_found], part.counts[is_found])
            is_pirna[name][part.rows[is_found]] = True
        yield pirnas, counts


class _Part(NamedTuple):
    sequences: np.ndarray
    rows: np.ndarray
    counts: np.ndarray
    called: np.ndarray


def _part(sample: SavedSample, first: int, stop: int) -> _Part:
    """Copies, so that the files need not stay in memory."""
    sequences, rows = (np.array(sample.array(name)[first:stop]) for name in ("sequences", "rows"))
    return _Part(sequences, rows, sample.array("counts")[rows], sample.array("is_pirna")[rows])
