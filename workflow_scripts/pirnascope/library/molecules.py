"""Counting molecules by their UMIs, in place of reads."""

import numpy as np

from pirnascope.library.lane import UNTRIMMED
from pirnascope.library.tally import Tally, mixed, starts_a_run


def count_molecules(inserts: Tally) -> Tally:
    """From distinct pairs of insert and UMI. Untrimmed reads still count as reads.

    A UMI is taken for a misread if it is one base from a UMI of the same insert that has at least
    twice as many reads.
    """
    is_untrimmed = inserts.tags == UNTRIMMED
    plain = Tally.of(inserts.reads, inserts.counts, np.where(is_untrimmed, UNTRIMMED, 0))
    is_molecule = np.ones(len(inserts.counts), bool)
    for shift in range(0, int(inserts.tags.max(initial=0)).bit_length(), 3):
        but_one_base = plain.keys + mixed((inserts.tags & ~(7 << shift)).view(np.uint64))
        order = np.argsort(but_one_base)
        is_first, counts = starts_a_run(but_one_base[order]), inserts.counts[order]
        most = np.maximum.reduceat(counts, np.flatnonzero(is_first))[np.cumsum(is_first) - 1]
        is_molecule[order[most >= 2 * counts]] = False
    return plain._replace(counts=np.where(is_untrimmed, inserts.counts, is_molecule)).collapsed()
