"""The figures of a called library, and the same in words."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pirnascope.library.judging import NO_PIRNAS, NOT_JUDGED, PIRNAS, Judgement, Reads

CALLS = ("piRNA", "other", "skipped")
REASONS = ("", "too short", "too long", "has N", "not trimmed", "not judged")
CLASSES = (
    "piRNA",
    "miRNA",
    "siRNA-sized",
    "tRNA",
    "rRNA",
    "snRNA or snoRNA",
    "simple repeat",
    "other",
)
# What most studies call piRNAs: every read of these lengths that is no known RNA.
RULE_LENGTHS = (24, 32)
# The stated lengths leave out this share of the piRNA reads at either end.
LENGTH_TAIL = 0.025


def summarise(
    reads: Reads, judgement: Judgement, call: np.ndarray, reason: np.ndarray, kind: np.ndarray
) -> dict[str, Any]:
    """`call`, `reason` and `kind` are indices into `CALLS`, `REASONS` and `CLASSES`."""
    library = reads.library
    counts, lengths, is_pirna = library.counts, library.encoded.lengths, call == 0
    total, called = int(counts.sum()), int(counts[is_pirna].sum())
    share = false_share = pirna_lengths = None
    if judgement.verdict != NOT_JUDGED and judgement.is_by_score:
        share = called / total
    elif judgement.verdict != NOT_JUDGED:
        expected = np.nan_to_num(judgement.chances) * counts
        share = round(float(expected.sum() / total), 6)
        false_share = round(float(1 - expected[is_pirna].sum() / called), 6) if called else 0.0
    if called:
        running = np.bincount(lengths[is_pirna], counts[is_pirna]).cumsum() / called
        pirna_lengths = np.searchsorted(running, [LENGTH_TAIL, 1 - LENGTH_TAIL]).tolist()
    by_rule = reads.is_judged & ~reads.is_known
    by_rule &= (lengths >= RULE_LENGTHS[0]) & (lengths <= RULE_LENGTHS[1])
    skipped = _totals(REASONS, reason, counts)
    return {
        "reads": total,
        "verdict": judgement.verdict,
        "pirna_share": share,
        "false_discovery_rate": false_share,
        "pirna_lengths": pirna_lengths,
        "called_from": "score" if judgement.is_by_score else "probability",
        "calls": _totals(CALLS, call, counts),
        "skipped": {name: n for name, n in skipped.items() if name and n},
        "composition": _totals(CLASSES, kind, counts),
        "called_by_length_rule": int(counts[by_rule].sum()),
        "evidence": _evidence(judgement),
        "input": list(library.notes),
    }


def describe(summary: Mapping[str, Any]) -> str:
    """The summary as it is printed."""
    total, calls = summary["reads"], summary["calls"]

    def of_all(n: int) -> str:
        return f"{n / max(total, 1):.1%}"

    skipped = ", ".join(f"{n:,} {reason}" for reason, n in summary["skipped"].items())
    totals = f"{total:,} reads: " + ", ".join(f"{n:,} {call}" for call, n in calls.items())
    classes = [f"{name} {of_all(n)}" for name, n in summary["composition"].items() if n]
    verdict = f"Verdict: {summary['verdict']}."
    if summary["verdict"] == PIRNAS and summary["called_from"] == "probability":
        verdict += (
            " They are mostly {}-{} nt long,".format(*summary["pirna_lengths"])
            + f" and an estimated {summary['pirna_share']:.1%} of all reads."
            + f" An estimated {summary['false_discovery_rate']:.1%} of the calls are false."
        )
    lines = [*summary["input"], f"{totals} ({skipped})." if skipped else f"{totals}."]
    if classes:
        lines.append(f"Classes: {', '.join(classes)}.")
    lines += [verdict, *summary["evidence"]]
    if total:
        lines.append(
            "Taking every {}-{} nt read that is no known RNA".format(*RULE_LENGTHS)
            + f" would call {of_all(summary['called_by_length_rule'])} of the reads."
        )
    return "\n".join(lines)


def _totals(names: Sequence[str], indices: np.ndarray, counts: np.ndarray) -> dict[str, int]:
    totals = np.bincount(indices, counts, len(names)).astype(np.int64)
    return dict(zip(names, totals.tolist(), strict=True))


def _evidence(judgement: Judgement) -> list[str]:
    signs, sentences = judgement.signs, [judgement.why] if judgement.why else []
    if signs is None:
        return sentences
    if judgement.verdict == NO_PIRNAS and signs.has_bias:
        return [
            "The reads start with U, but they do not overlap, and the model does not take them "
            "for piRNAs."
        ]
    if judgement.verdict == NO_PIRNAS:
        return [
            "No group of reads of a piRNA's length starts with U, or has A at position 10, "
            "clearly more often than chance. A hundred piRNA reads or fewer could go unnoticed."
        ]
    if signs.has_bias:
        sentences += [
            "Of the reads that look like piRNAs by all but their own end bases, "
            f"{signs.first_u:.0%} start with U ({signs.first_u_by_chance:.0%} would by chance). "
            f"Of the rest, {signs.tenth_a:.0%} have the A at position 10 that ping-pong leaves "
            f"({signs.tenth_a_by_chance:.0%} would by chance).",
            f"{signs.overlapping:.0%} of them overlap another read.",
        ]
    return sentences
