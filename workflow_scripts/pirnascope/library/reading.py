"""A sequencing library, from its files to trimmed and counted inserts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.reads import LazyStrings
from pirnascope.io.text import PathLike, check_different_files
from pirnascope.library.lane import UNTRIMMED, Lane, read_lane
from pirnascope.library.layout.columns import encoded, reverse_complements
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.library.molecules import count_molecules
from pirnascope.library.tally import Tally
from pirnascope.sequence.alphabet import UNKNOWN, Encoded

if TYPE_CHECKING:
    import pandas as pd

    from pirnascope.genome.assembly import Chromosomes

MOST_EAGER_STRINGS = 500_000
FEWEST_TO_MIRROR, INSERTS_TO_MIRROR = 20, 500
JUDGED_LENGTHS = (18, 40)
FEWEST_TO_JUDGE = 200
# Inserts up to the first length show some piRNAs of most animals, and up to the second most.
SHORT_PIRNA, LONG_PIRNA = 26, 30


class Library(NamedTuple):
    """A row per record of a FASTA or table, with `ids`, or per distinct insert, commonest first.

    Rows that are `untrimmed` hold a whole read that does not fit the layout. `layouts` says how
    each lane was trimmed, and `notes` how layout and names were read. `cannot_judge` says why
    these reads could not show piRNAs, if so. `loci` and `chromosomes` come from an aligned BAM.
    """

    encoded: Encoded
    sequences: Sequence[str]
    counts: np.ndarray
    untrimmed: np.ndarray
    ids: list[str] | None = None
    layouts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    cannot_judge: str | None = None
    loci: pd.DataFrame | None = None
    chromosomes: Chromosomes | None = None

    def insert_counts(self) -> Counter[str]:
        total: Counter[str] = Counter()
        rows = zip(self.sequences, self.counts.tolist(), self.untrimmed.tolist(), strict=True)
        for sequence, count, is_untrimmed in rows:
            if not is_untrimmed:
                total[sequence] += count
        return total


def read_library(
    paths: PathLike | Sequence[PathLike],
    adapter: str | None = None,
    progress: bool = False,
    options: ReadingOptions | Sequence[ReadingOptions] | None = None,
    threads: int = 1,
    distinct: bool = False,
) -> Library:
    """One file, or the lanes of one library. `options` are for all lanes, or one for each.

    `distinct` gives a row per distinct insert from FASTA and tables too.
    """
    files = [paths] if isinstance(paths, str | PurePath) else list(paths)
    settings = _options_by_lane(options, adapter, len(files))
    check_different_files(files)
    lanes = [read_lane(*each, progress, threads) for each in zip(files, settings, strict=True)]
    _check_for_mates(files, lanes)
    by_molecule = any(each.umi for each in settings)
    ids = lanes[0].ids if len(lanes) == 1 and not (distinct or by_molecule) else None
    notes = [f"Layout: {lane.finding.layout} ({lane.finding.basis})." for lane in lanes]
    notes += [lane.names_note for lane in lanes]
    if ids:
        rows = lanes[0].inserts
    else:
        rows = Tally.sum([lane.inserts for lane in lanes])
        if by_molecule:
            n_reads, rows = rows.counts.sum(), count_molecules(rows)
            notes.append(f"By their UMIs, {n_reads:,} reads count as {rows.counts.sum():,}.")
        rows = rows.commonest_first()
    loci = chromosomes = None
    if any(lane.alignments for lane in lanes):
        from pirnascope.library.stored_loci import stored_loci

        loci, chromosomes = stored_loci(lanes, rows)
    reads, untrimmed = rows.reads, rows.tags == UNTRIMMED
    codes = encoded(reads)
    return Library(
        codes,
        reads.strings() if len(reads) <= MOST_EAGER_STRINGS else LazyStrings(reads),
        rows.counts,
        untrimmed,
        ids or None,
        tuple(str(lane.finding.layout) for lane in lanes),
        tuple(dict.fromkeys(notes)),
        _why_not_to_judge(codes, rows.counts, untrimmed, lanes),
        loci,
        chromosomes,
    )


def _options_by_lane(
    options: ReadingOptions | Sequence[ReadingOptions] | None, adapter: str | None, n_lanes: int
) -> list[ReadingOptions]:
    if options is None or isinstance(options, ReadingOptions):
        options = [options or ReadingOptions()] * n_lanes
    if len({each.umi for each in options}) > 1:
        raise InputError("Molecules must be counted in all lanes of a library, or in none")
    return [replace(each, adapter=adapter or each.adapter).checked() for each in options]


def _check_for_mates(files: Sequence[PathLike], lanes: Sequence[Lane]) -> None:
    """Mates show the same inserts backwards, even where no RNA shows which way is right."""
    remedy = "give the first mates (R1) alone"
    for index, (file, lane) in enumerate(zip(files, lanes, strict=True)):
        is_fastq = not lane.ids and not lane.alignments
        if not is_fastq and not index:
            continue
        inserts = lane.inserts.collapsed()
        some = inserts.take(slice(INSERTS_TO_MIRROR))
        some = some.take(np.flatnonzero(some.tags == 0))
        if len(some.reads) < FEWEST_TO_MIRROR:
            continue
        mirrored = Tally.of(reverse_complements(some.reads), some.counts).keys
        # siRNAs come from both strands too, but not in exactly equal numbers.
        if is_fastq and np.mean(inserts.counts_of(mirrored) == some.counts) > 0.8:
            raise InputError(f"{file}: has both mates of each pair: {remedy}")
        for earlier_file, earlier in zip(files[:index], lanes, strict=False):
            known = earlier.inserts.collapsed()
            backwards, forwards = (np.mean(known.counts_of(k) > 0) for k in (mirrored, some.keys))
            if backwards > forwards + 1 / 3:
                raise InputError(f"{file}: has the mates of {earlier_file}: {remedy}")


def _why_not_to_judge(
    reads: Encoded, counts: np.ndarray, untrimmed: np.ndarray, lanes: Sequence[Lane]
) -> str | None:
    if not (total := counts.sum()):
        return "there are no reads"
    limits = [lane.finding.longest_insert for lane in lanes]
    if None not in limits:
        longest, n_cut_off = max(limit or 0 for limit in limits), counts[untrimmed].sum()
        if longest < SHORT_PIRNA or (longest < LONG_PIRNA and n_cut_off > total / 20):
            return (
                f"the run is too short for piRNAs: it shows inserts of at most {longest} nt, "
                f"and {n_cut_off / total:.0%} of the reads end before their adapter"
            )
    shortest, longest = JUDGED_LENGTHS
    is_usable = ~untrimmed & (reads.lengths >= shortest) & (reads.lengths <= longest)
    with_n = np.searchsorted(reads.offsets, np.flatnonzero(reads.codes == UNKNOWN), "right") - 1
    is_usable[with_n] = False
    n_usable = counts[is_usable].sum()
    if n_usable < max(min(FEWEST_TO_JUDGE, total / 2), total / 100):
        return (
            f"only {n_usable:,} of the {total:,} reads have an insert of "
            f"{shortest}-{longest} nt without N"
        )
    return None
