"""One file of reads: its layout, and its inserts."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from tqdm import tqdm

from pirnascope.errors import InputError
from pirnascope.io.reads import Reads
from pirnascope.io.records import format_of, read_batches, rereadable
from pirnascope.io.text import PathLike
from pirnascope.library.layout.inference import Finding, Source, infer_layout
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.library.tally import RunningTally, Tally
from pirnascope.library.trimming import Layout, trim

if TYPE_CHECKING:
    from pirnascope.io.alignments import Alignments

SAMPLE_SIZE = 20_000
BATCHES_AHEAD = 4
SHORTEST_UMI = 6
MOST_ROWS = 50_000_000
# The tag of a read that does not fit the layout. Other tags are UMIs, or 0.
UNTRIMMED = -1


class Lane(NamedTuple):
    """`inserts` has a row per distinct insert for FASTQ, and else a row per read of its `Batch`."""

    inserts: Tally
    finding: Finding
    names_note: str
    ids: list[str] | None = None
    alignments: Alignments | None = None


def read_lane(path: PathLike, options: ReadingOptions, progress: bool, threads: int) -> Lane:
    with rereadable(path) as file:
        if format_of(file) == "fastq":
            return _read_in_batches(file, options, progress, threads)
        [batch] = read_batches(file, options.names)
        _check_size(len(batch.reads), file)
        reads = Tally.of(batch.reads, batch.counts)
        distinct = reads.collapsed()
        source = Source(
            is_list=batch.ids is not None and batch.counts.sum() <= 1.05 * len(distinct.reads),
            clipped=batch.alignments.clipped if batch.alignments else (0, 0),
        )
        finding = _infer(_sample_of([distinct]), options, source, file)
        inserts = _inserts_of(reads, finding.layout, options.umi)
        return Lane(inserts, finding, batch.note, batch.ids, batch.alignments)


def _read_in_batches(file: Path, options: ReadingOptions, progress: bool, threads: int) -> Lane:
    """The layout comes from a sample of the whole file, so that the reads' order cannot matter.

    The first batch nearly always gives the same one, and then one pass is enough.
    """
    first = next(read_batches(file, options.names))
    first_sample = _sample_of([Tally.of(first.reads, first.counts).collapsed()])
    guess = None
    with suppress(InputError):
        guess = _infer(first_sample, options, Source(), file)

    def scan(finding: Finding | None) -> tuple[Tally, Tally]:
        inserts, sample = RunningTally(), Tally.sum([])
        batches = read_batches(file, options.names)
        tallies = (Tally.of(batch.reads, batch.counts).collapsed() for batch in batches)
        with tqdm(
            desc="Reading", unit=" reads", unit_scale=True, delay=1, disable=not progress
        ) as bar:
            for reads in _ahead(tallies, threads):
                sample = _sample_of([sample, reads])
                if finding:
                    trimmed = _inserts_of(reads, finding.layout, options.umi).collapsed()
                    _check_size(inserts.add(trimmed), file)
                bar.update(int(reads.counts.sum()))
        return inserts.total(), sample

    inserts, sample = scan(guess)
    is_whole = sample.counts.sum() == first_sample.counts.sum() and np.array_equal(
        sample.keys, first_sample.keys
    )
    finding = guess if guess and is_whole else _infer(sample, options, Source(), file)
    if not guess or finding.layout != guess.layout:
        inserts, _ = scan(finding)
    _check_size(len(inserts.reads), file)
    return Lane(inserts, finding, first.note)


def _ahead(batches: Iterator[Tally], threads: int) -> Iterator[Tally]:
    """With a second thread, the next batch is read while this one is trimmed."""
    if threads == 1:
        yield from batches
        return
    with ThreadPoolExecutor(1) as reader:
        coming = deque(reader.submit(next, batches, None) for _ in range(BATCHES_AHEAD))
        while batch := coming.popleft().result():
            coming.append(reader.submit(next, batches, None))
            yield batch


def _sample_of(parts: Iterable[Tally]) -> Tally:
    """The distinct reads with the lowest hashes. `parts` are collapsed."""
    lowest = slice(SAMPLE_SIZE)
    return Tally.joined([part.take(lowest) for part in parts]).collapsed().take(lowest)


def _infer(sample: Tally, options: ReadingOptions, source: Source, file: Path) -> Finding:
    try:
        finding = infer_layout(sample, options, source)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    if options.umi and len(sample.reads) and finding.layout.umi_length < SHORTEST_UMI:
        raise InputError(
            f"{file}: has no UMIs of {SHORTEST_UMI} or more bases in its layout "
            f"({finding.layout}): leave out --umi, or give --kit, or --cut-5 and --cut-3"
        )
    return finding


def _inserts_of(reads: Tally, layout: Layout, with_umis: bool) -> Tally:
    parts = [trim(block, layout, with_umis) for block in reads.reads.blocks()]
    starts = np.concatenate([part.inserts.starts for part in parts])
    lengths = np.concatenate([part.inserts.lengths for part in parts])
    tags = np.concatenate([np.where(part.untrimmed, UNTRIMMED, part.umis) for part in parts])
    return Tally.of(Reads(reads.reads.letters, starts, lengths), reads.counts, tags)


def _check_size(n_rows: int, file: Path) -> None:
    if n_rows > MOST_ROWS:
        raise InputError(f"{file}: has more than the limit of {MOST_ROWS:,} rows: split it")
