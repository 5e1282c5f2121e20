"""Making a model from a list of piRNAs, and learning their upstream motif."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Genome
from pirnascope.learning.calibration import fit_calibration
from pirnascope.read_model.model import Model
from pirnascope.read_model.motif import NEAR, UPSTREAM, UpstreamMotif, upstream_windows
from pirnascope.read_model.pirna_list import LONGEST_TAIL, MOST_TRIMMED, ListPredictor
from pirnascope.read_model.training import FEWEST_PIRNAS, typical_lengths
from pirnascope.sequence.alphabet import UNKNOWN

# The moving part of the motif is this wide, and grows from the commonest word of `CORE` bases.
WIDTH, CORE = 28, 8
BEFORE_CORE = 6
MOST_SHIFT = 7
EM_STEPS = 15
N_RANDOM_PLACES = 100_000


def train_list_model(
    pirnas: Sequence[str], loci: pd.DataFrame | None, genome: Genome | None, seed: int
) -> Model:
    """With the piRNAs' `loci` in a genome, the model also learns their upstream motif."""
    motif = None
    if loci is not None and genome is not None:
        unique = loci.drop_duplicates("row", keep=False)
        if len(unique) < FEWEST_PIRNAS:
            raise InputError(f"Only {len(unique)} listed piRNAs have one locus in the genome")
        elsewhere = random_loci(genome, N_RANDOM_PLACES, np.random.default_rng(seed))
        motif = learn_motif(upstream_windows(unique, genome), upstream_windows(elsewhere, genome))
    lengths = list(map(len, pirnas))
    card = {
        "method": "reads",
        "listed": True,
        "lengths": (min(lengths) - MOST_TRIMMED, max(lengths) + LONGEST_TAIL),
        "pirna_lengths": typical_lengths(pirnas),
    }
    return Model(ListPredictor.of(pirnas, motif), card)


def random_loci(
    genome: Genome, count: int, rng: np.random.Generator, length: int = 1
) -> pd.DataFrame:
    starts = rng.integers(genome.ends[-1] - length, size=count)
    is_reverse = rng.random(count) < 0.5
    return pd.DataFrame(
        {"row": range(count), "start": starts, "end": starts + length, "reverse": is_reverse}
    )


def learn_motif(windows: np.ndarray, elsewhere: np.ndarray) -> UpstreamMotif:
    """Expectation-maximisation over where the motif lies in each window, and whether it does.

    `elsewhere` has windows from random places. Some listed piRNAs have no motif.
    """
    background = _base_shares(elsewhere.reshape(-1, 1), np.ones(elsewhere.size))[0]
    words = _words(windows)
    is_core = words == _most_enriched(words, _words(elsewhere))
    usual = is_core.sum(axis=0).argmax() - BEFORE_CORE
    shifts = np.arange(usual - MOST_SHIFT, usual + MOST_SHIFT + 1)
    shifts = shifts[(shifts >= 0) & (shifts + WIDTH <= UPSTREAM)]
    if not len(shifts):
        raise InputError("The listed piRNAs have no motif upstream: leave the genome out")
    aligned = windows[:, shifts[:, None] + np.arange(WIDTH)].reshape(-1, WIDTH)

    def weights(bases: np.ndarray, shares: np.ndarray) -> np.ndarray:
        odds = np.log(_base_shares(bases, shares) / background)
        # An N speaks against a motif as much as the worst base.
        return np.column_stack([odds, odds.min(axis=1)])

    # The probability that each window has the motif at each shift.
    membership = is_core[:, shifts + BEFORE_CORE].astype(float)
    for _ in range(EM_STEPS):
        by_shift = membership.sum(axis=0) + 1
        motif = UpstreamMotif(
            moving=weights(aligned, membership.ravel()),
            near=weights(windows[:, -NEAR:], membership.sum(axis=1)),
            shifts=shifts,
            shift_shares=by_shift / by_shift.sum(),
            calibration=np.array([1.0, 0.0]),
        )
        share = (membership.sum() + 1) / (len(windows) + 2)
        odds = share * np.exp(motif.log_odds_by_shift(windows))
        membership = odds / (odds.sum(axis=1, keepdims=True) + 1 - share)

    labels = np.repeat([1, 0], [len(windows), len(elsewhere)])
    has_motif = membership.sum(axis=1)
    balanced = np.append(has_motif, np.full(len(elsewhere), has_motif.sum() / len(elsewhere)))
    odds = motif.log_odds(np.concatenate([windows, elsewhere]))
    motif.calibration = fit_calibration(odds, labels, balanced)
    return motif


def _base_shares(bases: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each column, the weighted shares of A, C, G and T."""
    counts = np.array([np.bincount(column, weights, UNKNOWN + 1)[:UNKNOWN] for column in bases.T])
    return (counts + 1) / (counts + 1).sum(axis=1, keepdims=True)


def _words(windows: np.ndarray) -> np.ndarray:
    """The code of the word of `CORE` bases that starts at each position."""
    words = np.zeros((len(windows), UPSTREAM - CORE + 1), np.int32)
    for offset in range(CORE):
        words = words << 2 | windows[:, offset : offset + words.shape[1]] & 3
    return words


def _most_enriched(words: np.ndarray, elsewhere: np.ndarray) -> int:
    seen = np.bincount(words.ravel(), minlength=4**CORE) + 1
    expected = np.bincount(elsewhere.ravel(), minlength=4**CORE) * len(words) / len(elsewhere) + 1
    return int((seen * np.log(seen / expected)).argmax())
