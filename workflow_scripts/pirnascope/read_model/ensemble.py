"""Several trained networks, rearranged to score reads quickly.

In training, each base of a read ends up to eleven words, and each word adds a row of weights.
The shorter words are suffixes of the longer, so their rows can be added to the longer one's
beforehand. That leaves three rows for a base: those of its longest k-mer, of its longest word
counted from the 5' end, and of its longest counted from the 3' end.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.read_model.network import EXTRA_SCALE, HIDDEN
from pirnascope.sequence.alphabet import Encoded
from pirnascope.sequence.tokens import ANCHORED, N_ANCHORED, solid_shapes

SHORTEST_KMER, LONGEST_KMER = 2, 6
SHAPES = solid_shapes(SHORTEST_KMER, LONGEST_KMER)
# The words of one length at one place: their first token, and how many there are.
Block = tuple[int, int]


class Ensemble:
    """`weights` has a table for each network, as `train_network` gives it."""

    def __init__(self, weights: np.ndarray) -> None:
        self.rows = np.concatenate(list(weights), axis=1, dtype=np.float32)
        self.kmers, self.from_start, self.from_end = map(self._merge, _blocks_by_place())

    def log_odds(self, reads: Encoded, extra_tokens: np.ndarray) -> np.ndarray:
        """The mean over the networks. Reads have no N."""
        return _mean_log_odds(
            *reads, extra_tokens, self.rows, self.kmers, self.from_start, self.from_end
        )

    def _merge(self, places: Sequence[Sequence[Block]]) -> np.ndarray:
        """Add each block's rows to the next longer words', and return each place's longest."""
        merged = set()
        for blocks in places:
            for (shorter, n_shorter), (longer, n_longer) in pairwise(blocks):
                if longer not in merged:
                    suffixes = shorter + np.arange(n_longer) % n_shorter
                    self.rows[longer : longer + n_longer] += self.rows[suffixes]
                    merged.add(longer)
        return np.array([blocks[-1] for blocks in places])


def _blocks_by_place() -> tuple[list[list[Block]], ...]:
    """The blocks of `tokenise`, shortest first, by where their words end."""
    from_start: list[list[Block]] = [[] for _ in range(ANCHORED[0, 1])]
    from_end: list[list[Block]] = [[] for _ in range(ANCHORED[0, 2])]
    first = 0
    for k, n_from_start, n_from_end in ANCHORED.tolist():
        for blocks in from_start[k - 1 : k - 1 + n_from_start] + from_end[:n_from_end]:
            blocks.append((first, 4**k))
            first += 4**k
    sizes = [4 ** len(shape) for shape in SHAPES]
    kmers = [(N_ANCHORED + sum(sizes[:n]), size) for n, size in enumerate(sizes)]
    return [kmers[: n + 1] for n in range(len(kmers))], from_start, from_end


@compiled(fastmath=True)
def _mean_log_odds(
    codes: np.ndarray,
    offsets: np.ndarray,
    extra_tokens: np.ndarray,
    rows: np.ndarray,
    kmers: np.ndarray,
    from_start: np.ndarray,
    from_end: np.ndarray,
) -> np.ndarray:
    n_units = rows.shape[1]
    odds, hidden = np.empty(len(offsets) - 1), np.empty(n_units, np.float32)
    tokens = np.empty(len(codes) + len(from_start) + len(from_end), np.uint32)
    floors = np.zeros(n_units, np.float32)
    floors[::HIDDEN] = -1e30  # Each network's first unit is linear.
    for read in range(len(odds)):
        length = offsets[read + 1] - offsets[read]
        word = n = 0
        for position in range(length):
            word = (word << 2 | codes[offsets[read] + position] & 3) & (4**LONGEST_KMER - 1)
            if position + 1 >= SHORTEST_KMER:
                place = min(position + 1, LONGEST_KMER) - SHORTEST_KMER
                tokens[n] = kmers[place, 0] + (word & kmers[place, 1] - 1)
                n += 1
            if position < len(from_start):
                tokens[n] = from_start[position, 0] + (word & from_start[position, 1] - 1)
                n += 1
            place = length - 1 - position
            if place < len(from_end):
                tokens[n] = from_end[place, 0] + (word & from_end[place, 1] - 1)
                n += 1
        for unit in range(n_units):
            hidden[unit] = rows[-2, unit]
        for token in extra_tokens[read]:
            for unit in range(n_units):
                hidden[unit] += EXTRA_SCALE * rows[token, unit]
        for token in tokens[:n]:
            for unit in range(n_units):
                hidden[unit] += rows[token, unit]
        total = np.float32(0)
        for unit in range(n_units):
            total += max(hidden[unit], floors[unit]) * rows[-1, unit]
        odds[read] = total / (n_units // HIDDEN)
    return odds
