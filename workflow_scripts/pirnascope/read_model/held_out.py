"""Keeping test sequences out of a model's training set."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np
import pandas as pd

from pirnascope.learning.folds import grouped_folds, similarity_groups
from pirnascope.read_model.model import Model
from pirnascope.read_model.share import estimate_share
from pirnascope.read_model.training import TrainingSet, decoy_reads
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.sequence.presence import Lookup, presence_table

# One part in this many is held out.
PARTS = 5
MANY_PARENTS = 50
FRAGMENTS_PER_CLASS = 20_000
MIXTURE_SIZE = 20_000
MIXTURE_SHARES = (0, 0.01, 0.1, 0.5)


def hold_out(
    pirnas: Sequence[str], parents: Mapping[str, Sequence[str]], seed: int
) -> tuple[list[str], set[str], pd.DataFrame]:
    """The piRNAs to train on, the parent RNAs to keep from training, and the test reads.

    Fragments have the piRNAs' lengths, and mature miRNAs their own. A class with few parents,
    like rRNA, keeps them all in training.
    """
    rng = np.random.default_rng(seed)
    shuffled = rng.permutation(np.array(sorted(set(pirnas)), object)).tolist()
    tested, trained = shuffled[: len(shuffled) // PARTS], shuffled[len(shuffled) // PARTS :]
    seen = presence_table([*trained, *map(reverse_complement, trained)])
    is_new = ~Lookup(encode(tested)).shares_a_stretch(seen, 16)
    tests = {"piRNA": tested, "piRNA unlike any in training": np.array(tested, object)[is_new]}
    withheld: set[str] = set()
    for kind, rnas in parents.items():
        rnas = rng.permutation(np.array(sorted(set(rnas)), object)).tolist()
        if len(rnas) >= MANY_PARENTS:
            withheld.update(rnas := rnas[: len(rnas) // PARTS])
        lengths = rng.choice(list(map(len, tested)), FRAGMENTS_PER_CLASS)
        tests[kind] = decoy_reads(kind, rnas, lengths, rng)[0]
    reads = [(kind, read, 1) for kind, each in tests.items() for read in each]
    return trained, withheld, pd.DataFrame(reads, columns=["class", "sequence", "count"])


def without_parents(training: TrainingSet, withheld: set[str]) -> TrainingSet:
    """Drop the `withheld` RNAs, their hairpins, and any listed piRNAs that are pieces of them."""
    starts = {rna[:18] for rna in withheld if len(rna) < 30}

    def is_kept(rna: str) -> bool:
        has_mirna = len(rna) < 300 and any(rna[at : at + 18] in starts for at in range(len(rna)))
        return rna not in withheld and rna.removesuffix("CCA") not in withheld and not has_mirna

    decoys = {kind: list(filter(is_kept, rnas)) for kind, rnas in training.decoys.items()}
    dropped = presence_table(rna for rna in training.known_rnas if not is_kept(rna))
    is_piece = Lookup(encode(training.pirnas)).shares_a_stretch(dropped)
    return training._replace(
        pirnas=list(compress(training.pirnas, ~is_piece)),
        decoys=decoys,
        known_rnas=list(filter(is_kept, training.known_rnas)),
    )


def split_library(inserts: Mapping[str, int], seed: int) -> tuple[dict[str, int], dict[str, int]]:
    """A part to train on, and one to test on that shares no 16-mer with it on either strand."""
    reads = sorted(inserts)
    folds = grouped_folds(np.zeros(len(reads)), similarity_groups(reads), PARTS, seed)
    # The largest group, which is rRNA in any real library, goes to the first fold.
    parts: tuple[dict[str, int], dict[str, int]] = {}, {}
    for read, fold in zip(reads, folds, strict=True):
        parts[int(fold == PARTS - 1)][read] = inserts[read]
    return parts


def mixtures(model: Model, pirnas: pd.DataFrame, others: pd.DataFrame, seed: int) -> list[float]:
    """The estimated share of piRNAs in libraries mixed from these reads, at `MIXTURE_SHARES`."""
    estimates = []
    for share in MIXTURE_SHARES:
        sizes = round(MIXTURE_SIZE * share), round(MIXTURE_SIZE * (1 - share))
        drawn = pd.concat(
            part.sample(size, replace=True, weights=part["count"], random_state=seed)["sequence"]
            for part, size in zip((pirnas, others), sizes, strict=True)
        ).value_counts()
        reads = drawn.index.tolist()
        estimate = estimate_share(
            model.card, encode(reads).lengths, model.score(reads), drawn.to_numpy()
        )
        estimates.append(round(estimate.share, 4) if estimate else np.nan)
    return estimates
