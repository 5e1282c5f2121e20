"""The reads of a BAM, SAM or CRAM file, and where they were aligned."""

import os
from array import array
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pysam

from pirnascope.errors import InputError
from pirnascope.io.read_names import Counts, counts_in_names

NAMES_TO_TRY = 100_000
_FIELDS = ("name", "read", "secondary", "chrom", "first", "reverse", "n_loci", "clip_5", "clip_3")
_PLACE = ["chrom", "first", "reverse"]
_PASSED_OVER = int(pysam.FSUPPLEMENTARY | pysam.FREAD2)


class Alignments(NamedTuple):
    """`places` has `read`, `chrom` (its index), `reverse`, `n_loci` and `first`.

    `first` is the 0-based position of the read's first base, as if no base had been clipped.
    `clipped` is the usual number of soft-clipped bases at the reads' 5' and 3' ends.
    """

    places: pd.DataFrame
    names: tuple[str, ...]
    lengths: tuple[int, ...]
    clipped: tuple[int, int]


def read_alignments(path: Path, mode: str) -> tuple[list[str], Counts, Alignments | None]:
    """The distinct reads in their own direction. `mode` is that of `counts_in_names`."""
    pysam.set_verbosity(0)
    # Without this, older htslib asks a public server for a CRAM's genome.
    os.environ.setdefault("REF_PATH", os.devnull)
    scan = _Scan(mode)
    try:
        with pysam.AlignmentFile(str(path), check_sq=False) as file:
            scan.is_cram = file.is_cram
            names, lengths = file.references, file.lengths
            scan.take(file.fetch(until_eof=True) if file.is_bam or names else _lines_of(file))
    except (OSError, ValueError) as error:
        hint = ". A CRAM needs its genome at the path in its header" if scan.is_cram else ""
        raise InputError(
            f"{path}: record {scan.n_records + 1} cannot be read: {error}{hint}"
        ) from error
    records = pd.DataFrame(np.array(scan.numbers).reshape(-1, len(_FIELDS)), columns=_FIELDS)
    if records.empty and scan.n_second_mates:
        raise InputError(f"{path}: has only second mates: give the first mates")
    records["count"], note = _counts_of(records, scan)
    records = _with_secondary_reads(records)
    copies = _copies(records[records["secondary"] == 0])
    counts = copies.groupby("read").sum().reindex(range(len(scan.reads)), fill_value=0)
    placed = records[records["chrom"] >= 0]
    alignments = None
    if len(placed):
        places = placed.groupby(["read", *_PLACE], as_index=False)["n_loci"].max()
        clips = placed.groupby("read")[["clip_5", "clip_3"]].min().median()
        alignments = Alignments(places, names, lengths, (int(clips.iloc[0]), int(clips.iloc[1])))
    return list(scan.reads), Counts(counts.to_numpy(), note), alignments


def _lines_of(file: pysam.AlignmentFile) -> Iterable[pysam.AlignedSegment]:
    """pysam's `fetch` refuses a SAM or CRAM that has no chromosomes."""
    return iter(lambda: next(file, None), None)


class _Scan:
    """`_FIELDS` for every record. Names are kept only if the first ones carry counts."""

    def __init__(self, mode: str) -> None:
        self.mode, self.is_cram = mode, False
        self.numbers, self.n_records, self.n_second_mates = array("q"), 0, 0
        self.reads: dict[str, int] = {}
        self.names: list[str] = []
        self.uncounted: Counts | None = None

    def take(self, records: Iterable[pysam.AlignedSegment]) -> None:
        reads, numbers = self.reads, self.numbers
        for record in records:
            self.n_records += 1
            if record.flag & _PASSED_OVER:
                self.n_second_mates += record.is_read2
                continue
            name, read, is_secondary = record.query_name or "", -1, record.is_secondary
            if not is_secondary:
                read = reads.setdefault(record.get_forward_sequence() or "", len(reads))
            numbers.fromlist([hash(name), read, is_secondary, *_place_of(record)])
            if not self.uncounted:
                self.names.append(name)
                if len(self.names) == NAMES_TO_TRY:
                    distinct = list(set(self.names))
                    counts = counts_in_names(distinct, np.zeros(len(distinct)), self.mode)
                    self.uncounted = counts if counts.values is None else None


def _place_of(record: pysam.AlignedSegment) -> tuple[int, ...]:
    cigar, end = record.cigartuples, record.reference_end
    if record.is_unmapped or not cigar or end is None:
        return -1, 0, 0, 0, 0, 0
    left, right = _soft_clips(tuple(cigar))
    if record.is_reverse:
        return record.reference_id, end - 1 + right, 1, _n_loci(record), right, left
    return record.reference_id, record.reference_start - left, 0, _n_loci(record), left, right


@lru_cache(4096)
def _soft_clips(cigar: tuple[tuple[int, int], ...]) -> tuple[int, int]:
    steps = [step for step in cigar if step[0] != pysam.CHARD_CLIP]
    left, right = (size if kind == pysam.CSOFT_CLIP else 0 for kind, size in (steps[0], steps[-1]))
    return left, right


def _n_loci(record: pysam.AlignedSegment) -> int:
    """At least this many: some aligners only say that there is another locus."""
    stated = 0
    # The standard's tag, BWA's and ours, and ShortStack's.
    for tag in ("NH", "X0", "XX"):
        if record.has_tag(tag) and isinstance(value := record.get_tag(tag), int) and value > stated:
            stated = value
    if stated:
        return stated
    tags = {tag[0]: tag[1] for tag in record.get_tags() if isinstance(tag[1], int)}
    has_equal_second = "XS" in tags and "AS" in tags and tags["XS"] >= tags["AS"]
    is_bowties_random_pick = "XA" in tags and record.mapping_quality == 0
    return 2 if has_equal_second or is_bowties_random_pick else 1


def _counts_of(records: pd.DataFrame, scan: _Scan) -> tuple[np.ndarray, str]:
    """The count in each record's name, or 0 if names have none."""
    values = np.zeros(len(records), np.int64)
    if scan.uncounted:
        return values, scan.uncounted.note
    is_primary = records["secondary"] == 0
    reads = records[is_primary].drop_duplicates(["name", "read"])
    lengths = np.fromiter(map(len, scan.reads), np.int64)[reads["read"]]
    counts = counts_in_names([scan.names[row] for row in reads.index], lengths, scan.mode)
    if counts.values is not None:
        values[reads.index] = counts.values
    return values, counts.note


def _with_secondary_reads(records: pd.DataFrame) -> pd.DataFrame:
    """Secondary records often lack the sequence, and get that of their name's only read."""
    is_secondary = records["secondary"] == 1
    if not is_secondary.any():
        return records
    reads = records.loc[~is_secondary, ["name", "read"]].drop_duplicates()
    read_of = reads.drop_duplicates("name", keep=False).set_index("name")["read"]
    found = records["name"].map(read_of).fillna(-1).astype(np.int64)
    records = records.assign(read=records["read"].where(~is_secondary, found))
    return records[records["read"] >= 0]


def _copies(primary: pd.DataFrame) -> pd.Series:
    """The number of reads with each name and sequence.

    Bowtie and others flag every locus of a read as its primary one, so records at different
    loci are one read. Records at one locus are different reads that share a name.
    """
    if primary["count"].any():
        return primary.groupby(["read", "name"])["count"].max()
    at_locus = primary.groupby(["read", "name", *_PLACE]).size()
    copies = at_locus.groupby(["read", "name"]).agg(["min", "max", "sum"])
    scattered = copies[(copies["max"] > 1) & (copies["sum"] > copies["max"])]
    # Reads that share a name and were each given one locus fall on their loci unevenly.
    has_a_record_per_read = 2 * (scattered["min"] < scattered["max"]).sum() > len(scattered)
    return copies["sum" if has_a_record_per_read else "max"]
