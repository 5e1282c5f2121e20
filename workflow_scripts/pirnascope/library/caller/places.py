"""Which reads come from the same place, as their loci show."""

from typing import TYPE_CHECKING

import numpy as np

from pirnascope.library.caller.overlaps import PING_PONG_OVERLAP
from pirnascope.library.caller.starts import Starts
from pirnascope.sequence.kmers import is_among

if TYPE_CHECKING:
    import pandas as pd

# Loci this close are neighbours. Even the smallest clusters are longer.
REACH = 1000
# Longer than any genome, so that one sorted number can hold a start and a position.
_STRIDE = 1 << 37


class Places:
    """The loci of each start's commonest read. A start's weight is divided among its loci."""

    def __init__(self, starts: Starts, loci: pd.DataFrame) -> None:
        rows = loci["row"].to_numpy()
        owners = starts.of_row[rows].astype(np.int64)
        is_used = (owners >= 0) & (starts.rows[owners] == rows)
        reverse = loci["reverse"].to_numpy()[is_used]
        first, last = loci["start"].to_numpy()[is_used], loci["end"].to_numpy()[is_used] - 1
        positions = np.where(reverse, last, first)
        order = np.lexsort((reverse, owners[is_used], positions))
        self.owners, self.reverse = owners[is_used][order], reverse[order]
        self.positions = positions[order]
        self.n_loci = np.bincount(self.owners, minlength=len(starts.counts))

    def sum_over_neighbours(self, values: np.ndarray) -> np.ndarray:
        """The mean over each start's loci, or 0 if it has none."""
        shares = 1 / self.n_loci[self.owners]
        spread = values[self.owners] * shares
        running = np.append(0, spread.cumsum())
        first, stop = _within_reach(self.positions)
        around = running[stop] - running[first] - self._own_copies() * spread
        return np.bincount(self.owners, around * shares, len(self.n_loci))

    def has_ping_pong_partner(self, is_candidate: np.ndarray) -> np.ndarray:
        found = np.zeros(len(self.n_loci), bool)
        for reverse, direction in ((False, 1), (True, -1)):
            partners = self.positions[(self.reverse != reverse) & is_candidate[self.owners]]
            own = self.reverse == reverse
            wanted = self.positions[own] + direction * (PING_PONG_OVERLAP - 1)
            found[self.owners[own][is_among(wanted, partners)]] = True
        return found

    def _own_copies(self) -> np.ndarray:
        """Each locus itself, and its read's others in a tandem repeat, are no evidence about it."""
        by_owner = np.argsort(self.owners, kind="stable")
        first, stop = _within_reach(self.owners[by_owner] * _STRIDE + self.positions[by_owner])
        copies = np.empty(len(by_owner))
        copies[by_owner] = stop - first
        return copies


def _within_reach(positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    first = np.searchsorted(positions, positions - REACH)
    return first, np.searchsorted(positions, positions + REACH, "right")
