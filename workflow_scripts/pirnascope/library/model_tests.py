"""Testing a model for real libraries on what it has not seen."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.learning.folds import grouped_folds, similarity_groups
from pirnascope.library.known_rnas import classify, shares_a_stretch
from pirnascope.read_model.model import Model
from pirnascope.read_model.share import estimate_share
from pirnascope.read_model.training import Material, decoy_reads
from pirnascope.sequence.alphabet import encode, reverse_complement

# One part in this many is held out.
PARTS = 5
MANY_PARENTS = 50
FRAGMENTS_PER_CLASS = 20_000
MIXTURE_SIZE = 20_000
MIXTURE_SHARES = (0, 0.01, 0.1, 0.5)


class Rule(NamedTuple):
    """The plain rule that a model must be set beside: a piRNA's length, and no known RNA."""

    known: Mapping[str, pd.DataFrame]
    lengths: tuple[int, int]

    def calls(self, reads: pd.Series) -> np.ndarray:
        return reads.str.len().between(*self.lengths).to_numpy() & (
            classify(reads.tolist(), self.known) == ""
        )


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
    is_new = ~shares_a_stretch(tested, [*trained, *map(reverse_complement, trained)], 16)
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


def without_parents(material: Material, withheld: set[str]) -> Material:
    """Also drops a withheld miRNA's hairpin, and pieces of withheld RNAs listed as piRNAs."""
    starts = {rna[:18] for rna in withheld if len(rna) < 30}

    def is_kept(rna: str) -> bool:
        has_mirna = len(rna) < 300 and any(rna[at : at + 18] in starts for at in range(len(rna)))
        return rna not in withheld and rna.removesuffix("CCA") not in withheld and not has_mirna

    decoys = {kind: list(filter(is_kept, rnas)) for kind, rnas in material.decoys.items()}
    is_piece = shares_a_stretch(
        material.pirnas, [rna for rna in material.guarded if not is_kept(rna)]
    )
    return material._replace(
        pirnas=list(compress(material.pirnas, ~is_piece)),
        decoys=decoys,
        guarded=list(filter(is_kept, material.guarded)),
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


def label_library(
    inserts: Mapping[str, int], rule: Rule, transposons: Sequence[str]
) -> pd.DataFrame:
    """Each insert's `class` by what it matches, which is the only truth that a library has."""
    table = pd.DataFrame(inserts.items(), columns=["sequence", "count"])
    reads, is_typical = (
        table["sequence"].tolist(),
        table["sequence"].str.len().between(*rule.lengths),
    )
    is_transposon = shares_a_stretch(reads, [*transposons, *map(reverse_complement, transposons)])
    of_length = "{}-{} nt".format(*rule.lengths)
    unknown = np.where(
        is_typical,
        np.where(is_transposon, f"transposon, {of_length}", f"unannotated, {of_length}"),
        "other lengths",
    )
    known = classify(reads, rule.known)
    return table.assign(**{"class": np.where(known != "", known, unknown)})


def call_rates(model: Model, reads: pd.DataFrame, rule: Rule) -> pd.DataFrame:
    """For each `class`, the share of its scored reads that the model and the plain rule call."""
    scores = model.score(reads["sequence"].tolist())
    reads = reads.assign(model=scores > 0.5, plain_rule=rule.calls(reads["sequence"]))[
        np.isfinite(scores)
    ]
    rows = [
        (kind, each["count"].sum(), *np.average(each[["model", "plain_rule"]], 0, each["count"]))
        for kind, each in reads.groupby("class", sort=False)
    ]
    return pd.DataFrame(rows, columns=["class", "scored_reads", "called", "called_by_plain_rule"])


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
