"""Nucleotide sequences as small integers: A, C, G, T (or U) are 0-3 and anything else is 4."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

BASES = "ACGT"
UNKNOWN = 4

_CODE_OF_BYTE = bytes(
    "ACGT".find(letter)
    if (letter := chr(byte).upper().replace("U", "T")) in set(BASES)
    else UNKNOWN
    for byte in range(256)
)
_COMPLEMENT = str.maketrans("ACGTacgt", "TGCAtgca")


class Encoded(NamedTuple):
    """Sequence i is `codes[offsets[i]:offsets[i + 1]]`."""

    codes: np.ndarray
    offsets: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def take(self, rows: np.ndarray) -> Encoded:
        lengths = self.offsets[rows + 1] - self.offsets[rows]
        offsets = np.append(0, np.cumsum(lengths))
        codes = np.empty(offsets[-1], np.uint8)
        # In parts, as the positions take eight times the room of the bases.
        for first in range(0, len(rows), 8192):
            part, stop = slice(first, first + 8192), min(first + 8192, len(rows))
            shifts = np.repeat(self.offsets[rows[part]] - offsets[first:stop], lengths[part])
            codes[offsets[first] : offsets[stop]] = self.codes[
                shifts + np.arange(offsets[first], offsets[stop])
            ]
        return Encoded(codes, offsets)

    def batches(self, size: int = 8192) -> Iterator[Encoded]:
        """At least one, and small enough for their k-mers to stay in the processor's cache."""
        for first in range(0, max(len(self.offsets) - 1, 1), size):
            offsets = self.offsets[first : first + size + 1]
            yield Encoded(self.codes[offsets[0] : offsets[-1]], offsets - offsets[0])

    def bases_at(self, position: int) -> np.ndarray:
        """Each sequence's code at a 0-based position, or `UNKNOWN` if it is too short."""
        bases, is_long = np.full(len(self.offsets) - 1, UNKNOWN, np.uint8), self.lengths > position
        bases[is_long] = self.codes[self.offsets[:-1][is_long] + position]
        return bases

    def decode(self) -> list[str]:
        text = from_codes(self.codes)
        return [text[start:end] for start, end in pairwise(self.offsets.tolist())]


def to_codes(sequence: str) -> np.ndarray:
    return np.frombuffer(bytearray(sequence, "ascii", "replace").translate(_CODE_OF_BYTE), np.uint8)


def letters_to_codes(letters: np.ndarray) -> np.ndarray:
    """From ASCII bytes in an array of any shape."""
    codes = bytearray(np.ascontiguousarray(letters)).translate(_CODE_OF_BYTE)
    return np.frombuffer(codes, np.uint8).reshape(letters.shape)


def from_codes(codes: np.ndarray) -> str:
    return np.frombuffer(b"ACGTN", np.uint8)[codes].tobytes().decode()


def encode(sequences: Iterable[str]) -> Encoded:
    """From strings, or from a NumPy array of bytes."""
    if isinstance(sequences, np.ndarray) and sequences.dtype.kind == "S":
        sequences = sequences.astype(str).tolist()
    sequences = list(sequences)
    offsets = np.zeros(len(sequences) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, sequences), np.int64, len(sequences)), out=offsets[1:])
    return Encoded(to_codes("".join(sequences)), offsets)


def reverse_complement(sequence: str) -> str:
    return sequence.translate(_COMPLEMENT)[::-1]


def kmers(k: int) -> list[str]:
    """All k-mers, in the order of their codes."""
    return ["".join(letters) for letters in product(BASES, repeat=k)]
