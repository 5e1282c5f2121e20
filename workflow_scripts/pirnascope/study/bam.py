"""Aligned inserts as a sorted, indexed BAM: a record for each distinct insert and locus.

The records are laid out here, as the SAM specification's section 4 gives them, because pysam
takes ten times as long to make tens of millions one by one. It indexes them.
"""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pysam
from isal import isal_zlib
from numba import njit

from pirnascope import __version__
from pirnascope.compiling import compiled
from pirnascope.genome.assembly import Chromosomes
from pirnascope.io.text import PathLike
from pirnascope.library.reading import Library
from pirnascope.library.signatures import heaviest_of_each
from pirnascope.study.sample import LONGEST_ALIGNED, Alignment
from pirnascope.study.text_columns import letters_of, name_column

REVERSE, SECONDARY = 16, 256
LONGEST_FOR_BAI = 2**29
# IGV hides or pales records of quality 0.
UNIQUE_QUALITY, SHARED_QUALITY = 60, 1
RECORDS_PER_WRITE = 200_000
_BLOCK_SIZE, _BLOCK_START = 60_000, bytes.fromhex("1f8b08040000000000ff060042430200")
_END_OF_FILE = _BLOCK_START + bytes.fromhex("1b0003000000000000000000")
_MOST_BYTES = 150 + 2 * LONGEST_ALIGNED
_PREFIX, _COUNT, _TAGS = (
    np.frombuffer(text, np.uint8) for text in (b"insert_", b"_x", b"NHiNMiX0iXWfXCZ")
)
# A, C, G, T and N as BAM packs them, then their complements.
_PACKED = np.array([[1, 2, 4, 8, 15], [8, 4, 2, 1, 15]], np.uint8)


def write_bam(
    library: Library, calls: np.ndarray, alignment: Alignment, seed: int, path: PathLike
) -> None:
    """Records are named `<id>_x<count>`. The loci must be sorted.

    The tags are NH (the read's records), NM (mismatches), X0 (its loci, kept or not), XW (this
    locus's share of its count) and XC (its call). Which record is the primary one is drawn by lot.
    """
    chromosomes, loci, n_loci = alignment
    rows, starts, reverse, mismatches = (
        loci[key].to_numpy() for key in ("row", "start", "reverse", "mismatches")
    )
    n_records = np.bincount(rows, minlength=len(n_loci))
    is_secondary = np.ones(len(rows), bool)
    lots = np.random.default_rng(seed).random(len(rows), np.float32)
    is_secondary[heaviest_of_each(rows, lots)] = False
    weights = (library.counts / np.maximum(n_records, 1)).astype(np.float32).view(np.uint32)
    call_codes, call_names = pd.factorize(calls)
    call_texts = letters_of(name_column(call_names, call_codes))
    with Path(path).open("wb") as bam:
        bam.writelines(_blocks(_header(chromosomes)))
        for first in range(0, len(rows), RECORDS_PER_WRITE):
            chunk = slice(first, first + RECORDS_PER_WRITE)
            row, chromosome = rows[chunk], chromosomes.chromosome_at(starts[chunk])
            fields = (
                row,
                chromosome,
                starts[chunk] - chromosomes.starts[chromosome],
                REVERSE * reverse[chunk] + SECONDARY * is_secondary[chunk],
                library.counts[row],
            )
            tags = n_records[row], mismatches[chunk], n_loci[row], weights[row]
            arrays = (np.column_stack(each).astype(np.int64) for each in (fields, tags))
            bam.writelines(_blocks(_records(*library.encoded, *arrays, call_texts[row]).data))
        bam.write(_END_OF_FILE)
    for suffix in (".bai", ".csi"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    pysam.index("-c" if chromosomes.lengths.max() >= LONGEST_FOR_BAI else "-b", str(path))


def _blocks(data: bytes | memoryview) -> Iterator[bytes]:
    """BGZF: small gzip members that state their size. ISA-L is four times as fast as htslib."""
    for first in range(0, len(data), _BLOCK_SIZE):
        block = data[first : first + _BLOCK_SIZE]
        packed = isal_zlib.compress(block, 1, -15)
        trailer = struct.pack("<II", isal_zlib.crc32(block), len(block))
        yield _BLOCK_START + struct.pack("<H", len(packed) + 25) + packed + trailer


def _header(chromosomes: Chromosomes) -> bytes:
    sizes = chromosomes.lengths_by_name().items()
    lines = ["@HD\tVN:1.6\tSO:coordinate", *(f"@SQ\tSN:{name}\tLN:{size}" for name, size in sizes)]
    lines.append(f"@PG\tID:pirnascope\tPN:pirnascope\tVN:{__version__}\n")
    parts = [b"BAM\1", _with_length("\n".join(lines)), struct.pack("<i", len(sizes))]
    parts += [_with_length(name + "\0") + struct.pack("<I", size) for name, size in sizes]
    return b"".join(parts)


def _with_length(text: str) -> bytes:
    return struct.pack("<i", len(text.encode())) + text.encode()


@compiled
def _records(
    codes: np.ndarray, offsets: np.ndarray, fields: np.ndarray, tags: np.ndarray, calls: np.ndarray
) -> np.ndarray:
    out, at = np.zeros(len(fields) * _MOST_BYTES, np.uint8), 0
    for record in range(len(fields)):
        row, chromosome, position, flag, count = fields[record]
        read, begin = codes[offsets[row] : offsets[row + 1]], at
        length = len(read)
        at = _put_digits(out, _put_text(out, begin + 36, _PREFIX), row + 1)
        at = _put_digits(out, _put_text(out, at, _COUNT), count) + 1
        _put(out, begin + 4, chromosome, 4)
        _put(out, begin + 8, position, 4)
        out[begin + 12] = at - begin - 36
        out[begin + 13] = UNIQUE_QUALITY if tags[record, 2] == 1 else SHARED_QUALITY
        _put(out, begin + 14, _bin(position, position + length - 1), 2)
        _put(out, begin + 16, 1, 2)  # One CIGAR operation.
        _put(out, begin + 18, flag, 2)
        _put(out, begin + 20, length, 4)
        _put(out, begin + 24, -1, 8)  # No mate.
        at = _put(out, at, length << 4, 4)  # All of it is M.
        for n in range(length):
            base = _PACKED[1, read[length - 1 - n]] if flag & REVERSE else _PACKED[0, read[n]]
            out[at + n // 2] |= base if n % 2 else base << 4
        at += (length + 1) // 2
        out[at : at + length] = 255  # No qualities.
        at += length
        for tag in range(tags.shape[1]):
            at = _put(out, _put_text(out, at, _TAGS[3 * tag : 3 * tag + 3]), tags[record, tag], 4)
        at = _put_text(out, _put_text(out, at, _TAGS[-3:]), calls[record]) + 1
        _put(out, begin, at - begin - 4, 4)
    return out[:at]


@njit(inline="always")
def _put(out: np.ndarray, at: int, value: int, size: int) -> int:
    for byte in range(size):
        out[at + byte] = (value >> 8 * byte) & 255
    return at + size


@njit
def _put_text(out: np.ndarray, at: int, text: np.ndarray) -> int:
    for letter in text:
        if letter:
            out[at] = letter
            at += 1
    return at


@njit
def _put_digits(out: np.ndarray, at: int, number: int) -> int:
    place = 1
    while place * 10 <= number:
        place *= 10
    while place:
        out[at] = ord("0") + number // place % 10
        at, place = at + 1, place // 10
    return at


@njit
def _bin(first: int, last: int) -> int:
    """The smallest bin of the index that holds both bases."""
    for level in range(5, 0, -1):
        shift = 29 - 3 * level
        if first >> shift == last >> shift:
            return (8**level - 1) // 7 + (first >> shift)
    return 0
