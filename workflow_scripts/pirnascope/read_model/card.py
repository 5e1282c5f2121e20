"""A model card: what a model for reads learned from, and how it did on other reads."""

from collections.abc import Mapping, Sequence
from typing import Any

HOW_MEASURED = (
    "Every figure is from the model's score alone, without the evidence that a library adds. "
    "Beside it stand two simple rules: to call every read of a piRNA's length, and only those that "
    "also start with U (1U)."
)
HELD_OUT = (
    '"Held out" figures come from a model that was trained without a fifth of the data. '
    "Its test pieces have no 16 nt in common with the RNAs of their class that it learned from, "
    "and its filter of known RNAs was off. Random reads and any pieces of transposons are "
    "negative controls, made by a program."
)
HELD_OUT_OF_LIST = (
    "This model is a list: by its sequence, a read is called only if it is a listed piRNA, perhaps "
    'trimmed or tailed. "Held out" figures come from a model whose list lacks a fifth of them.'
)
LIBRARIES = (
    "The model did not learn from the files below. Their reads are classed by length and by what "
    "they match, so a class is not a truth. Known RNAs are left out, as they are never called."
)


def render_card(card: Mapping[str, Any]) -> str:
    """As Markdown."""
    (shortest, longest), (low, high) = card["lengths"], card["pirna_lengths"]
    sources = [(each["role"], f"{each['sequences']:,}", each["credit"]) for each in card["sources"]]
    parts = [
        f"# Model card: {card['species']}",
        f"It scores reads of {shortest}-{longest} nt, and its piRNAs have "
        f"{length_range(low, high)}. {card['labels']}",
        "## Sources",
        _table(("Role", "Sequences", "From"), sources),
        "## Measured",
        HOW_MEASURED,
        HELD_OUT_OF_LIST if card.get("listed") else HELD_OUT,
        *_rate_tables(card["held_out"]),
    ]
    if card["test_libraries"]:
        parts += ["## Measured on other files", LIBRARIES, *_rate_tables(card["test_libraries"])]
    return "\n\n".join(parts) + "\n"


def length_range(low: int, high: int) -> str:
    return f"{low} nt" if low == high else f"{low}-{high} nt"


def _rate_tables(tables: Mapping[str, Sequence[Mapping[str, Any]]]) -> list[str]:
    header, parts = ("Class", "Reads", "Called", "By length", "By length and 1U"), []
    for title, rates in tables.items():
        rows = [
            (
                row["class"],
                f"{row['reads']:,}",
                *(f"{row[name]:.1%}" for name in ("called", "by_length", "by_length_and_1u")),
            )
            for row in rates
        ]
        parts += [f"### {title}", _table(header, rows)]
    return parts


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", r"\|") for c in line) + " |" for line in lines
    )
