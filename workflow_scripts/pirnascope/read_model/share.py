"""How much of a library is piRNA, given how often the model errs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pirnascope.learning.calibration import sigmoid

# In log odds. The first band holds the reads that are not called.
BAND_EDGES = np.array([0.0, 2.0, 4.0])
N_BANDS = len(BAND_EDGES) + 1
MOST_MISSED = 0.3
UNMIXING_STEPS = 2000
POOR_SHARE = 0.05
# Reads from another tissue or kit may be miscalled this many times as often as held-out decoys.
DRIFT = 2


class Estimate(NamedTuple):
    """`share` is of all reads, and `false_discovery_rate` of the calls."""

    share: float
    false_discovery_rate: float
    has_evidence: bool

    def __str__(self) -> str:
        if not self.has_evidence:
            return (
                "There is no evidence of piRNAs: the library is piRNA-poor, and the model's "
                "errors could explain all its calls."
            )
        warning = " The library is piRNA-poor." if self.share < POOR_SHARE else ""
        return (
            f"An estimated {self.share:.1%} of all reads are piRNAs, and an estimated "
            f"{self.false_discovery_rate:.1%} of the calls are false.{warning}"
        )


def score_profiles(
    odds: np.ndarray, labels: np.ndarray, is_familiar: np.ndarray, weights: np.ndarray
) -> list[list[float]]:
    """How held-out reads fall into the bands: familiar piRNAs, hard ones, and the others.

    A piRNA that overlaps a known one is found far more often than a new one, and libraries
    differ in how many of each they hold. One sensitivity would misjudge most of them.
    """
    bands, is_pirna = np.digitize(odds, BAND_EDGES, right=True), labels == 1

    def profile(rows: np.ndarray, prior: np.ndarray) -> np.ndarray:
        counts = np.bincount(bands[rows], weights[rows] / weights.mean(), N_BANDS) + prior
        return counts / counts.sum()

    flat = np.full(N_BANDS, 1 / N_BANDS)
    every = profile(is_pirna, flat)
    familiar, new = (profile(is_pirna & rows, 20 * every) for rows in (is_familiar, ~is_familiar))
    # Correcting for more misses would take any drift in the other reads for piRNAs.
    missed = max(MOST_MISSED, every[0])
    part = (missed - every[0]) / (new[0] - every[0]) if new[0] > missed else 1
    hard = every + part * (new - every)
    return np.array([familiar, hard, profile(~is_pirna, flat)]).tolist()


def estimate_share(
    card: Mapping[str, Any], lengths: np.ndarray, scores: np.ndarray, counts: np.ndarray
) -> Estimate | None:
    """Fit the scores as a mixture of the model's `score_profiles`, if it has them.

    Those hold for reads of a piRNA's length that the guard lets pass, so only such reads count.
    """
    if "score_profiles" not in card:
        return None
    low, high = card["pirna_lengths"]
    at_risk = (scores > 0) & (low <= lengths) & (lengths <= high)
    if not counts[at_risk].any():
        return Estimate(0, 0, False)
    profiles = np.array(card["score_profiles"])
    bands = np.digitize(scores[at_risk], sigmoid(BAND_EDGES), right=True)
    reads = _unmix(np.bincount(bands, counts[at_risk], N_BANDS), profiles)
    # Copies of one read are no independent evidence, so this counts distinct reads.
    expected = DRIFT * profiles[-1, 1:].sum() * len(bands)
    return Estimate(
        float(min(reads[:-1].sum() / card["share_of_typical_length"] / counts.sum(), 1)),
        float(reads[-1, 1:].sum() / max(reads[:, 1:].sum(), 1)),
        bool(np.count_nonzero(bands) > expected + 2 * np.sqrt(expected)),
    )


def _unmix(observed: np.ndarray, profiles: np.ndarray) -> np.ndarray:
    """Each band's reads divided among the profiles, by expectation-maximisation."""
    reads = np.ones_like(profiles)
    for _ in range(UNMIXING_STEPS):
        expected = reads.sum(axis=1, keepdims=True) * profiles
        reads = expected * observed / expected.sum(axis=0)
    return reads
