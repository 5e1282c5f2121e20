"""A sequence's make-up: its ends, short k-mers, runs and self-similarity."""

from collections.abc import Iterable

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.learning.fixed_feature import FixedFeature
from pirnascope.papers.shared.profiles import SpectrumProfile
from pirnascope.papers.shared.pssm import LeadingBases
from pirnascope.sequence.alphabet import BASES, encode, kmers, reverse_complement

RUN_ALPHABETS = ("A", "C", "G", "T", "AT", "CG", "AG", "CT", "GT", "AC")
_IS_IN_RUN = np.array([[base in letters for base in BASES + "N"] for letters in RUN_ALPHABETS])
FIRST_BASES, LAST_BASES = 12, 6
COLUMNS = [
    *(f"{base}{position}" for position in range(1, FIRST_BASES + 1) for base in BASES),
    *(f"{base}-{position}" for position in range(1, LAST_BASES + 1) for base in BASES),
    *(kmer for k in (1, 2, 3) for kmer in kmers(k)),
    "length",
]
# The first base, the frequency of each base, and the length.
IS_BASE_SUMMARY = np.isin(COLUMNS, ["A1", "C1", "G1", "T1", *BASES, "length"])


class Composition(FixedFeature):
    """`COLUMNS`: the bases at both ends as indicators, 1- to 3-mer frequencies and the length."""

    def transform(self, X: Iterable[str]) -> np.ndarray:
        sequences = list(X)
        lengths = encode(sequences).lengths[:, None]
        ends = (
            LeadingBases(FIRST_BASES).transform(sequences),
            LeadingBases(LAST_BASES).transform(s[::-1] for s in sequences),
        )
        indicators = (np.hstack(ends)[:, :, None] == np.arange(4)).reshape(len(sequences), -1)
        frequencies = SpectrumProfile((1, 2, 3)).transform(sequences) / np.maximum(lengths, 1)
        return np.hstack([indicators, frequencies, lengths], dtype=np.float32)


class Complexity(FixedFeature):
    """The longest runs, how often k-mers repeat or could pair, and how skewed the bases are."""

    def transform(self, X: Iterable[str]) -> np.ndarray:
        sequences = list(X)
        encoded = encode(sequences)
        lengths = np.maximum(encoded.lengths, 1)
        columns = list(_longest_runs(*encoded, _IS_IN_RUN).T)
        for k in (1, 2, 3, 4):
            counts = SpectrumProfile(k).transform(sequences)
            partners = [kmers(k).index(reverse_complement(kmer)) for kmer in kmers(k)]
            columns += [
                (counts * other).sum(axis=1) / lengths for other in (counts, counts[:, partners])
            ]
        skews = SpectrumProfile(1).transform(sequences).T / lengths - 0.25
        columns += [skews[i] * skews[j] for i in range(4) for j in range(i, 4)]
        return np.array(columns, np.float32).T


@compiled
def _longest_runs(codes: np.ndarray, offsets: np.ndarray, is_in_run: np.ndarray) -> np.ndarray:
    longest = np.zeros((len(offsets) - 1, len(is_in_run)), np.int64)
    for row in range(len(longest)):
        for kind in range(len(is_in_run)):
            run = 0
            for position in range(offsets[row], offsets[row + 1]):
                run = run + 1 if is_in_run[kind, codes[position]] else 0
                longest[row, kind] = max(longest[row, kind], run)
    return longest
