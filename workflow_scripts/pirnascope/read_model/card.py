"""A model card: what a model for real libraries learned from, and how it did when held out."""

from collections.abc import Mapping, Sequence
from typing import Any


def render_card(species: str, card: Mapping[str, Any]) -> str:
    rates = [
        (
            r["test"],
            r["class"],
            f"{r['scored_reads']:,}",
            f"{r['called']:.1%}",
            f"{r['called_by_plain_rule']:.1%}",
        )
        for r in card["call_rates"]
    ]
    mixtures = [(m["class"], *(f"{s:.1%}" for s in m["estimates"])) for m in card["mixtures"]]
    parts = [
        f"# Model card: {species}",
        "It scores reads of {}-{} nt, and expects piRNAs of {}-{} nt. ".format(
            *card["lengths"], *card["pirna_lengths"]
        )
        + f"Its labels are {card['labels']}.",
        "## Data",
        _table(
            ("Source", "Sequences"), [(role, f"{n:,}") for role, n in card["sequences"].items()]
        ),
        "## Measured on reads that it was not trained on",
        "The plain rule calls every read of a piRNA's length that matches no known RNA.",
        _table(
            ("Test", "Class", "Scored reads", "Called", "Called by the plain rule"),
            sorted(rates, key=lambda r: r[:2]),
        ),
        "The estimated share of piRNAs in mixtures with the other held-out reads:",
        _table(("Mixed in", *(f"At {s:.0%}" for s in card["mixture_shares"])), mixtures),
        "## Limits",
        "Short or unusual piRNAs, and those from loci unlike any in training, are found less "
        "often. Decoys are cut by a program, so real debris may be called more often.",
    ]
    return "\n\n".join(parts) + "\n"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
