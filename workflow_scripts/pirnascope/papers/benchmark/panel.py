"""Calling real libraries, and mixtures of them in which the truth about each read is known."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.learning.calibration import THRESHOLD
from pirnascope.library.calls import Calls, call_library
from pirnascope.library.known_rnas import shipped_known_rnas
from pirnascope.library.reading import Library, read_library
from pirnascope.library.summary import RULE_LENGTHS
from pirnascope.read_model.model import Model, load_model
from pirnascope.sequence.alphabet import encode

SHARES = (0.5, 0.1, 0.01)
MOST_MIXED_READS = 50_000


class Member(NamedTuple):
    """A library of the panel. `facts` is its entry in config/panel.yaml."""

    facts: Mapping[str, Any]
    library: Library
    model: Model | None
    released_model: Model

    def is_pirna(self) -> np.ndarray:
        """For each row of a library whose truth is `piRNA`."""
        return _unknown_of_length(self.library, *self.facts["pirna_lengths"])


def read_members(
    facts: Mapping[str, Mapping[str, Any]], files: Mapping[str, str], released: Mapping[str, str]
) -> tuple[dict[str, Member], dict[str, str]]:
    """The libraries that can be read, and why the others cannot."""
    members, refused = {}, {}
    for name, path in files.items():
        try:
            library = read_library(path)
        except InputError as error:
            refused[name] = str(error).replace(path, name)
            continue
        species = facts[name].get("species")
        model = load_model(species) if species else None
        released_model = load_model(released[facts[name].get("nearest", species)])
        members[name] = Member(facts[name], library, model, released_model)
    return members, refused


def score_libraries(members: Mapping[str, Member]) -> pd.DataFrame:
    """The share that each method calls: of the piRNAs in a `piRNA` library, else of all reads.

    The negative control is the library read backwards, which keeps its lengths and overlaps.
    """
    rows = []
    for name, member in members.items():
        facts, library = member.facts, member.library
        counted = (
            library.counts * member.is_pirna() if facts["truth"] == "piRNA" else library.counts
        )
        alone = call_library(library)
        backwards = [sequence[::-1] for sequence in library.sequences]
        backwards_library = Library(encode(backwards), backwards, library.counts, library.untrimmed)
        methods = {"without_model": alone.call == "piRNA"}
        if member.model is not None:
            methods["with_model"] = call_library(library, member.model).call == "piRNA"
        methods |= _baselines(library, member.released_model)
        methods["backwards"] = call_library(backwards_library).call == "piRNA"
        row = {"library": name, "use": facts["use"], "truth": facts["truth"]}
        row |= {"reads": library.counts.sum(), "verdict": alone.summary["verdict"]}
        rows.append(
            row | {key: counted[calls].sum() / counted.sum() for key, calls in methods.items()}
        )
    columns = ["library", "use", "truth", "reads", "verdict", "without_model", "with_model"]
    return pd.DataFrame(rows, columns=[*columns, "length_rule", "models_0.1.0", "backwards"])


def score_mixtures(
    members: Mapping[str, Member], pairs: Sequence[Mapping[str, Any]], seed: int
) -> pd.DataFrame:
    """F1 by reads, and the stated share and false-discovery rate beside the true ones."""
    columns = ["pirnas", "others", "model", "use", "share", "reads", "f1", "f1_length_rule"]
    columns += ["f1_models_0.1.0", "stated_share", "true_fdr", "stated_fdr"]
    usable = [pair for pair in pairs if {pair["pirnas"], pair["others"]} <= members.keys()]
    rows = [row for pair in usable for row in _score_pair(members, pair, seed)]
    return pd.DataFrame(rows, columns=columns)


def mix(source: Member, others: Library, share: float, seed: int) -> tuple[Library, np.ndarray]:
    """A library drawn without replacement, and how many of each row's reads are piRNAs."""
    rng, pirna_counts = np.random.default_rng(seed), source.library.counts * source.is_pirna()
    other_counts = others.counts * ~others.untrimmed
    total = min(pirna_counts.sum() / share, other_counts.sum() / (1 - share), MOST_MIXED_READS)

    def draw(library: Library, counts: np.ndarray, n: float) -> Counter[str]:
        drawn = rng.multivariate_hypergeometric(counts, int(n))
        return +library._replace(counts=drawn).insert_counts()

    pirnas = draw(source.library, pirna_counts, total * share)
    reads = pirnas + draw(others, other_counts, total * (1 - share))
    sequences, counts = list(reads), np.array(list(reads.values()))
    library = Library(encode(sequences), sequences, counts, np.zeros(len(reads), bool))
    return library, np.array([pirnas[sequence] for sequence in sequences])


def measure(calls: Calls, counts: np.ndarray, pirna_counts: np.ndarray) -> dict[str, float]:
    is_called = calls.call == "piRNA"
    false_reads = (counts - pirna_counts)[is_called].sum()
    return {
        "f1": _f1(is_called, counts, pirna_counts),
        "stated_share": calls.summary["pirna_share"],
        "true_fdr": false_reads / max(counts[is_called].sum(), 1),
        "stated_fdr": calls.summary["false_discovery_rate"],
    }


def _score_pair(
    members: Mapping[str, Member], pair: Mapping[str, Any], seed: int
) -> Iterator[dict[str, Any]]:
    source, others = members[pair["pirnas"]], members[pair["others"]]
    use = "test" if "test" in (source.facts["use"], others.facts["use"]) else "tune"
    for share in SHARES:
        library, pirna_counts = mix(source, others.library, share, seed)
        calls = call_library(library, source.model if pair["model"] else None)
        row = {**pair, "use": use, "share": share, "reads": library.counts.sum()}
        for name, is_called in _baselines(library, source.released_model).items():
            row[f"f1_{name}"] = _f1(is_called, library.counts, pirna_counts)
        yield row | measure(calls, library.counts, pirna_counts)


def _baselines(library: Library, released_model: Model) -> dict[str, np.ndarray]:
    by_score = released_model.score(library.encoded) > THRESHOLD
    return {
        "length_rule": _unknown_of_length(library, *RULE_LENGTHS),
        "models_0.1.0": by_score & ~library.untrimmed,
    }


def _unknown_of_length(library: Library, shortest: int, longest: int) -> np.ndarray:
    lengths, is_known = library.encoded.lengths, shipped_known_rnas().is_known(library.encoded)
    return (shortest <= lengths) & (lengths <= longest) & ~is_known & ~library.untrimmed


def _f1(is_called: np.ndarray, counts: np.ndarray, pirna_counts: np.ndarray) -> float:
    return 2 * pirna_counts[is_called].sum() / (counts[is_called].sum() + pirna_counts.sum())
