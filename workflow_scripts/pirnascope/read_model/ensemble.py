"""Several trained networks, rearranged to score reads quickly.

In training, each base of a read ends up to eleven words, and each word adds a row of weights.
The shorter words are suffixes of the longer, so their rows can be added to the longer one's
beforehand. That leaves three rows for a base: those of its longest k-mer, of its longest word
counted from the 5' end, and of its longest counted from the 3' end.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pirnascope.compiling import aligned_zeros, compiled
from pirnascope.read_model.network import EXTRA_SCALE, HIDDEN
from pirnascope.sequence.alphabet import Encoded
from pirnascope.sequence.tokens import ANCHORED, N_ANCHORED, count_tokens, solid_shapes

SHORTEST_KMER, LONGEST_KMER = 2, 6
SHAPES = solid_shapes(SHORTEST_KMER, LONGEST_KMER)
# The words of one length at one place: their first token, and how many there are.
type Block = tuple[int, int]


class Ensemble:
    """`weights` has a table for each network, as `train_network` gives it."""

    def __init__(self, weights: np.ndarray) -> None:
        n_networks, n_rows, _ = weights.shape
        self.rows = aligned_zeros(n_rows, n_networks * HIDDEN)
        np.concatenate(list(weights), axis=1, out=self.rows)
        self.rows[count_tokens(SHAPES) : -2] *= EXTRA_SCALE
        # The output weights' row becomes one of zeros, to fill up a read's tokens with.
        self.outputs = self.rows[-1] / np.float32(n_networks)
        self.rows[-1] = 0
        self.floors = np.zeros_like(self.outputs)
        self.floors[::HIDDEN] = -1e30  # Each network's first unit is linear.
        self.places = tuple(map(self._merge, _blocks_by_place()))

    def log_odds(self, reads: Encoded, extra_tokens: np.ndarray) -> np.ndarray:
        """The mean over the networks. Reads have no N."""
        odds, hidden = np.empty(len(extra_tokens)), aligned_zeros(1, len(self.outputs))[0]
        tokens = np.empty(3 * reads.lengths.max(initial=0) + extra_tokens.shape[1] + 4, np.uint32)
        network = self.rows, self.floors, self.outputs
        _fill_log_odds(*reads, extra_tokens, *self.places, *network, tokens, hidden, odds)
        return odds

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
def _fill_log_odds(
    codes: np.ndarray,
    offsets: np.ndarray,
    extra_tokens: np.ndarray,
    kmers: np.ndarray,
    from_start: np.ndarray,
    from_end: np.ndarray,
    rows: np.ndarray,
    floors: np.ndarray,
    outputs: np.ndarray,
    tokens: np.ndarray,
    hidden: np.ndarray,
    odds: np.ndarray,
) -> None:
    """`tokens` and `hidden` are room to work in."""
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
        for column in range(extra_tokens.shape[1]):
            tokens[n] = extra_tokens[read, column]
            n += 1
        while n & 3:
            tokens[n] = len(rows) - 1
            n += 1
        for unit in range(len(hidden)):
            hidden[unit] = rows[-2, unit]
        # Four rows at a time take half as long as one by one.
        for at in range(0, n, 4):
            a, b, c, d = tokens[at], tokens[at + 1], tokens[at + 2], tokens[at + 3]
            for unit in range(len(hidden)):
                hidden[unit] += rows[a, unit] + rows[b, unit] + rows[c, unit] + rows[d, unit]
        total = np.float32(0)
        for unit in range(len(hidden)):
            total += max(hidden[unit], floors[unit]) * outputs[unit]
        odds[read] = total
