"""A fixed-size table of which 14-mers a set of sequences has, hashed to one bit each."""

from collections.abc import Iterable

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import UNKNOWN, Encoded, encode

K = 14
TABLE_BITS = 24
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def presence_table(sequences: Iterable[str]) -> np.ndarray:
    """Tables can be joined with `|`."""
    table = np.zeros(1 << (TABLE_BITS - 3), np.uint8)
    _visit(*encode(sequences), table, False, True)
    return table


def longest_matches(sequences: Encoded, table: np.ndarray, reverse: bool = False) -> np.ndarray:
    """Per sequence: its longest run of consecutive 14-mers in the table, and how many are."""
    return _visit(*sequences, table, reverse, False)


@compiled
def _visit(
    codes: np.ndarray, offsets: np.ndarray, table: np.ndarray, reverse: bool, insert: bool
) -> np.ndarray:
    matches = np.zeros((len(offsets) - 1, 2), np.int64)
    for row in range(len(matches)):
        word = known = run = 0
        for position in range(offsets[row], offsets[row + 1]):
            base = codes[position] & 3
            known = 0 if codes[position] == UNKNOWN else known + 1
            word = (
                word >> 2 | (3 - base) << 2 * (K - 1)
                if reverse
                else (word << 2 | base) & (4**K - 1)
            )
            slot = np.int64(np.uint64(word) * _GOLDEN >> np.uint64(64 - TABLE_BITS))
            if insert and known >= K:
                table[slot >> 3] |= 1 << (slot & 7)
            is_present = (known >= K) & (table[slot >> 3] >> (slot & 7))
            run = (run + 1) * is_present
            matches[row, 0] = max(matches[row, 0], run)
            matches[row, 1] += is_present
    return matches
