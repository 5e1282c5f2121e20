"""The counts that the names of collapsed reads carry."""

import re
from collections.abc import Sequence
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np

from pirnascope.errors import InputError

_COUNT = r"(\d{1,15})"
# These can only mean a count. Each has an example, and a mark that is quick to look for.
_MARKED_FORMS = {
    ("s_x500", "_x"): re.compile(rf"^\S*_x{_COUNT}(?:\s|$)"),
    (";size=500", ";size="): re.compile(rf";size={_COUNT}(?:[;\s]|$)"),
    ("_Cd1_500", "_Cd"): re.compile(rf"_Cd\d+_{_COUNT}(?:\s|$)"),
    ("count=500", "count="): re.compile(rf"(?:^|[\s;|])count={_COUNT}(?:[;|\s]|$)"),
    ("trn_1 500", "trn_"): re.compile(rf"^trn_\d+[\s_]{_COUNT}$"),
}
# These could as well be serial numbers, coordinates or lanes, so the numbers decide.
_RANK_AND_COUNT = re.compile(rf"^{_COUNT}[-_#]{_COUNT}(?:\s|$)")
_BARE_FORMS = {
    "name 500": re.compile(rf"^\S+\s+{_COUNT}$"),
    "500": re.compile(rf"^{_COUNT}(?:\s|$)"),
    "s_X500": re.compile(rf"^\S*_X{_COUNT}(?:\s|$)"),
    "name#500": re.compile(rf"^\S*[^\d\s]\S*#{_COUNT}$"),
}
_LAST_NUMBER = re.compile(rf"(?<!\d){_COUNT}\D*$")
MOST_LANES = 8
FEW_NAMES = 20


class Counts(NamedTuple):
    """Each record's number of reads (None for one each), and a sentence on how that was read."""

    values: np.ndarray | None
    note: str


UNCOUNTED = Counts(None, "Each record counts as one read.")


def counts_in_names(names: Sequence[str], lengths: np.ndarray, mode: str = "auto") -> Counts:
    """`mode` is "auto", or the user's "counts" or "plain". `lengths` are those of the reads."""
    if mode == "plain" or not len(names):
        return UNCOUNTED
    all_names = "\n".join(names)
    for (example, mark), form in _MARKED_FORMS.items():
        if mark in all_names and any(map(form.search, names)):
            values = [int(match[1]) if (match := form.search(name)) else 1 for name in names]
            return _counted(np.array(values), example)
    if (numbers := _numbers_in(names, _RANK_AND_COUNT)) is not None:
        ranks, values = numbers.T
        is_counted = mode == "counts" or _are_ranked_counts(ranks, values, lengths)
        return _counted(values, "1-500") if is_counted else _not_counted()
    for example, form in _BARE_FORMS.items():
        if (numbers := _numbers_in(names, form)) is not None:
            is_counted = mode == "counts" or look_like_counts(numbers[:, 0], lengths)
            return _counted(numbers[:, 0], example) if is_counted else _not_counted()
    if mode == "auto":
        return UNCOUNTED
    if (numbers := _numbers_in(names, _LAST_NUMBER)) is None:
        raise InputError("not every name has a number that could be its count")
    return _counted(numbers[:, 0], "name_500")


def look_like_counts(values: np.ndarray, lengths: np.ndarray) -> bool:
    """Most counts are small and a few are large. Serial numbers and positions spread evenly."""
    if (values == 1).all():
        return True
    if np.array_equal(values, lengths) or values.min() == values.max():
        return False
    above_least = np.sort(values) - values.min()
    if len(np.unique(values)) < len(values):
        return bool(np.median(above_least) <= above_least[-1] / 4)
    return len(values) > 2 and above_least[(len(values) - 1) // 2] <= above_least[-1] / 10


def _are_ranked_counts(ranks: np.ndarray, values: np.ndarray, lengths: np.ndarray) -> bool:
    if (values == 1).all():
        return True
    are_coordinates = (np.abs(np.abs(values - ranks) - lengths) <= 1).all()
    # Lanes and positions rise with the first number, and counts fall with their rank.
    ever_falls = (np.diff(values[np.lexsort((values, ranks))]) < 0).any()
    if are_coordinates or (len(values) > 1 and not ever_falls):
        return False
    if len(np.unique(ranks)) < len(ranks):
        return values.max() > MOST_LANES and look_like_counts(values, lengths)
    return len(values) < FEW_NAMES or look_like_counts(values, lengths)


def _numbers_in(names: Sequence[str], form: re.Pattern[str]) -> np.ndarray | None:
    """A row per name, or None unless every name has the form."""
    matches = takewhile(bool, map(form.search, names))
    numbers = chain.from_iterable(match.groups() for match in matches if match)
    rows = np.fromiter(map(int, numbers), np.int64).reshape(-1, form.groups)
    return rows if len(rows) == len(names) else None


def _counted(values: np.ndarray, example: str) -> Counts:
    return Counts(
        values, f"Names of the form `{example}` were read as counts (--names plain overrules)."
    )


def _not_counted() -> Counts:
    return Counts(
        None,
        "The numbers in the names do not look like counts, so each record counts as one read "
        "(--names counts overrules).",
    )
