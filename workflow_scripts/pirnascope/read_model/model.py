"""A trained model of any kind, as users score reads with it."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike
from pirnascope.learning.model_files import read_model_file, write_model_file
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.sequence.alphabet import UNKNOWN, Encoded, encode

READS_PER_BATCH = 8192
REASONS = np.array(["", "too short", "too long", "has N"], object)


@dataclass
class Model:
    """`card` has the `lengths` that it scores, and says what it was trained on."""

    predictor: Any
    card: dict[str, Any]

    def score(
        self, reads: Iterable[str] | Encoded, reference: PathLike | None = None, threads: int = 1
    ) -> np.ndarray:
        """Each trimmed read's probability of being a piRNA, or NaN if it cannot be scored."""
        return np.concatenate(
            [scores for scores, _ in self.score_batches(reads, reference, threads)]
        )

    def score_batches(
        self, reads: Iterable[str] | Encoded, reference: PathLike | None, threads: int
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Scores, and the reason for each NaN, `READS_PER_BATCH` at a time and in order."""
        if not isinstance(reads, Encoded):
            reads = encode([reads] if isinstance(reads, str) else reads)
        predictor = self.predictor
        if hasattr(predictor, "in_reference"):
            predictor, threads = predictor.in_reference(reference, threads), 1

        def score_batch(batch: Encoded) -> tuple[np.ndarray, np.ndarray]:
            reasons = self._skip_reasons(batch)
            scores, rows = np.full(len(reasons), np.nan), np.flatnonzero(reasons == 0)
            if len(rows):
                scores[rows] = predictor.score(batch.take(rows))
            return scores, REASONS[reasons]

        with ThreadPoolExecutor(threads) as pool:
            yield from pool.map(score_batch, reads.batches(READS_PER_BATCH))

    def save(self, path: PathLike) -> None:
        # A copy has the fields alone, without anything that scoring has cached.
        write_model_file({"scorer": replace(self.predictor), "card": self.card}, path)

    def _skip_reasons(self, reads: Encoded) -> np.ndarray:
        """Indices into `REASONS`."""
        lengths, (shortest, longest) = reads.lengths, self.card["lengths"]
        has_n = np.zeros(len(lengths), bool)
        unknown = np.flatnonzero(reads.codes == UNKNOWN)
        has_n[np.searchsorted(reads.offsets, unknown, side="right") - 1] = True
        return np.select([lengths < shortest, lengths > longest, has_n], [1, 2, 3])


def load_model(name_or_path: PathLike) -> Model:
    """A shipped model by its species, or a model file."""
    path = (
        SHIPPED_MODELS.get(name_or_path, name_or_path)
        if isinstance(name_or_path, str)
        else name_or_path
    )
    contents = read_model_file(path)
    if not isinstance(contents, dict) or set(contents) != {"scorer", "card"}:
        raise InputError(f"{path}: is damaged, or is not a pirnascope model")
    return Model(contents["scorer"], contents["card"])
