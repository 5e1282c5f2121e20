"""A trained model of any kind, as users score reads with it."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike
from pirnascope.learning.model_files import read_model_file, write_model_file
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.sequence.alphabet import UNKNOWN, encode

READS_PER_BATCH = 16_384
REASONS = np.array(["", "too short", "too long", "has N"], object)


@dataclass
class Model:
    """`card` has the `lengths` that it scores, and says what it was trained on."""

    predictor: Any
    card: dict[str, Any]

    def score(
        self, reads: Sequence[str], reference: PathLike | None = None, threads: int = 1
    ) -> np.ndarray:
        """Each trimmed read's probability of being a piRNA, or NaN if it cannot be scored."""
        reads = [reads] if isinstance(reads, str) else list(reads)
        return np.concatenate(
            [[], *(scores for scores, _ in self.score_batches(reads, reference, threads))]
        )

    def score_batches(
        self, reads: Sequence[str], reference: PathLike | None, threads: int
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Scores, and the reason for each NaN, `READS_PER_BATCH` at a time and in order."""
        predictor = self.predictor
        if hasattr(predictor, "in_reference"):
            predictor, threads = predictor.in_reference(reference, threads), 1

        def score_batch(first: int) -> tuple[np.ndarray, np.ndarray]:
            batch = reads[first : first + READS_PER_BATCH]
            reasons, scores = self._skip_reasons(batch), np.full(len(batch), np.nan)
            if len(rows := np.flatnonzero(reasons == 0)):
                scores[rows] = predictor.score([batch[row] for row in rows.tolist()])
            return scores, REASONS[reasons]

        with ThreadPoolExecutor(threads) as pool:
            yield from pool.map(score_batch, range(0, len(reads), READS_PER_BATCH))

    def save(self, path: PathLike) -> None:
        write_model_file({"scorer": self.predictor, "card": self.card}, path)

    def _skip_reasons(self, reads: Sequence[str]) -> np.ndarray:
        """Indices into `REASONS`."""
        encoded, (shortest, longest) = encode(reads), self.card["lengths"]
        has_n = np.diff(np.append(0, np.cumsum(encoded.codes == UNKNOWN))[encoded.offsets]) > 0
        return np.select([encoded.lengths < shortest, encoded.lengths > longest, has_n], [1, 2, 3])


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


def shipped_guard() -> np.ndarray:
    """The miRNAs and structural RNAs that the shipped models know, for any new model to share."""
    return np.bitwise_or.reduce([load_model(name).predictor.guard for name in SHIPPED_MODELS])
