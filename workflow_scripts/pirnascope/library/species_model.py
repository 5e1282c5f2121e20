"""From a species' sources to its model for real libraries, with held-out figures on its card."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pirnascope.library import model_tests as tests
from pirnascope.library.known_rnas import CLASS_OF_ROLE, label_by_context, mature_forms
from pirnascope.read_model.model import Model
from pirnascope.read_model.training import Material, train_read_scorer

PIRNA_ROLES = ("pirnas", "positives", "evidence_pirnas")
PARENT_ROLES = {
    "mirnas": "miRNA",
    "trnas": "tRNA",
    "rrnas": "rRNA",
    "snornas": "snoRNA",
    "mrnas": "mRNA",
}


def build_read_model(
    sources: Mapping[str, pd.DataFrame],
    library: Mapping[str, int],
    test_libraries: Mapping[str, Mapping[str, int]],
    lengths: tuple[int, int],
    guard: np.ndarray | None,
    false_call_limit: float,
    seed: int,
) -> Model:
    """`sources` are by role, and any with another name are further RNAs for the guard.

    Most of `library` gives rule-derived labels; its rest and `test_libraries` only test.
    The held-out figures come from a first model, which lacks what it is tested on and `guard`.
    """
    known = {role: table for role, table in sources.items() if role in CLASS_OF_ROLE}
    trained_part, tested_part = tests.split_library(library, seed) if library else ({}, {})
    material, rule = _material(sources, known, trained_part, lengths), tests.Rule(known, lengths)

    pirnas, withheld, reads = tests.hold_out(material.pirnas, material.decoys, seed)
    first = Model(
        *train_read_scorer(
            tests.without_parents(material._replace(pirnas=pirnas), withheld),
            seed,
            None,
            false_call_limit,
        )
    )
    unseen = rule._replace(known={r: t[~t["sequence"].isin(withheld)] for r, t in known.items()})
    rates = [tests.call_rates(first, reads, unseen).assign(test="held out")]
    is_pirna = reads["class"].str.startswith("piRNA")
    mixed = [
        {"class": kind, "estimates": tests.mixtures(first, part, reads[~is_pirna], seed)}
        for kind, part in reads[is_pirna].groupby("class")
        if not is_pirna.all()
    ]

    model = Model(*train_read_scorer(material, seed, guard, false_call_limit))
    libraries = ({"library, held-out part": tested_part} if library else {}) | dict(test_libraries)
    for name, inserts in libraries.items():
        labelled = tests.label_library(inserts, rule, material.sources)
        rates.append(tests.call_rates(model, labelled, rule).assign(test=name))
    model.card |= {
        "method": "reads",
        "sequences": {role: len(table) for role, table in sources.items()},
        "labels": "partly rule-derived" if library or "evidence_pirnas" in sources else "given",
        "call_rates": pd.concat(rates).round(4).to_dict("records"),
        "mixture_shares": tests.MIXTURE_SHARES,
        "mixtures": mixed,
    }
    return model


def _material(
    sources: Mapping[str, pd.DataFrame],
    known: Mapping[str, pd.DataFrame],
    library: Mapping[str, int],
    lengths: tuple[int, int],
) -> Material:
    def of(*roles: str) -> list[str]:
        return [text for role in roles if role in sources for text in sources[role]["sequence"]]

    unguarded = (*PIRNA_ROLES, "negatives", "mrnas", "repeat_library")
    pirnas, others = label_by_context(library, known, of("repeat_library"), lengths)
    return Material(
        pirnas=of(*PIRNA_ROLES) + pirnas,
        # Real reads carry the kit's biases, which would otherwise mark piRNAs.
        negatives=of("negatives") + others,
        decoys={kind: of(role) for role, kind in PARENT_ROLES.items() if role in sources},
        guarded=[
            rna
            for role, table in sources.items()
            if role not in unguarded
            for rna in mature_forms(role, table)
        ],
        sources=of("repeat_library"),
    )
