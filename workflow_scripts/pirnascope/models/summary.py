"""How much of a library is piRNA, given how often the model errs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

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
        return (
            f"An estimated {self.share:.1%} of all reads are piRNAs, and an estimated "
            f"{self.false_discovery_rate:.1%} of the calls are false."
            + " The library is piRNA-poor."
            * (self.share < POOR_SHARE)
        )


def estimate_share(
    card: Mapping[str, Any], lengths: np.ndarray, scores: np.ndarray, counts: np.ndarray
) -> Estimate | None:
    """Correct the number of calls for the model's held-out error rates, if it has them.

    The rates hold for reads of a piRNA's length that the guard lets pass, so only those count.
    """
    if "sensitivity" not in card:
        return None
    low, high = card["pirna_lengths"]
    at_risk = (scores > 0) & (low <= lengths) & (lengths <= high)
    if not counts[at_risk].any():
        return Estimate(0, 0, False)
    is_called, false_rate = scores[at_risk] > 0.5, card["false_call_rate"]
    n_reads, n_calls = counts[at_risk].sum(), counts[at_risk][is_called].sum()
    n_pirnas = (n_calls - false_rate * n_reads) / max(card["sensitivity"] - false_rate, 1e-3)
    n_pirnas = np.clip(n_pirnas, 0, n_reads)
    false_calls = min(false_rate * (n_reads - n_pirnas), n_calls)
    # Copies of one read are no independent evidence, so this counts distinct reads.
    expected = DRIFT * false_rate * len(is_called)
    has_evidence = n_pirnas > 0 and is_called.sum() > expected + 2 * np.sqrt(expected)
    return Estimate(
        float(min(n_pirnas / card["share_of_typical_length"] / counts.sum(), 1)),
        float(false_calls / max(n_calls, 1)),
        bool(has_evidence),
    )
