"""The papers' models and the benchmark model, wrapped so that they score reads and can be saved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.alignment import find_loci
from pirnascope.genome.reference import Reference
from pirnascope.io.text import PathLike
from pirnascope.learning.blocks import join_blocks
from pirnascope.papers.benchmark.model import BenchmarkClassifier
from pirnascope.papers.ipirid.kernels.context import MappedSequences
from pirnascope.papers.ipirid.kernels.registry import build_kernel
from pirnascope.papers.ipirid.model import make_ipirid
from pirnascope.papers.luo2016.combination import COMBINATIONS
from pirnascope.papers.luo2016.features import compute_blocks
from pirnascope.read_model.model import Model
from pirnascope.sequence.alphabet import Encoded


@dataclass
class SequenceScorer:
    """An estimator that takes sequences or, given `features`, Luo's features of them."""

    estimator: Any
    features: Mapping[str, Mapping[str, Any]] | None = None

    def score(self, encoded: Encoded) -> np.ndarray:
        reads = encoded.decode()
        table = pd.DataFrame({"sequence": reads, "target": ""})
        X = compute_blocks(table, self.features) if self.features else reads
        return self.estimator.predict_proba(X)[:, 1]


@dataclass
class GenomeScorer:
    """An estimator on the features of `kernels`. `widths` has their columns in training."""

    estimator: Any
    kernels: Mapping[str, Mapping[str, Any]]
    widths: Mapping[str, list[int]]
    max_loci: int
    reference: Reference | None = None
    threads: int = 1

    def in_reference(self, folder: PathLike | None, threads: int) -> Self:
        if folder is None:
            raise InputError(
                "This model uses genomic context: give --reference results/reference/SPECIES"
            )
        return replace(self, reference=Reference(folder), threads=threads)

    def score(self, encoded: Encoded) -> np.ndarray:
        assert self.reference is not None
        reads, reference = encoded.decode(), self.reference
        loci, _ = find_loci(
            reads, reference.genome, reference.index, self.max_loci, 0, self.threads
        )
        mapped = MappedSequences(reads, loci, reference, self.threads)
        blocks = {
            name: build_kernel(name, self.kernels[name]).transform(mapped) for name in self.widths
        }
        for name, block in blocks.items():
            if list(block.shape[1:]) != self.widths[name]:
                raise InputError(
                    f"{reference.folder}: does not have the tracks that {name} was trained with"
                )
        return self.estimator.predict_proba(
            join_blocks(blocks | {"sequence": np.array(reads, "S")})
        )[:, 1]


def train_benchmark_model(dataset: pd.DataFrame, seed: int, n_jobs: int) -> Model:
    estimator = BenchmarkClassifier(random_state=seed, n_jobs=n_jobs).fit(
        dataset["sequence"], dataset["label"]
    )
    # The threads that trained it say nothing about the machine that will use it.
    estimator.n_jobs = estimator.blend_.n_jobs = 1
    return _as_model(SequenceScorer(estimator), "pirnascope", dataset)


def train_luo_model(
    dataset: pd.DataFrame,
    method: str,
    features: Mapping[str, Any],
    settings: Mapping[str, Any],
    seed: int,
) -> Model:
    if "lsste" in settings["features"]:
        raise InputError(
            "A model for new reads cannot use lsste, as they have no transposon target"
        )
    blocks = compute_blocks(dataset, {name: features[name] for name in settings["features"]})
    estimator = COMBINATIONS[method](random_state=seed, **settings).fit(blocks, dataset["label"])
    return _as_model(
        SequenceScorer(estimator, {n: features[n] for n in estimator.subset_}), method, dataset
    )


def train_genome_model(
    dataset: pd.DataFrame,
    blocks: np.ndarray,
    method: str,
    kernels: Mapping[str, Mapping[str, Any]],
    mkl: Mapping[str, Any],
    max_loci: int,
    seed: int,
) -> Model:
    sample = dataset[~dataset["held_out"]]
    estimator = (
        make_ipirid(kernels, seed, **mkl)
        if method == "ipirid"
        else BenchmarkClassifier(kernels, random_state=seed)
    )
    estimator.fit(blocks[sample.index], sample["label"])
    widths = {
        name: list(blocks[name].shape[1:]) for name in kernels if name in (blocks.dtype.names or ())
    }
    return _as_model(GenomeScorer(estimator, kernels, widths, max_loci), method, sample)


def _as_model(scorer: Any, method: str, dataset: pd.DataFrame) -> Model:
    """A model that scores only the lengths that `dataset` has."""
    lengths = dataset["sequence"].str.len()
    return Model(scorer, {"method": method, "lengths": (lengths.min(), lengths.max())})
