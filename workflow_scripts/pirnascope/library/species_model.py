"""From a species' sources to its model for real libraries, with held-out figures on its card."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.library import known_rnas
from pirnascope.library.labels import label_by_context
from pirnascope.read_model import held_out
from pirnascope.read_model.model import Model
from pirnascope.read_model.training import TrainingSet, train_read_model
from pirnascope.roles import ROLES
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.sequence.kmers import shares_a_stretch

PIRNA_ROLES = ("pirnas", "positives", "evidence_pirnas")


class LengthRule(NamedTuple):
    """The baseline: call every read that has a piRNA's length and matches no known RNA."""

    known: known_rnas.KnownRNAs
    lengths: tuple[int, int]

    def calls(self, reads: pd.Series) -> np.ndarray:
        return reads.str.len().between(*self.lengths).to_numpy() & ~self.known.is_known(
            encode(reads)
        )


def build_read_model(
    sources: Mapping[str, pd.DataFrame],
    library: Mapping[str, int],
    test_libraries: Mapping[str, Mapping[str, int]],
    lengths: tuple[int, int],
    guard: np.ndarray | None,
    false_call_limit: float,
    seed: int,
) -> Model:
    """Train a model on `sources`, which are keyed by role. Unknown roles count as known RNAs.

    Most of `library` gives rule-derived labels; its rest and `test_libraries` only test.
    The held-out figures come from a first model, which lacks what it is tested on and `guard`.
    """
    rnas = {role: table["sequence"] for role, table in sources.items()}
    known = known_rnas.KnownRNAs().with_species(rnas)
    trained_part, tested_part = held_out.split_library(library, seed) if library else ({}, {})
    training = _training_set(sources, known, trained_part, lengths)
    rule = LengthRule(known, lengths)

    pirnas, withheld, reads = held_out.hold_out(training.pirnas, training.decoys, seed)
    reduced = held_out.without_parents(training._replace(pirnas=pirnas), withheld)
    first = train_read_model(reduced, seed, None, false_call_limit)
    unseen = LengthRule(
        known_rnas.KnownRNAs().with_species(
            {role: set(each) - withheld for role, each in rnas.items()}
        ),
        lengths,
    )
    rates = [call_rates(first, reads, unseen).assign(test="held out")]
    is_pirna = reads["class"].str.startswith("piRNA")
    mixed = [
        {"class": kind, "estimates": held_out.mixtures(first, part, reads[~is_pirna], seed)}
        for kind, part in reads[is_pirna].groupby("class")
        if not is_pirna.all()
    ]

    model = train_read_model(training, seed, guard, false_call_limit)
    libraries = ({"library, held-out part": tested_part} if library else {}) | dict(test_libraries)
    for name, inserts in libraries.items():
        labelled = label_library(inserts, rule, training.transposons)
        rates.append(call_rates(model, labelled, rule).assign(test=name))
    model.card |= {
        "method": "reads",
        "sequences": {role: len(table) for role, table in sources.items()},
        "labels": "partly rule-derived" if library or "evidence_pirnas" in sources else "given",
        "call_rates": pd.concat(rates).round(4).to_dict("records"),
        "mixture_shares": held_out.MIXTURE_SHARES,
        "mixtures": mixed,
    }
    return model


def label_library(
    inserts: Mapping[str, int], rule: LengthRule, transposons: Sequence[str]
) -> pd.DataFrame:
    """Each insert's `class` by what it matches, which is the only truth that a library has."""
    table = pd.DataFrame(inserts.items(), columns=["sequence", "count"])
    reads = table["sequence"].tolist()
    is_typical = table["sequence"].str.len().between(*rule.lengths)
    both_strands = [*transposons, *map(reverse_complement, transposons)]
    is_transposon = shares_a_stretch(reads, both_strands, 18)
    of_length = "{}-{} nt".format(*rule.lengths)
    unknown = np.where(
        is_typical,
        np.where(is_transposon, f"transposon, {of_length}", f"unannotated, {of_length}"),
        "other lengths",
    )
    known = rule.known.classify(encode(reads))
    return table.assign(**{"class": np.where(known != "", known, unknown)})


def call_rates(model: Model, reads: pd.DataFrame, rule: LengthRule) -> pd.DataFrame:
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


def _training_set(
    sources: Mapping[str, pd.DataFrame],
    known: known_rnas.KnownRNAs,
    library: Mapping[str, int],
    lengths: tuple[int, int],
) -> TrainingSet:
    def of(*roles: str) -> list[str]:
        return [text for role in roles if role in sources for text in sources[role]["sequence"]]

    unguarded = (*PIRNA_ROLES, "negatives", "mrnas", "repeat_library")
    pirnas, others = label_by_context(library, known, of("repeat_library"), lengths)
    return TrainingSet(
        pirnas=of(*PIRNA_ROLES) + pirnas,
        # Real reads carry the kit's biases, which would otherwise mark piRNAs.
        negatives=of("negatives") + others,
        decoys={
            role.decoy: of(name) for name, role in ROLES.items() if role.decoy and name in sources
        },
        known_rnas=[
            rna
            for role, table in sources.items()
            if role not in unguarded
            for rna in known_rnas.mature_forms(role, table["sequence"])
        ],
        transposons=of("repeat_library"),
    )
