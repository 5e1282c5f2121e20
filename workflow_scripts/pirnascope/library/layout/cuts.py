"""Choosing how many bases to cut at each end: every pair is tried, and the best one is kept.

A pair's score is the evidence for it plus its log prior. The plainest kit with the reads'
adapter is the most likely beforehand, then any listed kit, and then any other pair.
"""

from typing import NamedTuple

import numpy as np

from pirnascope.io.reads import Reads
from pirnascope.library.layout.columns import FEWEST_RNAS, REACH, SHORTEST_RNA, runs_of
from pirnascope.library.layout.evidence import End, Evidence
from pirnascope.library.layout.kits import KITS, POLY_A, Kit
from pirnascope.library.trimming import wrong_letters

type Cuts = tuple[int, int]

LISTED_KIT, ONE_END, EQUAL_ENDS, BOTH_ENDS = -3.5, -6.5, -7.5, -9.5
BESIDE_BARCODE = 3
# Once the adapter is gone, most files have lost their other extra bases too.
ADAPTER_GONE, PLAIN_LIST = -5, -12
# The evidence of one column that is constant, or that an aligner clips or aligns in most reads.
BARCODE_COLUMN, CLIPPED, ALIGNED = 8, 15, -5
# A dominant RNA or a motif can match fewer of a kit's fixed letters by chance.
LETTERS_BEYOND_CHANCE = 6
# Few libraries of small RNAs have a longer median insert.
LONGEST_MEDIAN, TOO_LONG = 32, -5
# The best pair must be this far ahead of the next.
CLEAR_LEAD, CLEAR_SIGN = 2.5, 4
IMPOSSIBLE = -500


class Setting(NamedTuple):
    """What is known beside the evidence. `clipped` are an aligner's usual soft clips."""

    adapter: str | None
    stated: tuple[int | None, int | None]
    is_list: bool
    clipped: Cuts


class Choice(NamedTuple):
    """`support` is the evidence for `cuts` over the usual others. `kits` fit the reads."""

    cuts: Cuts
    runner_up: Cuts
    lead: float
    support: float
    kits: list[Kit]


def choose_cuts(pieces: Reads, is_open: np.ndarray, evidence: Evidence, setting: Setting) -> Choice:
    kits = [kit for kit in KITS.values() if _fits(pieces, is_open, evidence, kit, setting.adapter)]
    support = _support(evidence, kits, setting)
    scores = support + _priors(evidence, kits, setting)
    left = evidence.median_length - np.add.outer(range(REACH), range(REACH))
    scores[left > LONGEST_MEDIAN] += TOO_LONG
    # Plain and listed layouts stay possible in a library of very short pieces.
    is_too_short = left < SHORTEST_RNA
    for kit in kits:
        is_too_short[kit.cuts] = left[kit.cuts] < 0
    scores[is_too_short] += 2 * IMPOSSIBLE
    for axis, stated in enumerate(setting.stated):
        if stated is not None:
            np.moveaxis(scores, axis, 0)[np.arange(REACH) != min(stated, REACH - 1)] = -np.inf
    first, second = (divmod(int(at), REACH) for at in np.argsort(-scores, None, "stable")[:2])
    lead = scores[first] - scores[second]
    # The 3' end has the least evidence, so there a prior may not outweigh a clear sign.
    at_3 = np.where(scores[first[0]] > IMPOSSIBLE / 2, support[first[0]] - support[first], 0)
    if not setting.is_list and at_3[2:].max() >= CLEAR_SIGN:
        second, lead = (first[0], 2 + int(at_3[2:].argmax())), 0
    usual = {(0, 0), KITS["nextflex"].cuts, *(kit.cuts for kit in kits)}
    return Choice(
        first,
        second,
        float(lead),
        float(support[first] - max(support[cuts] for cuts in usual - {first})),
        kits,
    )


def _fits(
    pieces: Reads, is_open: np.ndarray, evidence: Evidence, kit: Kit, adapter: str | None
) -> bool:
    """Whether the reads have the kit's fixed letters, and no barcode where it has random ones."""
    if adapter and adapter != kit.adapter:
        return False
    cut_5, cut_3 = kit.cuts
    closed = pieces[~is_open]
    fronts, backs = pieces.cut(0, cut_5), closed.cut(closed.lengths - cut_3)
    if np.mean(wrong_letters(fronts, kit.before) <= 1) < 0.5:
        return False
    if len(closed) >= FEWEST_RNAS and np.mean(wrong_letters(backs, kit.after) <= 1) < 0.5:
        return False
    has_barcode = evidence.five.is_barcode[:cut_5].any() or evidence.three.is_barcode[:cut_3].any()
    return not (has_barcode and set(kit.before[0] + kit.after[0]) == {"N"})


def _support(evidence: Evidence, kits: list[Kit], setting: Setting) -> np.ndarray:
    """The evidence for each pair of cuts, over cutting nothing and finding no start."""

    def by_cut(end: End, clipped: int) -> np.ndarray:
        columns = end.is_extra
        if any(setting.clipped):
            columns = columns + np.where(np.arange(REACH) < clipped, CLIPPED, ALIGNED)
        # A list may be of anything, such as sequences that share a motif.
        if not setting.is_list:
            columns = columns + BARCODE_COLUMN * end.is_barcode
        return np.r_[0, np.cumsum(columns)[:-1]]

    first_u = evidence.first_u
    if setting.is_list:
        trusted = [0, *(kit.cuts[0] for kit in kits if all(kit.cuts))]
        first_u = first_u * np.isin(range(REACH), trusted)
    starts = by_cut(evidence.five, setting.clipped[0]) + first_u + evidence.known_starts
    support = np.add.outer(starts, by_cut(evidence.three, setting.clipped[1]))
    for kit in kits:
        n_fixed = sum(letter not in "NX" for letter in kit.before[0] + kit.after[0])
        if n_fixed >= LETTERS_BEYOND_CHANCE:
            support[kit.cuts] += BARCODE_COLUMN * n_fixed
    return support


def _priors(evidence: Evidence, kits: list[Kit], setting: Setting) -> np.ndarray:
    priors = np.full((REACH, REACH), float(BOTH_ENDS))
    priors[0, :] = priors[:, 0] = ONE_END
    for cut in range(2, REACH):
        # Random ends often come in pairs, and barcodes do not.
        if not evidence.five.is_barcode[:cut].any():
            priors[cut, cut] = EQUAL_ENDS
    # An insert is likely to lie right beside a barcode.
    priors[[end for _, end in runs_of(evidence.five.is_barcode[:-1])], :] += BESIDE_BARCODE
    priors[:, [end for _, end in runs_of(evidence.three.is_barcode[:-1])]] += BESIDE_BARCODE
    # Cells add single bases too, but not all four.
    priors[:, 1] += ONE_END if evidence.three.is_random[0] else -np.inf
    if setting.adapter == POLY_A:  # The tail is added to the RNA itself.
        priors[:, 1:] = -np.inf
    for kit in kits:
        priors[kit.cuts] = LISTED_KIT
    if not setting.adapter:
        priors += PLAIN_LIST if setting.is_list else ADAPTER_GONE
    priors[0, 0] = LISTED_KIT
    priors[min((kit.cuts for kit in kits), default=(0, 0))] = 0
    return np.maximum(priors, IMPOSSIBLE)
