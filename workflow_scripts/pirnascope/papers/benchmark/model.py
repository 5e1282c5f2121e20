"""The project's own model for labelled data sets: `pirnascope` in the tables."""

from collections.abc import Collection, Mapping
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from pirnascope.errors import InputError
from pirnascope.io.text import as_dna
from pirnascope.learning.calibration import fit_line, sigmoid
from pirnascope.learning.classifier import BinaryClassifier
from pirnascope.learning.folds import grouped_folds
from pirnascope.papers.benchmark.blend import Blend
from pirnascope.papers.benchmark.composition import Complexity, Composition
from pirnascope.papers.benchmark.cross_fit import N_FOLDS
from pirnascope.papers.benchmark.evidence import N_TALLIES, OverlapEvidence
from pirnascope.papers.benchmark.kmer_weights import kmer_models
from pirnascope.papers.ipirid.model import KernelEncoder

PARTS = ("evidence", "kmers", "length_odds", "complexity", "boosting", "networks")
CALIBRATION_FOLDS = 5
ENOUGH_TO_CALIBRATE = 2000
# Sequences longer than this share one entry in the table of odds by length.
LONGEST = 63
COMPOSITION_IN_PRIOR = 0.5
# How strongly the networks are offered each group of columns.
EMPHASIS = {
    "first_base": 1.5,
    "composition": 0.3,
    "complexity": 0.5,
    "tallies": 0.3,
    "contrasts": 0.5,
    "all_kmers": 2.0,
    "some_kmers": 1.2,
    "genome": 0.7,
}


class PirnaClassifier(BinaryClassifier):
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
        """Give `groups` if new sequences will be as unlike these as the groups are each other."""
        sequences, y = _sequences(X), self._learn_classes(y)
        groups = np.arange(len(y)) if groups is None else np.unique(groups, return_inverse=True)[1]
        kmer_folds = grouped_folds(y, groups, N_FOLDS, self.random_state)
        folds = kmer_folds % CALIBRATION_FOLDS
        if any(len(np.unique(y[folds != fold])) < 2 for fold in range(CALIBRATION_FOLDS)):
            raise InputError("Each class needs at least two sequences that are not in one group")
        lengths = _lengths(sequences)
        counts = [np.bincount(lengths[y == label], minlength=LONGEST + 1) + 1 for label in (0, 1)]
        self.length_odds_ = np.log(counts[1] / counts[0]) * self._uses("length_odds")
        self.evidence_ = OverlapEvidence()
        self.kmers_ = kmer_models(lengths) if self._uses("kmers") else []
        # The k-mer kernels would only repeat, with 32 patterns, what the k-mer weights know.
        kernels = {
            n: k for n, k in (self.kernels or {}).items() if not k["class"].startswith("kmer_")
        }
        self.encoder_ = KernelEncoder(kernels, self.random_state)
        matrix, emphasis = self._columns(
            sequences,
            self.evidence_.fit_transform(sequences, y, groups) if self._uses("evidence") else None,
            [model.fit_across(sequences, y, kmer_folds) for model in self.kmers_],
            self.encoder_.fit_transform(X, y) if self.kernels else None,
        )
        self.blend_ = Blend(emphasis, self.without, self.random_state, self.n_jobs)

        held_out = np.full(len(y), np.nan)
        # The first folds hold the largest groups, and one family of repeats would bias the line.
        for fold in np.unique(folds)[::-1]:
            self.blend_.fit(matrix[folds != fold], y[folds != fold])
            held_out[folds == fold] = self.blend_.decision_function(matrix[folds == fold])
            if (is_scored := np.isfinite(held_out)).sum() >= ENOUGH_TO_CALIBRATE:
                break
        self.line_ = fit_line(held_out[is_scored], y[is_scored])
        self.blend_.fit(matrix, y)
        return self

    def _positive_probability(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        sequences = _sequences(X)
        matrix, _ = self._columns(
            sequences,
            self.evidence_.transform(sequences) if self._uses("evidence") else None,
            [model.score_sequences(sequences) for model in self.kmers_],
            self.encoder_.transform(X) if self.kernels else None,
        )
        return sigmoid(np.polyval(self.line_, self.blend_.decision_function(matrix)))

    def _uses(self, part: str) -> bool:
        return part not in self.without

    def _columns(
        self,
        sequences: list[str],
        evidence: np.ndarray | None,
        kmer_scores: list[np.ndarray],
        genome: np.ndarray | None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The matrix and the emphasis, as `Blend` takes them."""
        composition = Composition().transform(sequences)
        columns = {"first_base": composition[:, :4], "composition": composition[:, 4:]}
        if self._uses("complexity"):
            columns["complexity"] = Complexity().transform(sequences)
        if evidence is not None:
            columns |= {"tallies": evidence[:, :N_TALLIES], "contrasts": evidence[:, N_TALLIES:]}
        prior = self.length_odds_[_lengths(sequences), None]
        if kmer_scores:
            scores = np.column_stack(kmer_scores)
            # Trees are poor at adding up many small effects, so they start from those.
            prior += COMPOSITION_IN_PRIOR * scores[:, 1:2]
            columns |= {"all_kmers": scores[:, :1], "some_kmers": scores[:, 1:]}
        if genome is not None:
            columns["genome"] = np.hstack([genome[name] for name in genome.dtype.names or ()])
        emphasis = [np.full(part.shape[1], EMPHASIS[name]) for name, part in columns.items()]
        return np.hstack([prior, *columns.values()], dtype=np.float32), np.concatenate(emphasis)


def _lengths(sequences: list[str]) -> np.ndarray:
    return np.minimum([len(sequence) for sequence in sequences], LONGEST)


def _sequences(X: Any) -> list[str]:
    has_fields = isinstance(X, np.ndarray) and X.dtype.names
    return list(map(as_dna, np.asarray(X["sequence"] if has_fields else X).astype(str).tolist()))
