"""A study's samples with their conditions and batches, and the comparisons that follow."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pirnascope.errors import InputError
from pirnascope.study.sample_sheet import Lane

# With more conditions than this, each is compared with the baseline only.
MOST_FOR_ALL_PAIRS = 4
_CONTROL = re.compile(r"control|ctrl|wt|wild[ _-]?type|mock|untreated", re.IGNORECASE)


class Sample(NamedTuple):
    name: str
    species: str
    condition: str = ""
    batch: str = ""
    size_factor: float | None = None


class Comparison(NamedTuple):
    condition: str
    baseline: str


@dataclass(frozen=True)
class Design:
    """Samples of one species that all have a condition."""

    samples: Sequence[Sample]

    @property
    def names(self) -> list[str]:
        return [sample.name for sample in self.samples]

    @property
    def conditions(self) -> list[str]:
        """In the sheet's order, but one that is named like a control comes first."""
        conditions = dict.fromkeys(sample.condition for sample in self.samples)
        return sorted(conditions, key=lambda name: not _CONTROL.fullmatch(name))

    @property
    def comparisons(self) -> list[Comparison]:
        conditions = self.conditions
        pairs = [Comparison(later, earlier) for earlier, later in combinations(conditions, 2)]
        return pairs if len(conditions) <= MOST_FOR_ALL_PAIRS else pairs[: len(conditions) - 1]

    def members(self, condition: str) -> list[str]:
        return [sample.name for sample in self.samples if sample.condition == condition]

    def among(self, names: Iterable[str]) -> Design:
        kept = set(names)
        return Design([sample for sample in self.samples if sample.name in kept])

    def matrix(self) -> np.ndarray:
        """A column for each condition, then for each batch but the first."""
        conditions = self.conditions
        batches = list(dict.fromkeys(sample.batch for sample in self.samples))[1:]
        rows = [
            [sample.condition == each for each in conditions]
            + [sample.batch == each for each in batches]
            for sample in self.samples
        ]
        return np.array(rows, float)

    def contrast(self, comparison: Comparison) -> np.ndarray:
        contrast = np.zeros(self.matrix().shape[1])
        contrast[[self.conditions.index(name) for name in comparison]] = 1, -1
        return contrast

    @property
    def is_confounded(self) -> bool:
        matrix = self.matrix()
        return bool(np.linalg.matrix_rank(matrix) < matrix.shape[1])

    @property
    def freedom(self) -> int:
        return len(self.samples) - self.matrix().shape[1]

    def can_test(self, comparison: Comparison) -> bool:
        """Both sides have replicates, and some are left to measure the noise."""
        if min(len(self.members(condition)) for condition in comparison) < 2:
            return False
        return not self.is_confounded and self.freedom > 0


def samples_of(lanes: Sequence[Lane]) -> list[Sample]:
    """A cell may be filled in for just one of a sample's lanes."""
    samples = []
    for name in dict.fromkeys(lane.sample for lane in lanes):
        own, cells = [lane for lane in lanes if lane.sample == name], {}
        for field in Sample._fields[1:]:
            values = list(dict.fromkeys(filter(None, (getattr(lane, field) for lane in own))))
            if len(values) > 1:
                raise InputError(f"{name} needs one {field}, but has {values[0]} and {values[1]}")
            if values:
                cells[field] = values[0]
        samples.append(Sample(name, **cells))
    return samples


def designs_of(samples: Sequence[Sample]) -> dict[str, Design]:
    """By species, for those with two conditions or more."""
    designs = {
        species: Design([each for each in samples if each.species == species and each.condition])
        for species in dict.fromkeys(sample.species for sample in samples)
    }
    return {species: design for species, design in designs.items() if design.comparisons}


def check_design(samples: Sequence[Sample]) -> None:
    """Raises `InputError` for a study that no amount of work could analyse as it is meant."""
    _check_all_or_none(samples, "size_factor")
    for field in ("condition", "batch"):
        spellings: dict[str, str] = {}
        for name in (getattr(sample, field) for sample in samples):
            if (other := spellings.setdefault(name.casefold(), name)) != name:
                raise InputError(
                    f"the {field} is {other!r} in one row and {name!r} in another: spell them "
                    "alike, or make them differ by more than case"
                )
    for design in designs_of(samples).values():
        _check_all_or_none(design.samples, "batch")
        if design.is_confounded:
            raise InputError(
                "the batches cannot be told apart from the conditions, because some conditions "
                "share no batch with the others: correct the column `batch`, or leave it out"
            )


def _check_all_or_none(samples: Sequence[Sample], field: str) -> None:
    without = [sample.name for sample in samples if not getattr(sample, field)]
    if 0 < len(without) < len(samples):
        raise InputError(f"{without[0]} has no {field}: give one for every sample, or for none")
