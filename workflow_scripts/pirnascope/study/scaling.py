"""What counts are divided by, so that samples compare.

The usual scalings assume that most features do not change, or that their total does not. A mutant
that loses all piRNAs breaks both, so by default the scale is made of other RNAs.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pirnascope.errors import InputError

STRUCTURAL = ("tRNA", "rRNA", "snRNA or snoRNA")
# By the config's word: the classes that are summed, and their name.
SCALES = {
    "mirnas": (("miRNA",), "miRNA reads"),
    "known_rnas": (("miRNA", *STRUCTURAL), "reads of miRNA, tRNA, rRNA, snRNA and snoRNA"),
    "reads": (None, "reads"),
}
# Below these, a scale is mostly counting noise or chance matches.
FEWEST_READS, LEAST_SHARE = 50, 0.001
# A failed library with fewer reads than this has no say in the choice.
FEWEST_TO_VOTE = 1000

type ClassReads = Mapping[str, int]


class Scaling(NamedTuple):
    """Normalised counts are counts over the sample's factor. A sample may have none."""

    method: str
    factors: dict[str, float]

    @property
    def unit(self) -> str:
        if self.method == "size_factors":
            return "reads over your size factor"
        return f"reads per million {SCALES[self.method][1]}"


def choose_scaling(
    reads: Mapping[str, ClassReads], size_factors: Mapping[str, float | None], wanted: str = "auto"
) -> Scaling:
    """`reads` has each sample's reads by class. The user's own factors come first."""
    own = {name: factor for name in reads if (factor := size_factors[name])}
    if own and wanted == "auto":
        return Scaling("size_factors", own)
    voters = [each for each in reads.values() if sum(each.values()) >= FEWEST_TO_VOTE]
    method = wanted
    if wanted == "auto":
        voters = voters or [each for each in reads.values() if sum(each.values())]
        fitting = (name for name in SCALES if all(_is_enough(each, name) for each in voters))
        method = next(fitting, "reads")
    totals = {name: _total(each, method) for name, each in reads.items()}
    if voters and not any(totals.values()):
        raise InputError(f"no sample has {SCALES[method][1]} to scale to: choose another scale")
    return Scaling(method, {name: total / 1e6 for name, total in totals.items() if total})


def _total(reads: ClassReads, method: str) -> int:
    return sum(reads.get(name, 0) for name in SCALES[method][0] or reads)


def _is_enough(reads: ClassReads, method: str) -> bool:
    return _total(reads, method) >= max(FEWEST_READS, LEAST_SHARE * sum(reads.values()))
