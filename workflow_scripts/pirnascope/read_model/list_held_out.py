"""Testing a list of piRNAs and their motif on piRNAs that were left off the list."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Genome
from pirnascope.read_model.held_out import PIECES_PER_CLASS, call_rates, split_by_similarity
from pirnascope.read_model.list_training import random_loci, train_list_model
from pirnascope.read_model.model import Model
from pirnascope.read_model.motif import motif_probability
from pirnascope.sequence.alphabet import encode


def hold_out_of_list(
    pirnas: Sequence[str], loci: pd.DataFrame | None, genome: Genome | None, seed: int
) -> tuple[Model, list[str]]:
    """A model of four fifths of the list, and the rest, which has no 16 nt in common with them."""
    withheld = set(split_by_similarity(pirnas, np.random.default_rng(seed))[1])
    is_kept = np.array([pirna not in withheld for pirna in pirnas])
    kept_loci = None if loci is None else loci[is_kept[loci["row"]]]
    model = train_list_model(list(compress(pirnas, is_kept)), kept_loci, genome, seed)
    return model, sorted(withheld)


def held_out_rates(
    pirnas: Sequence[str], loci: pd.DataFrame | None, genome: Genome | None, seed: int
) -> dict[str, list[dict[str, Any]]]:
    """The card's tables. Random places in the genome are the negative control."""
    model, withheld = hold_out_of_list(pirnas, loci, genome, seed)
    tables = {
        "Held out, by sequence": call_rates(model, {"piRNA not on the list": Counter(withheld)})
    }
    if loci is None or genome is None:
        return tables
    found = motif_probability(model, encode(pirnas), loci, genome)
    length, rng = model.card["pirna_lengths"][0], np.random.default_rng(seed + 1)
    places = random_loci(genome, PIECES_PER_CLASS, rng, length)
    pieces = [genome.fetch(*place) for place in places[["start", "end", "reverse"]].to_numpy()]
    by_chance = motif_probability(model, encode(pieces), places, genome)
    probabilities = dict(zip([*pieces, *pirnas], [*by_chance, *found], strict=True))
    classes = {
        "piRNA not on the list": Counter(withheld),
        "random piece of the genome, with 1U": Counter(p for p in pieces if p.startswith("T")),
    }
    return tables | {"Held out, by upstream motif": call_rates(model, classes, probabilities)}
