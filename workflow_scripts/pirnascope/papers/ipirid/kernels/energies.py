"""Nearest-neighbour energies at 37 C, read from ViennaRNA into tables, in 0.1 kcal/mol.

The target runs 5' to 3' and the query 3' to 5', so a duplex advances along both. A loop's
energy depends on four bases of each strand: the earlier pair's base and its neighbour in the
loop, then the later pair's neighbour in the loop and its base. In that order they are the
digits of a "context" below 256. An "edge" is 5 x a paired base + its neighbour, either of
which may be unknown.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import RNA

from pirnascope.sequence.alphabet import BASES, UNKNOWN

IMPOSSIBLE = 10_000
# Unpaired bases in the target and in the query. These loops get their exact energy.
SMALL_LOOPS = np.array([(0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3)])
# The edge tables. FLOOR bars bases that cannot pair, and the others are added to a sum.
FLOOR, DUPLEX_START, DUPLEX_END, LOOP_START, LOOP_END, BULGE_END = range(6)

_PAIR_TYPES = {
    (BASES.index(pair[0]), BASES.index(pair[1])): number
    for number, pair in enumerate(("CG", "GC", "GT", "TG", "AT", "TA"), 1)
}


class Energies(NamedTuple):
    """Tables are indexed by [kind, query, target]. Larger loops cost a linear function of size."""

    loops: np.ndarray
    edges: np.ndarray
    bulge_open: int
    bulge_per_base: int
    loop_open: int
    loop_per_base: int
    loop_per_asymmetry: int


@cache
def load_energies() -> Energies:
    parameters = RNA.param()

    def loop(shape: tuple[int, int], first: int = 1, second: int = 1, *neighbours: int) -> int:
        bases = [base + 1 for base in neighbours or (0, 0, 0, 0)]
        return RNA.E_IntLoop(*shape, first, second, *bases, parameters) // 10

    def dangles(pair: int, before: int, after: int) -> int:
        bases = (-1 if base == UNKNOWN else base + 1 for base in (before, after))
        return RNA.E_ExtLoop(pair, *bases, parameters) // 10

    loops = np.full((len(SMALL_LOOPS), *[4] * 8), IMPOSSIBLE, np.int16)
    for kind, shape in enumerate(SMALL_LOOPS.tolist()):
        for ((t0, q0), first), ((q3, t3), second) in product(_PAIR_TYPES.items(), repeat=2):
            for t1, q1, t2, q2 in product(range(4), repeat=4):
                energy = loop(shape, first, second, t1, q1, t2, q2)
                loops[kind, q0, q1, q2, q3, t0, t1, t2, t3] = energy

    edges = np.zeros((6, 5, 5, 5, 5), np.int16)
    edges[FLOOR] = IMPOSSIBLE
    for ((t, q), pair), t_next, q_next in product(_PAIR_TYPES.items(), range(5), range(5)):
        flipped, t_known, q_known = _PAIR_TYPES[q, t], t_next % 4, q_next % 4
        edges[:, q, q_next, t, t_next] = (
            -2 * IMPOSSIBLE,
            dangles(pair, t_next, q_next),
            dangles(flipped, q_next, t_next),
            loop((3, 3), pair, 1, t_known, q_known, 0, 0) - loop((3, 3)),
            loop((3, 3), 1, flipped, 0, 0, t_known, q_known) - loop((3, 3)),
            loop((2, 0), pair) - loop((2, 0)),
        )

    bulge_per_base = round((loop((6, 0)) - loop((2, 0))) / 4)
    loop_per_base = round((loop((7, 7)) - loop((3, 3))) / 8)
    return Energies(
        loops.reshape(-1, 256, 256),
        edges.reshape(-1, 25, 25),
        bulge_open=loop((2, 0)) - 2 * bulge_per_base,
        bulge_per_base=bulge_per_base,
        loop_open=loop((3, 3)) - 6 * loop_per_base,
        loop_per_base=loop_per_base,
        loop_per_asymmetry=(loop((3, 5)) - loop((4, 4))) // 2,
    )
