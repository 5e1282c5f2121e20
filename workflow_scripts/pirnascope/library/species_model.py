"""From a species' sources to its model for reads, with the figures for its card."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from pirnascope.genome.alignment import find_loci
from pirnascope.genome.reference import Reference
from pirnascope.library.known_rnas import KnownRNAs, shipped_known_rnas
from pirnascope.library.labels import label_library
from pirnascope.library.reading import Library
from pirnascope.read_model.card import length_range
from pirnascope.read_model.examples import SIRNA_LENGTHS, TrainingSet
from pirnascope.read_model.held_out import call_rates, hold_out
from pirnascope.read_model.list_held_out import held_out_rates
from pirnascope.read_model.list_training import train_list_model
from pirnascope.read_model.model import Model
from pirnascope.read_model.training import train_read_model, usable_pirnas
from pirnascope.roles import ROLES
from pirnascope.sequence.alphabet import reverse_complement
from pirnascope.sequence.kmers import shares_a_stretch
from pirnascope.sequence.presence import SHARED_LENGTH, presence_table

MOST_LOCI = 20
GIVEN_LABELS = "It learned from given lists of piRNAs."
CALLED_LABELS = "It learned from a library, whose reads pirnascope labelled itself."


class SpeciesData(NamedTuple):
    """`sequences` and `credits` are by role. Roles that a user named are further known RNAs."""

    title: str
    sequences: Mapping[str, Sequence[str]]
    credits: Mapping[str, str]
    library: Library | None = None
    test_libraries: Mapping[str, Library] = {}
    reference: Reference | None = None


def build_species_model(
    data: SpeciesData, is_list: bool, with_shipped_rnas: bool, false_call_limit: float, seed: int
) -> Model:
    known = shipped_known_rnas() if with_shipped_rnas else KnownRNAs()
    known = known.with_species(data.sequences)
    guard = guard_of(known, [rnas for role, rnas in data.sequences.items() if role not in ROLES])
    training = _training_set(data.sequences)
    sizes = {role: len(sequences) for role, sequences in data.sequences.items()}
    if data.library is not None:
        labels = label_library(data.library, data.credits["library"], known)
        pirnas, others = (data.library.encoded.take(rows).decode() for rows in labels)
        training = training._replace(
            pirnas=[*training.pirnas, *pirnas], negatives=[*training.negatives, *others]
        )
        sizes["library"] = len(pirnas) + len(others)
    if is_list:
        model = build_list_model(training.pirnas, guard, data.reference, seed)
    else:
        model = build_network_model(training, guard, false_call_limit, seed)
    if data.reference is not None:
        sizes["genome"] = len(data.reference.genome.names)
    model.card |= {
        "species": data.title,
        "labels": GIVEN_LABELS if data.library is None else CALLED_LABELS,
        "sources": [
            {"role": role, "sequences": size, "credit": data.credits[role]}
            for role, size in sizes.items()
        ],
        "test_libraries": {
            data.credits[name]: rates_in_library(model, library, known, training.transposons)
            for name, library in data.test_libraries.items()
        },
    }
    return model


def guard_of(known: KnownRNAs, further_rnas: Sequence[Sequence[str]] = ()) -> np.ndarray:
    """One table of known RNAs for a model to carry, so that its scores never change.

    Mature miRNAs are left to their hairpins: miRBase's include pieces of transposons.
    """
    tables = [table for role, table in known.tables.items() if role != "mirnas"]
    return np.bitwise_or.reduce([*tables, presence_table(chain(*further_rnas))])


def build_network_model(
    training: TrainingSet, guard: np.ndarray, false_call_limit: float, seed: int
) -> Model:
    """The held-out figures come from a first model, which lacks the test reads and the guard."""
    training = training._replace(pirnas=usable_pirnas(training.pirnas, guard))
    reduced, tests = hold_out(training, seed)
    first = train_read_model(reduced, seed, None, false_call_limit)
    rates = call_rates(first, {kind: Counter(reads) for kind, reads in tests.items()})
    model = train_read_model(training, seed, guard, false_call_limit)
    model.card["held_out"] = {"Held out": rates}
    return model


def build_list_model(
    listed: Sequence[str], guard: np.ndarray, reference: Reference | None, seed: int
) -> Model:
    pirnas, loci, genome = usable_pirnas(listed, guard), None, None
    if reference:
        genome = reference.genome
        loci, _ = find_loci(pirnas, genome, reference.index, MOST_LOCI, seed, 1)
    model = train_list_model(pirnas, loci, genome, seed)
    model.card["held_out"] = held_out_rates(pirnas, loci, genome, seed)
    return model


def rates_in_library(
    model: Model, library: Library, known: KnownRNAs, transposons: Sequence[str]
) -> list[dict[str, Any]]:
    """How often the model calls the reads that are no known RNA, by length and by their match."""
    rows = np.flatnonzero(~known.is_known(library.encoded) & ~library.untrimmed)
    reads = library.encoded.take(rows).decode()
    both_strands = [*transposons, *map(reverse_complement, transposons)]
    is_transposon = shares_a_stretch(reads, both_strands, SHARED_LENGTH)
    ranges = model.card["pirna_lengths"], (min(SIRNA_LENGTHS), max(SIRNA_LENGTHS))
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    for read, count, matches in zip(reads, library.counts[rows], is_transposon, strict=True):
        for low, high in ranges:
            if low <= len(read) <= high:
                name = length_range(low, high) + (", matches a transposon" if matches else "")
                classes[name][read] += count
                break
    return call_rates(model, dict(sorted(classes.items())))


def _training_set(sequences: Mapping[str, Sequence[str]]) -> TrainingSet:
    return TrainingSet(
        pirnas=[*sequences.get("pirnas", ()), *sequences.get("positives", ())],
        negatives=sequences.get("negatives", ()),
        other_rnas={
            role.decoy: sequences[name]
            for name, role in ROLES.items()
            if role.decoy and name in sequences
        },
        transposons=sequences.get("repeat_library", ()),
    )
