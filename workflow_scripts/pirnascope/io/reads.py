"""Many reads in a few arrays, as millions of Python strings are slow and large."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pirnascope.io.text import LONGEST_READ

WIDEST_WINDOW = 248
ROWS_PER_BLOCK = 65_536


@dataclass(frozen=True, eq=False)
class Reads:
    """Read i is the ASCII `letters[starts[i] : starts[i] + lengths[i]]`.

    Selecting and cutting reads copies no letters. `letters` ends in `WIDEST_WINDOW` spare
    bytes, so that a window can start anywhere.
    """

    letters: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def from_letters(cls, pieces: Sequence[np.ndarray], lengths: np.ndarray) -> Reads:
        """From the letters of all reads, end to end."""
        letters = np.concatenate([*pieces, np.zeros(WIDEST_WINDOW, np.uint8)])
        return cls(letters, np.cumsum(lengths, dtype=np.int64) - lengths, lengths.astype(np.int32))

    @classmethod
    def from_strings(cls, sequences: Sequence[str]) -> Reads:
        letters = np.frombuffer("".join(sequences).encode("ascii", "replace"), np.uint8)
        return cls.from_letters([letters], np.fromiter(map(len, sequences), np.int32))

    @classmethod
    def from_lines(cls, chunk: memoryview) -> Reads:
        """A row per line of a piece of a file, without the line ends."""
        text = np.concatenate([np.frombuffer(chunk, np.uint8), np.zeros(WIDEST_WINDOW, np.uint8)])
        if text[len(chunk) - 1] != ord("\n"):
            text[len(chunk)] = ord("\n")
        ends = np.flatnonzero(text == ord("\n"))
        starts = np.r_[0, ends[:-1] + 1]
        return cls(text, starts, (ends - starts - (text[ends - 1] == ord("\r"))).astype(np.int32))

    @classmethod
    def joined(cls, parts: Sequence[Reads]) -> Reads:
        """A copy that has only the letters in use, in the order of the reads."""
        pieces = [block.own_letters() for part in parts for block in part.blocks()]
        lengths = [np.zeros(0, np.int32), *(part.lengths for part in parts)]
        return cls.from_letters(pieces, np.concatenate(lengths))

    def followed_by(self, other: Reads) -> Reads:
        """Faster than `joined`, but keeps the letters that are not in use."""
        return Reads(
            np.concatenate([self.letters, other.letters]),
            np.concatenate([self.starts, other.starts + len(self.letters)]),
            np.concatenate([self.lengths, other.lengths]),
        )

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: np.ndarray | slice) -> Reads:
        return Reads(self.letters, self.starts[rows], self.lengths[rows])

    @property
    def longest(self) -> int:
        return int(self.lengths.max(initial=0))

    def all_start_with(self, letter: str) -> bool:
        return bool((self.letters[self.starts] == ord(letter)).all())

    def blocks(self) -> Iterator[Reads]:
        """At least one."""
        for first in range(0, max(len(self), 1), ROWS_PER_BLOCK):
            yield self[first : first + ROWS_PER_BLOCK]

    def cut(self, start: np.ndarray | int, end: np.ndarray | int = LONGEST_READ) -> Reads:
        """Each read's `[start:end]`, where positions below 0 count as 0."""
        end = np.clip(end, 0, self.lengths)
        start = np.clip(start, 0, end)
        return Reads(self.letters, self.starts + start, (end - start).astype(np.int32))

    def window(self, width: int) -> np.ndarray:
        """A row per read with its first `width` letters, and zeros after its end."""
        matrix = self._from_starts(width)
        if self.lengths.min(initial=width) < width:
            matrix *= self._is_inside(width).view(np.uint8)
        return matrix

    def strings(self) -> list[str]:
        strings: list[str] = []
        for block in self.blocks():
            text, ends = block.own_letters().tobytes().decode(), np.cumsum(block.lengths).tolist()
            strings += [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        return strings

    def _from_starts(self, width: int) -> np.ndarray:
        """NumPy copies a stretch five times faster as one item than as a row of bytes."""
        if not width:
            return np.zeros((len(self), 0), np.uint8)
        n_places = len(self.letters) - width + 1
        stretches = np.ndarray((n_places,), f"V{width}", self.letters, strides=(1,))
        return stretches[self.starts].view(np.uint8).reshape(len(self), width)

    def _is_inside(self, width: int) -> np.ndarray:
        return np.tri(width + 1, width, -1, bool).take(self.lengths, axis=0, mode="clip")

    def own_letters(self) -> np.ndarray:
        """Those of all reads, end to end. For many reads, go by `blocks`."""
        if (width := self.longest) > WIDEST_WINDOW:
            spans = zip(self.starts.tolist(), (self.starts + self.lengths).tolist(), strict=True)
            return np.concatenate([self.letters[start:end] for start, end in spans])
        matrix = self._from_starts(width)
        if self.lengths.min(initial=width) == width:
            return matrix.ravel()
        return matrix[self._is_inside(width)]


class LazyStrings(Sequence[str]):
    """Reads as a read-only list, whose strings are made when they are asked for."""

    def __init__(self, reads: Reads) -> None:
        self._reads = reads

    def __len__(self) -> int:
        return len(self._reads)

    def __getitem__(self, rows: Any) -> Any:
        if isinstance(rows, slice):
            return self._reads[rows].strings()
        start = self._reads.starts[rows]
        return self._reads.letters[start : start + self._reads.lengths[rows]].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        for block in self._reads.blocks():
            yield from block.strings()
