"""A trained model of any kind, as users score reads with it."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike
from pirnascope.learning.model_files import read_model_file, write_model_file
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.sequence.alphabet import UNKNOWN, Encoded, encode


@dataclass
class Model:
    """`card` has the `lengths` that it scores, and says what it was trained on."""

    predictor: Any
    card: dict[str, Any]

    def score(
        self, reads: Iterable[str] | Encoded, reference: PathLike | None = None, threads: int = 1
    ) -> np.ndarray:
        """Each trimmed read's probability of being a piRNA, or NaN if it cannot be scored."""
        if not isinstance(reads, Encoded):
            reads = encode([reads] if isinstance(reads, str) else reads)
        predictor = self.predictor
        if hasattr(predictor, "in_reference"):
            predictor, threads = predictor.in_reference(reference, threads), 1

        def score_batch(batch: Encoded) -> np.ndarray:
            scores, rows = np.full(len(batch.lengths), np.nan), self._scorable_rows(batch)
            if len(rows):
                scores[rows] = predictor.score(
                    batch if len(rows) == len(scores) else batch.take(rows)
                )
            return scores

        with ThreadPoolExecutor(threads) as pool:
            return np.concatenate(list(pool.map(score_batch, reads.batches())))

    def save(self, path: PathLike) -> None:
        # A copy has the fields alone, without anything that scoring has cached.
        write_model_file({"scorer": replace(self.predictor), "card": self.card}, path)

    def _scorable_rows(self, reads: Encoded) -> np.ndarray:
        """Those that have a length that the model knows, and no N."""
        shortest, longest = self.card["lengths"]
        is_scorable = (shortest <= reads.lengths) & (reads.lengths <= longest)
        unknown = np.flatnonzero(reads.codes == UNKNOWN)
        is_scorable[np.searchsorted(reads.offsets, unknown, side="right") - 1] = False
        return np.flatnonzero(is_scorable)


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
