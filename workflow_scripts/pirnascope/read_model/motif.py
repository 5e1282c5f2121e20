"""The promoter motif that lies upstream of each 21U-RNA of a worm (Ruby et al. 2006).

Each such piRNA has its own short gene. About 40 nt before it lies a core motif, whose distance
varies by a few bases. The spacer and the bases next to the piRNA have preferences of their own.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pirnascope.learning.calibration import sigmoid
from pirnascope.sequence.alphabet import UNKNOWN, Encoded, to_codes

if TYPE_CHECKING:
    import pandas as pd

    from pirnascope.genome.assembly import Genome
    from pirnascope.read_model.model import Model

# How many bases before a piRNA are looked at.
UPSTREAM = 64
# The bases nearest to the piRNA keep their place.
NEAR = 14
# Before its locus is seen, a read of the right length and first base is one of these piRNAs
# with this probability. At other lengths it would have to be trimmed or tailed, which is rarer.
PRIOR, PRIOR_AT_OTHER_LENGTHS = 0.05, 0.005
BLOCK = 1_000_000


@dataclass
class UpstreamMotif:
    """Log odds against the genome: of each base in the `moving` and the `near` part, by position.

    The moving part starts at one of `shifts`, with the probabilities `shift_shares`.
    `calibration` corrects the sum, whose terms are not independent.
    """

    moving: np.ndarray
    near: np.ndarray
    shifts: np.ndarray
    shift_shares: np.ndarray
    calibration: np.ndarray

    def log_odds(self, windows: np.ndarray) -> np.ndarray:
        """For each row of `upstream_windows`: a piRNA's promoter, against any other place."""
        odds = np.logaddexp.reduce(self.log_odds_by_shift(windows), axis=1)
        odds += self.near[np.arange(NEAR), windows[:, -NEAR:]].sum(axis=1)
        return np.polyval(self.calibration, odds)

    def log_odds_by_shift(self, windows: np.ndarray) -> np.ndarray:
        odds = np.tile(np.log(self.shift_shares), (len(windows), 1))
        for position, weights in enumerate(self.moving):
            odds += weights[windows[:, self.shifts + position]]
        return odds


def motif_probability(
    model: Model, reads: Encoded, loci: pd.DataFrame, genome: Genome
) -> np.ndarray:
    """Each read's probability of being a piRNA, from its upstream motif and not from the list.

    `loci` has `row`, `start`, `end` and `reverse` on the genome's axis. A read gets 0 if it has no
    locus, starts with another base than U or has the wrong length, or if the model has no motif.
    """
    probability, lengths = np.zeros(len(reads.lengths)), reads.lengths
    motif = getattr(model.predictor, "motif", None)
    if motif is None:
        return probability
    (shortest, longest), (low, high) = model.card["lengths"], model.card["pirna_lengths"]
    starts_with_u = reads.bases_at(0) == to_codes("U")[0]
    is_candidate = starts_with_u & (shortest <= lengths) & (lengths <= longest)
    loci = loci[is_candidate[loci["row"]]]
    odds = np.exp(motif.log_odds(upstream_windows(loci, genome)))
    n_loci = np.bincount(loci["row"], minlength=len(lengths))
    rows = np.flatnonzero(n_loci)
    # The mean, as a read with many loci has many chances to follow a motif by accident.
    mean_odds = np.bincount(loci["row"], odds, len(lengths))[rows] / n_loci[rows]
    is_typical = (low <= lengths[rows]) & (lengths[rows] <= high)
    prior = np.where(is_typical, PRIOR, PRIOR_AT_OTHER_LENGTHS)
    probability[rows] = sigmoid(np.log(mean_odds * prior / (1 - prior)))
    return probability


def upstream_windows(loci: pd.DataFrame, genome: Genome) -> np.ndarray:
    """The codes of the `UPSTREAM` bases before each locus, on its own strand."""
    is_reverse = loci["reverse"].to_numpy(bool)
    starts = np.where(is_reverse, loci["end"], loci["start"] - UPSTREAM)
    windows = np.empty((len(loci), UPSTREAM), np.uint8)
    order = np.argsort(starts)
    for rows in np.split(order, np.flatnonzero(np.diff(starts[order] // BLOCK)) + 1):
        if not len(rows):
            continue
        first, last = int(starts[rows[0]]), int(starts[rows[-1]]) + UPSTREAM
        block = np.full(last - first, UNKNOWN, np.uint8)
        for position, piece in genome.pieces(first, last):
            block[position - first : position - first + len(piece)] = to_codes(piece)
        windows[rows] = np.lib.stride_tricks.sliding_window_view(block, UPSTREAM)[
            starts[rows] - first
        ]
    complement = np.array([3, 2, 1, 0, UNKNOWN], np.uint8)
    windows[is_reverse] = complement[windows[is_reverse, ::-1]]
    return windows
