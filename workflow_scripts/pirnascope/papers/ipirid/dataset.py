"""IpiRId's construction: piRNAs against tRNAs, mature miRNAs and short exons, with their loci."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Genome
from pirnascope.genome.sequences import distinct_and_unambiguous
from pirnascope.papers.shared.labelled import require_enough

POSITIVE_KINDS = ("pirnas", "positives")
MOST_HELD_OUT = 20_000


def pool_kinds(kinds: Mapping[str, pd.DataFrame], min_pairs: int) -> pd.DataFrame:
    """One table with `kind` and `label`. A sequence with both labels is left out."""
    pooled = pd.concat(
        [
            table.assign(kind=kind, label=int(kind in POSITIVE_KINDS))
            for kind, table in kinds.items()
        ]
    )
    pooled = pooled.drop_duplicates(["sequence", "label"]).drop_duplicates("sequence", keep=False)
    pooled = distinct_and_unambiguous(pooled.sort_values("label", ascending=False, kind="stable"))
    require_enough(pooled["label"].sum(), (1 - pooled["label"]).sum(), min_pairs)
    return pooled


def use_mirna_positions(
    pooled: pd.DataFrame, loci: pd.DataFrame, positions: pd.DataFrame
) -> pd.DataFrame:
    """A miRNA that is named in the `positions` track takes its loci from there."""
    if positions.empty:
        return loci
    mirnas = pooled[pooled["kind"] == "mirnas"].reset_index(names="row")
    given = mirnas.merge(positions, left_on="id", right_on=positions["name"].astype(str))
    given["mismatches"] = 0
    loci = pd.concat([loci[~loci["row"].isin(given["row"])], given[loci.columns]])
    return loci.sort_values(["row", "start", "reverse"], ignore_index=True)


def draw_samples(
    pooled: pd.DataFrame,
    loci: pd.DataFrame,
    per_class: int,
    held_out_share: float,
    min_pairs: int,
    seed: int,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The mapped sequences with `held_out`, and their loci with `row` renumbered.

    At least `held_out_share` of each class is set aside first. The rest gives a balanced sample
    for cross-validation, and what that does not take is held out as well. Of each class's
    held-out sequences, the first `MOST_HELD_OUT` are kept for testing.
    """
    mapped = pooled.loc[np.unique(loci["row"])]
    sizes = [int((mapped["label"] == label).sum() * (1 - held_out_share)) for label in (1, 0)]
    require_enough(sizes[0], sizes[1], min_pairs)
    rank = mapped.sample(frac=1, random_state=seed).groupby("label").cumcount()
    size = min(per_class, *sizes)
    dataset = mapped.assign(held_out=rank >= size)[rank.sort_index() < size + MOST_HELD_OUT]
    loci = loci.assign(row=dataset.index.get_indexer(loci["row"]))
    return dataset.reset_index(drop=True), loci[loci["row"] >= 0]


def count_kinds(kinds: Mapping[str, pd.DataFrame], dataset: pd.DataFrame) -> pd.DataFrame:
    """How many sequences of each kind were read, and what became of them."""
    counts = pd.DataFrame(
        {
            "read": {kind: len(table) for kind, table in kinds.items()},
            "used": dataset.groupby("kind").size(),
            "held_out": dataset.groupby("kind")["held_out"].sum(),
            "loci_sampled": dataset.groupby("kind")["loci_sampled"].sum(),
        }
    )
    return counts.fillna(0).astype(int).reset_index(names="kind")


def draw_targets(
    transposons: pd.DataFrame, genome: Genome, count: int, lengths: tuple[int, int], seed: int
) -> list[str]:
    """Distinct random transposons without N, for the TE-binding kernel."""
    fitting = transposons[(transposons["end"] - transposons["start"]).between(*lengths)]
    targets: dict[str, None] = {}
    for row in fitting.sample(frac=1, random_state=seed).itertuples():
        if set(sequence := genome.fetch(row.start, row.end, row.reverse)) <= set("ACGT"):
            targets[sequence] = None
        if len(targets) == count:
            break
    return list(targets)
