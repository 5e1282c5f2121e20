"""The benchmark model, `pirnascope` in the tables. The model for reads is in `read_model`."""

from collections.abc import Collection, Mapping
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from pirnascope.errors import InputError
from pirnascope.io.text import as_dna
from pirnascope.learning.calibration import fit_calibration, sigmoid
from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.learning.folds import grouped_folds
from pirnascope.papers.benchmark.blend import Blend
from pirnascope.papers.benchmark.composition import IS_BASE_SUMMARY, Complexity, Composition
from pirnascope.papers.benchmark.cross_fit import N_FOLDS
from pirnascope.papers.benchmark.evidence import OverlapEvidence
from pirnascope.papers.benchmark.kmer_weights import kmer_models
from pirnascope.papers.ipirid.model import KernelEncoder

PARTS = ("evidence", "kmers", "length_odds", "complexity")
CALIBRATION_FOLDS = 5
ENOUGH_TO_CALIBRATE = 2000
# Sequences longer than this share one entry in the table of odds by length.
LONGEST = 63
COMPOSITION_IN_PRIOR = 0.5


class BenchmarkClassifier(BinaryClassifier):
    """Composition, overlaps with the training set and k-mer weights, blended and calibrated.

    X holds sequences. With `kernels`, as in the config, it is instead a structured array with the
    field `sequence` and their cached features. `without` names `PARTS` to leave out.
    """

    def __init__(
        self,
        kernels: Mapping[str, Mapping[str, Any]] | None = None,
        without: Collection[str] = (),
        random_state: int = 0,
        n_jobs: int = 1,
    ) -> None:
        self.kernels = kernels
        self.without = without
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Give `groups` of similar sequences if new ones will come from other groups."""
        sequences, y = _sequences(X), self._learn_classes(y)
        groups = np.arange(len(y)) if groups is None else np.unique(groups, return_inverse=True)[1]
        kmer_folds = grouped_folds(y, groups, N_FOLDS, self.random_state)
        folds = kmer_folds % CALIBRATION_FOLDS
        if any(len(np.unique(y[folds != fold])) < 2 for fold in range(CALIBRATION_FOLDS)):
            raise InputError("Each class needs at least two sequences that are not in one group")
        lengths = _lengths(sequences)
        counts = [np.bincount(lengths[y == label], minlength=LONGEST + 1) + 1 for label in (0, 1)]
        self.length_odds_ = np.log(counts[1] / counts[0])
        if not self._uses("length_odds"):
            self.length_odds_[:] = 0
        self.evidence_ = OverlapEvidence()
        self.kmers_ = kmer_models(lengths) if self._uses("kmers") else []
        # The k-mer kernels would only repeat, with 32 patterns, what the k-mer weights know.
        kernels = {
            n: k for n, k in (self.kernels or {}).items() if not k["class"].startswith("kmer_")
        }
        self.encoder_ = KernelEncoder(kernels, self.random_state)
        genome = _fields(self.encoder_.fit_transform(X, y)) if self.kernels else []
        matrix, multiplied = self._columns(
            sequences,
            self.evidence_.fit_transform(sequences, y, groups) if self._uses("evidence") else None,
            [model.fit_across(sequences, y, kmer_folds) for model in self.kmers_],
            genome,
        )
        self.blend_ = Blend(multiplied, self.random_state, self.n_jobs)

        held_out = np.full(len(y), np.nan)
        # Last folds first: the first hold the largest groups, such as one family of repeats.
        for fold in np.unique(folds)[::-1]:
            self.blend_.fit(matrix[folds != fold], y[folds != fold])
            held_out[folds == fold] = self.blend_.decision_function(matrix[folds == fold])
            if (is_scored := np.isfinite(held_out)).sum() >= ENOUGH_TO_CALIBRATE:
                break
        self.calibration_ = fit_calibration(held_out[is_scored], y[is_scored])
        self.blend_.fit(matrix, y)
        return self

    def _positive_probability(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        sequences = _sequences(X)
        genome = _fields(self.encoder_.transform(X)) if self.kernels else []
        matrix, _ = self._columns(
            sequences,
            self.evidence_.transform(sequences) if self._uses("evidence") else None,
            [model.score_sequences(sequences) for model in self.kmers_],
            genome,
        )
        return sigmoid(np.polyval(self.calibration_, self.blend_.decision_function(matrix)))

    def _uses(self, part: str) -> bool:
        return part not in self.without

    def _columns(
        self,
        sequences: list[str],
        evidence: np.ndarray | None,
        kmer_scores: list[np.ndarray],
        genome: list[np.ndarray],
    ) -> tuple[np.ndarray, np.ndarray]:
        """The matrix that `Blend` takes, and the numbers of the columns that it multiplies."""
        prior = self.length_odds_[_lengths(sequences)]
        if kmer_scores:
            # Trees are poor at adding up many small effects, so they start from those.
            prior += COMPOSITION_IN_PRIOR * kmer_scores[1]
        # Each part's columns, and whether they are multiplied.
        parts = [(prior, False), (Composition().transform(sequences), IS_BASE_SUMMARY)]
        if self._uses("complexity"):
            parts.append((Complexity().transform(sequences), True))
        if evidence is not None:
            parts.append((evidence, False))
        parts += [(scores, True) for scores in kmer_scores] + [(block, False) for block in genome]
        matrix = np.column_stack([columns for columns, _ in parts]).astype(np.float32)
        is_multiplied = np.hstack([np.full(np.size(columns[0]), flags) for columns, flags in parts])
        return matrix, np.flatnonzero(is_multiplied)


def _fields(blocks: np.ndarray) -> list[np.ndarray]:
    return [blocks[name] for name in blocks.dtype.names or ()]


def _lengths(sequences: list[str]) -> np.ndarray:
    return np.minimum([len(sequence) for sequence in sequences], LONGEST)


def _sequences(X: Any) -> list[str]:
    has_fields = isinstance(X, np.ndarray) and X.dtype.names
    return list(map(as_dna, np.asarray(X["sequence"] if has_fields else X).astype(str).tolist()))
