"""Testing whether the reads that a fit picked are piRNAs. A fit always picks something."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pirnascope.library.caller.end_bases import EndBaseModel, U
from pirnascope.library.caller.evidence import Evidence
from pirnascope.library.caller.starts import CHANCE_MATCHES
from pirnascope.sequence.alphabet import Encoded, encode

# A fit with this many weights finds some bias in any library, but not five standard errors of it.
LEAST_Z, LEAST_GAIN = 5, 10
# Of the reads that would lack the mark by chance, at least this share has it. Nucleases that cut
# before A and U reach a third.
LEAST_EXCESS = 0.4
LEAST_SECOND_Z = 3
# Dicer's products often start with U too, so reads of their lengths prove nothing.
DICED_LENGTHS = range(21, 25)
# Fewer other reads than this share of the picked ones are only the tail of those.
LEAST_UNDICED = 0.3
# So few piRNAs need not overlap at all.
FEW_PICKED = 500
# A list of sequences that someone chose has fewer known RNAs than this, and a library more.
LEAST_KNOWN_SHARE = 0.05
MOST_RESCORED = 2000


class Signs(NamedTuple):
    """Of the reads that were picked without regard to their own first and tenth base.

    `has_bias` is whether they carry the piRNAs' mark. Any list of sequences can be chosen to do
    that, so `is_confirmed` is whether a second, independent sign agrees.
    """

    picked: float = 0
    first_u: float = 0
    first_u_by_chance: float = 0
    tenth_a: float = 0
    tenth_a_by_chance: float = 0
    overlapping: float = 0
    has_bias: bool = False
    is_confirmed: bool = False


def measure_signs(
    end_bases: EndBaseModel,
    evidence: Evidence,
    picked: np.ndarray,
    votes: np.ndarray,
    gain: float,
    scorer: Callable[[Encoded], np.ndarray] | None,
) -> Signs:
    candidates = evidence.candidates
    is_diced = np.isin(candidates.length[picked], DICED_LENGTHS)
    is_diced |= candidates.shares.short[candidates.start[picked]] > 0.5
    if votes[~is_diced].sum() <= LEAST_UNDICED * votes.sum():
        return Signs()
    picked, votes = picked[~is_diced], votes[~is_diced]

    def share(values: np.ndarray, weights: np.ndarray = votes) -> float:
        return float(weights @ values / max(weights.sum(), 1e-9))

    ends, total = end_bases.ends(picked), votes.sum()
    u_by_chance = ends.first_by_chance[:, U]
    marked = share(ends.has_mark)
    by_chance = share(u_by_chance + (1 - u_by_chance) * ends.a_by_chance)
    # The pieces of one RNA are not independent witnesses.
    by_contig = np.bincount(candidates.contigs[candidates.start[picked]], votes)
    witnesses = np.minimum(by_contig, np.sqrt(by_contig)).sum()
    has_bias = (
        gain >= LEAST_GAIN
        and _z(marked, by_chance, witnesses) >= LEAST_Z
        and marked - by_chance >= LEAST_EXCESS * (1 - by_chance)
    )
    without_u = votes * (ends.first != U)
    tenth_a = share(ends.has_mark, without_u), share(ends.a_by_chance, without_u)
    overlapping = share(evidence.of(picked)["neighbours"].values > 0)
    is_ragged = np.bincount(candidates.start)[candidates.start[picked]] > 1
    second_signs = (
        _z(*tenth_a, without_u.sum()),
        _z(overlapping, CHANCE_MATCHES, total),
        _z(share(is_ragged), CHANCE_MATCHES, total),
    )
    is_confirmed = max(second_signs) >= LEAST_SECOND_Z
    if total < FEW_PICKED and np.mean(candidates.shares.known > 0) >= LEAST_KNOWN_SHARE:
        is_confirmed = True
    if has_bias and not is_confirmed and scorer is not None:
        rescored = np.unique(candidates.start[picked])[:: len(picked) // MOST_RESCORED + 1]
        is_confirmed = _model_agrees(candidates.starts.reads.take(rescored), scorer)
    return Signs(
        float(total),
        share(ends.first == U),
        share(u_by_chance),
        *tenth_a,
        overlapping,
        bool(has_bias),
        bool(is_confirmed),
    )


def _z(share: float, by_chance: float, n: float) -> float:
    """One is added to the variance, as a rare event seen twice proves nothing."""
    return (share - by_chance) * n / float(np.sqrt(n * by_chance * (1 - by_chance) + 1))


def _model_agrees(reads: Encoded, scorer: Callable[[Encoded], np.ndarray]) -> bool:
    """Whether the reads score higher than they do backwards, with their first base kept."""
    backwards = encode(read[0] + read[:0:-1] for read in reads.decode())
    gains = np.nan_to_num(scorer(reads) - scorer(backwards))
    return bool(gains.sum() > LEAST_SECOND_Z * np.sqrt(gains @ gains))
