"""The reads that a model learns from: piRNAs, and made-up reads that are not piRNAs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.read_model.decoys import cut_fragments, random_reads, shuffled_copies
from pirnascope.sequence.alphabet import reverse_complement

FOLDS = 4
MOST_PER_KIND = 60_000
SIRNA_LENGTHS = (20, 21, 21, 21, 22)
PIRNA, NEGATIVE, RANDOM_WITH_U = "piRNA", "given negative", "random, with 1U"
SIRNA, SHORT_PIECE = "transposon piece of 20-22 nt", "piRNA piece of 20-22 nt"
PLAIN_PIECE, SENSE_PIECE = "transposon piece, no 1U or 10A", "piece of a transposon's sense strand"
# Kinds that are hard to tell from piRNAs, or common in libraries, count more in training.
# Those that may in truth be piRNAs count less.
KIND_WEIGHTS = {"mRNA": 3, "miRNA": 2, PLAIN_PIECE: 3, SENSE_PIECE: 0.5, SHORT_PIECE: 0.5}
MOST_WEIGHT_WITH_U = 3


class TrainingSet(NamedTuple):
    """`negatives` are reads. `other_rnas` are whole RNAs by class, to be cut into pieces.

    `transposons` are the sense strands of those that piRNAs come from.
    """

    pirnas: Sequence[str]
    negatives: Sequence[str] = ()
    other_rnas: Mapping[str, Sequence[str]] = {}
    transposons: Sequence[str] = ()


def make_examples(
    training: TrainingSet, scored_lengths: tuple[int, int], rng: np.random.Generator
) -> pd.DataFrame:
    """A table of `sequence`, `kind` and `fold`. An RNA's pieces share a fold if possible."""
    pirna_lengths = np.array(list(map(len, training.pirnas)))
    count = min(MOST_PER_KIND, max(10 * len(pirna_lengths), 5000))
    tables = []

    def lengths() -> np.ndarray:
        """Most examples get a piRNA's length, so that the model cannot rely on length alone."""
        anywhere = rng.integers(*scored_lengths, count // 4, endpoint=True)
        return np.append(rng.choice(pirna_lengths, count * 3 // 4), anywhere)

    def add(kind: str, reads: Sequence[str], parents: np.ndarray | None = None) -> None:
        if parents is None or len(np.unique(parents)) < 10 * FOLDS:
            parents = np.arange(len(reads))
        folds = rng.permutation(parents.max(initial=0) + 1)[parents] % FOLDS
        sequences = pd.Series(reads, dtype=object)
        tables.append(pd.DataFrame({"sequence": sequences, "kind": kind, "fold": folds}))

    add(PIRNA, training.pirnas)
    add(NEGATIVE, sorted(set(training.negatives) - set(training.pirnas)))
    add("random", random_reads(lengths(), rng))
    add(RANDOM_WITH_U, random_reads_with_u(lengths(), rng))
    for kind, rnas in training.other_rnas.items():
        add(kind, *reads_from(kind, rnas, lengths(), rng))
    if mirnas := training.other_rnas.get("miRNA"):
        add("miRNA", shuffled_copies(mirnas, count // 4, rng))
    if are_longer_than_sirnas(pirna_lengths):
        # Dicer works on many of the loci that piRNAs come from.
        both_strands = [*training.pirnas, *map(reverse_complement, training.pirnas)]
        add(SHORT_PIECE, cut_fragments(both_strands, rng.choice(SIRNA_LENGTHS, count // 4), rng)[0])
    if training.transposons:
        for kind, reads in transposon_pieces(training.transposons, lengths(), rng).items():
            add(kind, reads)
    return pd.concat(tables, ignore_index=True)


def are_longer_than_sirnas(pirna_lengths: np.ndarray) -> bool:
    """True of most animals, but not of worms."""
    return len(pirna_lengths) > 0 and bool(np.median(pirna_lengths) > max(SIRNA_LENGTHS) + 1)


def reads_from(
    kind: str, rnas: Sequence[str], lengths: np.ndarray, rng: np.random.Generator
) -> tuple[Sequence[str], np.ndarray]:
    """The reads that these RNAs would give, and the index of each one's RNA."""
    if kind == "miRNA":
        return rnas, np.arange(len(rnas))
    return cut_fragments(rnas, lengths, rng, by_size=kind == "mRNA")


def random_reads_with_u(lengths: np.ndarray, rng: np.random.Generator) -> list[str]:
    return ["T" + read for read in random_reads(lengths - 1, rng)]


def transposon_pieces(
    transposons: Sequence[str], lengths: np.ndarray, rng: np.random.Generator
) -> dict[str, list[str]]:
    """What transposons give besides piRNAs: siRNAs, and debris.

    Antisense pieces with 1U or 10A are left out. In a real library, they are piRNAs.
    """
    both_strands = [*transposons, *map(reverse_complement, transposons)]
    sirna_lengths = rng.choice(SIRNA_LENGTHS, len(lengths) // 4)
    pieces, _ = cut_fragments(both_strands, lengths, rng)
    return {
        SIRNA: cut_fragments(both_strands, sirna_lengths, rng)[0],
        PLAIN_PIECE: [read for read in pieces if read[0] != "T" and read[9:10] != "A"],
        SENSE_PIECE: cut_fragments(transposons, lengths[::2], rng)[0],
    }


def balanced_weights(examples: pd.DataFrame) -> np.ndarray:
    """piRNAs get half of the weight, and the other kinds share the rest."""
    sizes = examples["kind"].value_counts()
    shares = pd.Series({kind: KIND_WEIGHTS.get(str(kind), 1) for kind in sizes.index}, dtype=float)
    # A handful of reads must not carry a whole kind's weight.
    shares *= np.minimum(sizes / 200, 1)
    shares[PIRNA] = 0
    # These make a model look beyond the first base, which must still count for something.
    shares[RANDOM_WITH_U] = min(MOST_WEIGHT_WITH_U, shares.drop(RANDOM_WITH_U).sum() / 3)
    shares[PIRNA] = shares.sum()
    weights = examples["kind"].map(shares / sizes).to_numpy(float)
    return weights / weights.sum()
