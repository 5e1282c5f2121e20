"""Folding many short queries against many short targets, as RNAplex does for one pair.

Targets are laid side by side, so that cell `position * LANES + target` of a row belongs to one
position of one target, and each step of the recursion is a plain loop over a whole row.
The energies that a query context has against every cell are looked up once, as a "plane",
and then serve every query. See `energies` for the directions and the terms.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit

from pirnascope.compiling import compiled
from pirnascope.papers.ipirid.kernels.energies import (
    BULGE_END,
    DUPLEX_END,
    DUPLEX_START,
    FLOOR,
    IMPOSSIBLE,
    LOOP_END,
    LOOP_START,
    SMALL_LOOPS,
    Energies,
    load_energies,
)
from pirnascope.papers.shared.triplets import COLUMN_OF_BASE, N_TRIPLETS
from pirnascope.sequence.alphabet import UNKNOWN, encode, to_codes

LANES = 64
# Unknown bases before each strand, so that no loop looks back past the start of an array.
PAD = 4
FIRST_CELL = PAD * LANES


def summed_triplets(queries: Sequence[str], targets: Sequence[str]) -> np.ndarray:
    """Each whole query's triplet counts, summed over its best duplex with every target."""
    codes, offsets = encode(queries)
    counts = np.zeros((len(queries), N_TRIPLETS), np.int32)
    targets = sorted(targets, key=len)
    energies, longest_query = load_energies(), max(map(len, queries), default=0)
    longest = max(map(len, targets), default=0)
    memory = np.empty(len(SMALL_LOOPS) * 256 * (PAD + longest) * LANES, np.int16)
    for first in range(0, len(targets), LANES):
        block = targets[first : first + LANES]
        bases = np.full((PAD + len(block[-1]) + 1, LANES), UNKNOWN, np.uint8)
        for lane, target in enumerate(block):
            bases[PAD : PAD + len(target), lane] = to_codes(target)
        _fold_block(
            codes, offsets, longest_query, bases.ravel(), len(block), energies, memory, counts
        )
    return counts


@compiled
def _fold_block(
    codes: np.ndarray,
    offsets: np.ndarray,
    longest_query: int,
    targets: np.ndarray,
    n_targets: int,
    energies: Energies,
    memory: np.ndarray,
    counts: np.ndarray,
) -> None:
    n_cells = len(targets) - LANES
    loops = memory[: len(SMALL_LOOPS) * 256 * n_cells].reshape(len(SMALL_LOOPS), 256, n_cells)
    is_filled = np.zeros(loops.shape[:2], np.bool_)
    contexts = np.zeros((len(SMALL_LOOPS), n_cells), np.uint8)
    edges = np.zeros((len(energies.edges), 25, n_cells), np.int16)
    for cell in range(FIRST_CELL, n_cells):
        for kind in range(len(SMALL_LOOPS)):
            contexts[kind, cell] = _context(targets, cell, SMALL_LOOPS[kind, 0], LANES)
        for kind in range(len(edges)):
            target_edge = _edge(targets, cell, kind, LANES)
            for query_edge in range(25):
                edges[kind, query_edge, cell] = energies.edges[kind, query_edge, target_edge]

    rows = PAD + longest_query
    paired = np.full((rows, n_cells), IMPOSSIBLE, np.int16)
    best_ends = np.empty((rows, LANES), np.int16)
    open_loops = np.empty((5, n_cells), np.int16)
    for row in range(len(counts)):
        query = np.full(PAD + offsets[row + 1] - offsets[row] + 1, UNKNOWN, np.uint8)
        for j in range(PAD, len(query) - 1):
            query[j] = codes[offsets[row + 1] - 1 - (j - PAD)]
        query_contexts = np.zeros((len(SMALL_LOOPS), len(query)), np.uint8)
        for kind in range(len(SMALL_LOOPS)):
            for j in range(PAD, len(query) - 1):
                context = query_contexts[kind, j] = _context(query, j, SMALL_LOOPS[kind, 1], 1)
                if not is_filled[kind, context]:
                    table, plane = energies.loops[kind, context], loops[kind, context]
                    for cell in range(n_cells):
                        plane[cell] = table[contexts[kind, cell]]
                    is_filled[kind, context] = True
        _fill(query, query_contexts, loops, edges, energies, paired, open_loops, best_ends)
        marks = np.empty(len(query), np.uint8)
        for lane in range(n_targets):
            marks[:] = 0
            _trace(query, query_contexts, loops, edges, energies, paired, best_ends, lane, marks)
            for j in range(PAD + 1, len(query) - 2):
                if query[j] != UNKNOWN:
                    pattern = 4 * marks[j + 1] + 2 * marks[j] + marks[j - 1]
                    counts[row, 4 * pattern + COLUMN_OF_BASE[query[j]]] += 1


@njit(inline="always")
def _context(bases: np.ndarray, at: int, unpaired: int, step: int) -> int:
    earlier = at - (unpaired + 1) * step
    first = (bases[earlier] & 3) * 4 + (bases[earlier + step] & 3)
    return first * 16 + (bases[at - step] & 3) * 4 + (bases[at] & 3)


@njit(inline="always")
def _edge(bases: np.ndarray, at: int, kind: int, step: int) -> int:
    looks_ahead = (kind == DUPLEX_END) | (kind == LOOP_START)
    return 5 * bases[at] + bases[at + step if looks_ahead else at - step]


@njit
def _lower(row: np.ndarray, first: np.ndarray, second: np.ndarray, plus: int) -> None:
    """Lower each cell to the sum of the three. Each array starts at its cell for FIRST_CELL."""
    row, extra = row[FIRST_CELL:], np.int16(plus)
    for cell in range(len(row)):
        row[cell] = min(row[cell], np.int16(first[cell] + second[cell] + extra))


@njit
def _extend(row: np.ndarray, source: np.ndarray, plus: int) -> None:
    row, extra = row[FIRST_CELL:], np.int16(plus)
    for cell in range(len(row)):
        row[cell] = min(np.int16(source[cell] + extra), np.int16(IMPOSSIBLE))


@njit
def _spread(row: np.ndarray, per_base: int) -> None:
    """Let an open loop run on along the target."""
    for cell in range(len(row) - LANES):
        row[cell + LANES] = min(row[cell + LANES], np.int16(row[cell] + np.int16(per_base)))


@njit
def _fill(
    query: np.ndarray,
    query_contexts: np.ndarray,
    loops: np.ndarray,
    edges: np.ndarray,
    energies: Energies,
    paired: np.ndarray,
    open_loops: np.ndarray,
    best_ends: np.ndarray,
) -> None:
    """`paired[j, cell]` becomes the lowest energy of a duplex whose last pair is there.

    The open loops hold the lowest energy with a large loop that a pair in that cell would close.
    """
    open_loops[:] = IMPOSSIBLE
    here, one_back, three_back = FIRST_CELL, FIRST_CELL - LANES, FIRST_CELL - 3 * LANES
    zeros, free = np.zeros(paired.shape[1], np.int16), np.int64(0)
    bulge = energies.bulge_open + 2 * energies.bulge_per_base
    interior = energies.loop_open + 4 * energies.loop_per_base
    one_sided = energies.loop_per_base + energies.loop_per_asymmetry

    def plane(kind: int, j: int, first_cell: int) -> np.ndarray:
        return edges[kind, _edge(query, j, kind, 1), first_cell:]

    for j in range(PAD, len(query) - 1):
        in_target = open_loops[0]
        in_target[:] = IMPOSSIBLE
        _lower(in_target, paired[j - 1, three_back:], plane(BULGE_END, j - 1, three_back), bulge)
        _spread(in_target, energies.bulge_per_base)

        in_query = open_loops[1 + j % 2]
        _extend(in_query, open_loops[2 - j % 2, here:], energies.bulge_per_base)
        _lower(in_query, paired[j - 3, one_back:], plane(BULGE_END, j - 3, one_back), bulge)

        in_both, in_both_before = open_loops[3 + j % 2], open_loops[4 - j % 2]
        _extend(in_both, in_both_before[one_back:], 2 * energies.loop_per_base)
        _lower(in_both, in_both_before[here:], zeros, one_sided)
        _lower(in_both, paired[j - 3, three_back:], plane(LOOP_START, j - 3, three_back), interior)
        _spread(in_both, one_sided)

        row = paired[j]
        _extend(row, plane(DUPLEX_START, j, here), free)
        _lower(row, in_target[here:], plane(BULGE_END, j, here), free)
        _lower(row, in_query[here:], plane(BULGE_END, j, here), free)
        _lower(row, in_both[here:], plane(LOOP_END, j, here), free)
        for kind in range(len(SMALL_LOOPS)):
            earlier = paired[
                j - SMALL_LOOPS[kind, 1] - 1, one_back - SMALL_LOOPS[kind, 0] * LANES :
            ]
            _lower(row, earlier, loops[kind, query_contexts[kind, j], here:], free)
        _finish_row(row[here:], plane(FLOOR, j, here), plane(DUPLEX_END, j, here), best_ends[j])


@njit
def _finish_row(row: np.ndarray, floor: np.ndarray, end: np.ndarray, best_end: np.ndarray) -> None:
    for cell in range(len(row)):
        row[cell] = max(row[cell], floor[cell])
    best_end[:] = IMPOSSIBLE
    for first in range(0, len(row), LANES):
        for lane in range(LANES):
            at = np.uint64(first + lane)
            best_end[lane] = min(best_end[lane], np.int16(row[at] + end[at]))


@njit
def _trace(
    query: np.ndarray,
    query_contexts: np.ndarray,
    loops: np.ndarray,
    edges: np.ndarray,
    energies: Energies,
    paired: np.ndarray,
    best_ends: np.ndarray,
    lane: int,
    marks: np.ndarray,
) -> None:
    """Mark the query's paired bases in its best duplex with one target."""
    j = PAD
    for other in range(PAD, len(query) - 1):
        j = other if best_ends[other, lane] < best_ends[j, lane] else j
    if len(query) == PAD + 1 or best_ends[j, lane] >= IMPOSSIBLE:
        return
    cell, end = FIRST_CELL + lane, _edge(query, j, DUPLEX_END, 1)
    while paired[j, cell] + edges[DUPLEX_END, end, cell] != best_ends[j, lane]:
        cell += LANES
    while True:
        marks[j] = 1
        energy = paired[j, cell]
        for kind in range(len(SMALL_LOOPS)):
            j0, cell0 = j - SMALL_LOOPS[kind, 1] - 1, cell - (SMALL_LOOPS[kind, 0] + 1) * LANES
            if paired[j0, cell0] + loops[kind, query_contexts[kind, j], cell] == energy:
                break
        else:
            if energy == edges[DUPLEX_START, _edge(query, j, DUPLEX_START, 1), cell]:
                return
            j0, cell0 = _across_large_loop(query, edges, energies, paired, j, cell)
        j, cell = j0, cell0


@njit
def _across_large_loop(
    query: np.ndarray, edges: np.ndarray, energies: Energies, paired: np.ndarray, j: int, cell: int
) -> tuple[int, int]:
    """The earlier pair whose energy, with a large loop, explains this pair's."""
    most_in_query, most_in_target = j - PAD - 1, cell // LANES - PAD - 1
    for size in range(2, most_in_query + most_in_target + 1):
        for in_query in range(max(0, size - most_in_target), min(size, most_in_query) + 1):
            in_target = size - in_query
            j0, cell0 = j - in_query - 1, cell - (in_target + 1) * LANES
            if min(in_query, in_target) == 1 or paired[j0, cell0] == IMPOSSIBLE:
                continue
            if in_query and in_target:
                start, end = LOOP_START, LOOP_END
                cost = energies.loop_open + size * energies.loop_per_base
                cost += abs(in_query - in_target) * energies.loop_per_asymmetry
            else:
                start, end = BULGE_END, BULGE_END
                cost = energies.bulge_open + size * energies.bulge_per_base
            cost += edges[start, _edge(query, j0, start, 1), cell0]
            cost += edges[end, _edge(query, j, end, 1), cell]
            if paired[j0, cell0] + cost == paired[j, cell]:
                return j0, cell0
    raise AssertionError("No step explains a duplex's energy")
