"""Tables of millions of rows as text. A column is a NumPy array of bytes.

pandas formats one cell at a time, which would take longer than the rest of a study.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from pirnascope.io.text import as_cell
from pirnascope.sequence.alphabet import Encoded


def sequence_column(reads: Encoded, rows: np.ndarray) -> np.ndarray:
    starts, lengths = reads.offsets[rows], reads.lengths[rows]
    letters = np.zeros((len(rows), lengths.max(initial=1)), np.uint8)
    for length in (np.flatnonzero(np.bincount(lengths)[1:]) + 1).tolist():
        chosen = np.flatnonzero(lengths == length)
        codes = np.lib.stride_tricks.sliding_window_view(reads.codes, length)[starts[chosen]]
        letters[chosen, :length] = np.frombuffer(b"ACGTN", np.uint8)[codes]
    return letters.view(f"S{letters.shape[1]}").ravel()


def letters_of(column: np.ndarray) -> np.ndarray:
    """A row of bytes for each cell, padded with zeros."""
    return np.ascontiguousarray(column).view(np.uint8).reshape(len(column), column.itemsize)


def number_column(values: np.ndarray, pattern: str = "%d") -> np.ndarray:
    """Each distinct number is formatted once. NaN is left empty."""
    codes, distinct = pd.factorize(values)
    return np.array([*(pattern % value for value in distinct.tolist()), ""], "S")[codes]


def name_column(names: Iterable[str], codes: np.ndarray) -> np.ndarray:
    """The name that each code stands for. The code -1 is left empty."""
    return np.array([*(as_cell(name).encode() for name in names), b""])[codes]


def as_lines(columns: Sequence[np.ndarray]) -> bytes:
    tabs = np.full((len(columns[0]), 1), ord("\t"), np.uint8)
    letters = np.hstack([part for column in columns for part in (letters_of(column), tabs)])
    letters[:, -1] = ord("\n")
    return letters[letters != 0].tobytes()


def header_line(names: Iterable[str]) -> bytes:
    return ("\t".join(map(as_cell, names)) + "\n").encode()
