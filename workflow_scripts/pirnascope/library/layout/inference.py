"""From a sample of a file's reads and what the user stated, to its layout or a refusal."""

from typing import NamedTuple

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.reads import WIDEST_WINDOW, Reads
from pirnascope.library.layout import adapters
from pirnascope.library.layout.columns import last_bases, reverse_complements, rna_weights
from pirnascope.library.layout.cuts import CLEAR_LEAD, Cuts, Setting, choose_cuts
from pirnascope.library.layout.evidence import Evidence, damped, gather_evidence
from pirnascope.library.layout.kits import KITS, SECOND_MATE_ADAPTERS, Kit
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.library.tally import Tally
from pirnascope.library.trimming import (
    NOT_FOUND,
    SAFE_OVERLAP,
    SEED_LENGTH,
    Layout,
    before_adapter,
    find_adapter,
    without_padding,
    wrong_letters,
)
from pirnascope.sequence.alphabet import UNKNOWN

# This many reads, all of one length that no small RNA has, must still carry an adapter.
RAW_RUN, RAW_LENGTH = 50, 32
# Fewer reads without an adapter are a list, however they are saved.
FEWEST_TO_RECUT = 20
# Among this many RNAs, even a faint sign of extra bases would show.
PLENTY_OF_RNAS = 2000
READS_FOR_DIRECTION = 3000
MATE_LEAD = 12
_SECOND_MATES = (
    "these are second mates, which show each RNA backwards: give the first mates (R1) alone"
)


class Source(NamedTuple):
    """`is_list` is for FASTA or a table without counts. `clipped` are a BAM's usual soft clips."""

    is_list: bool = False
    clipped: Cuts = (0, 0)


class Finding(NamedTuple):
    """`basis` says what the layout rests on. `longest_insert` is None unless the run limits it."""

    layout: Layout
    basis: str
    longest_insert: int | None = None


def infer_layout(sample: Tally, options: ReadingOptions, source: Source) -> Finding:
    """`sample` has distinct reads in a random order. Raises `InputError` where they leave doubt."""
    kit = KITS[options.kit] if options.kit else None
    stated = _stated_cuts(options, kit)
    sample = sample.take(np.flatnonzero(sample.reads.lengths > 0))
    if options.trimmed or not len(sample.reads):
        layout = _with_cuts(Layout(), (stated[0] or 0, stated[1] or 0), [kit] if kit else [])
        return Finding(layout, "as stated" if options.trimmed else "no reads")

    is_padded = _is_padded(sample.reads)
    reads = without_padding(sample.reads) if is_padded else sample.reads
    weights = rna_weights(reads, last_start=16)
    layout = _adapter_layout(reads, weights, options, source)._replace(is_padded=is_padded)
    is_raw = bool(layout.adapter) and not layout.is_optional
    if stated[0] is not None and stated[1] is not None:
        layout = _with_cuts(layout, (stated[0], stated[1]), [kit] if kit else [])
        basis = "as stated"
    else:
        is_list = source.is_list and not is_raw
        clipped = (source.clipped[0], 0) if is_raw else source.clipped
        setting = Setting(layout.adapter if is_raw else None, stated, is_list, clipped)
        layout, basis = _infer_cuts(sample, layout, setting, options)
    if not is_raw or not adapters.has_one_length(reads):
        return Finding(layout, basis)
    if reads.longest - sum(layout.cuts) - SAFE_OVERLAP >= adapters.LONGEST_RNA:
        layout = layout._replace(overlap=SAFE_OVERLAP)
    return Finding(layout, basis, max(reads.longest - sum(layout.cuts) - layout.overlap, 0))


def _stated_cuts(options: ReadingOptions, kit: Kit | None) -> tuple[int | None, int | None]:
    cut_5, cut_3 = kit.cuts if kit else (None, None)
    return (
        cut_5 if options.cut_5 is None else options.cut_5,
        cut_3 if options.cut_3 is None else options.cut_3,
    )


def _is_padded(reads: Reads) -> bool:
    ends_in_n = (last_bases(reads, 1)[:, 0] == UNKNOWN) & (without_padding(reads).lengths > 0)
    return ends_in_n.sum() >= max(5, len(reads) / 5)


def _adapter_layout(
    reads: Reads, weights: np.ndarray, options: ReadingOptions, source: Source
) -> Layout:
    stated = options.adapter or (KITS[options.kit].adapter if options.kit else None)
    adapter = stated or adapters.recognise_adapter(reads, weights) or _adapter_of_kit(reads)
    if adapter and any(mate[:16] in adapter for mate in SECOND_MATE_ADAPTERS):
        raise InputError(_SECOND_MATES)
    is_whole_run = (
        len(reads) >= RAW_RUN
        and adapters.has_one_length(reads)
        and reads.longest >= (adapters.LONGEST_RNA if source.is_list else RAW_LENGTH)
    )
    looks = f"the reads have {reads.longest} nt and look untrimmed, but"
    if not adapter:
        if is_whole_run:
            raise InputError(
                f"{looks} no adapter shows in them: give --adapter or --kit, or else --trimmed"
            )
        return Layout(has_strays=True)
    if stated and not is_whole_run and not adapters.is_common(reads, weights, stated):
        # Someone has taken it off most reads already.
        return Layout(stated, overlap=min(SEED_LENGTH, len(stated)), is_optional=True)
    overlap = adapters.shortest_telling_stub(reads, weights, adapter)
    if options.adapter and np.mean(find_adapter(reads, adapter, overlap) != NOT_FOUND) < 0.01:
        raise InputError(f"{looks} hardly any has the adapter {adapter}: check --adapter")
    return Layout(adapter, overlap=overlap)


def _adapter_of_kit(reads: Reads) -> str | None:
    """A run can end before the adapter, and still show the kit by the letters at its start."""
    if adapters.has_one_length(reads) and adapters.looks_raw(reads):
        for kit in KITS.values():
            is_marked = wrong_letters(reads, kit.before) <= 1
            if kit.before[0].strip("NX") and is_marked.mean() > 0.5:
                return kit.adapter
    return None


def _infer_cuts(
    sample: Tally, layout: Layout, setting: Setting, options: ReadingOptions
) -> tuple[Layout, str]:
    # Short stubs are too often chance to show where inserts end.
    sure = layout._replace(overlap=max(layout.overlap, adapters.SHORTEST_STUB))
    pieces, fits = before_adapter(sample.reads, sure)
    # Reads that end before the adapter still show where inserts start.
    is_open = ~fits if setting.adapter else np.zeros(len(fits), bool)
    is_sized = (pieces.lengths >= adapters.SHORTEST_RNA) & (pieces.lengths <= WIDEST_WINDOW)
    rows = np.flatnonzero((fits | is_open) & is_sized)
    distinct = Tally.of(pieces[rows], sample.counts[rows], is_open[rows].astype(np.int64))
    pieces, counts, is_open, _ = distinct.collapsed()
    if len(pieces) < (1 if setting.adapter else FEWEST_TO_RECUT):
        cuts = setting.stated[0] or 0, setting.stated[1] or 0
        return _with_cuts(layout, cuts, []), "too few reads to check for extra bases"

    evidence = gather_evidence(pieces, counts, is_open > 0)
    if not setting.is_list and _runs_backwards(pieces[is_open == 0], counts[is_open == 0]):
        raise InputError(f"{_SECOND_MATES}. If they are meant so, give --trimmed or --kit")
    choice = choose_cuts(pieces, is_open > 0, evidence, setting)
    settle = "give --kit, or --cut-5 and --cut-3" + ("" if setting.adapter else ", or --trimmed")
    if choice.lead < CLEAR_LEAD:
        raise InputError(
            "the reads leave in doubt whether to cut {} nt before each insert and {} after, "
            "or {} and {}: ".format(*choice.cuts, *choice.runner_up)
            + settle
        )
    if not setting.adapter and any(choice.cuts) and adapters.has_one_length(pieces):
        raise InputError(f"the reads have extra bases, but no adapter shows their end: {settle}")
    is_confirmed = choice.support >= 1
    has_duplicates = np.mean(counts > 1) >= 0.05
    could_hide = RAW_RUN <= evidence.n_rnas < PLENTY_OF_RNAS and not has_duplicates
    is_guess = not options.adapter and options.cut_5 is None
    if setting.adapter and is_guess and not is_confirmed and could_hide:
        raise InputError(f"nothing in the reads shows where their inserts start: {settle}")
    layout = _with_cuts(layout, choice.cuts, choice.kits)
    return layout, "confirmed by the reads" if is_confirmed else "no sign of extra bases"


def _runs_backwards(pieces: Reads, counts: np.ndarray) -> bool:
    """Whether the reverse complements look much more like small RNAs than the reads do."""
    pieces, counts = pieces[:READS_FOR_DIRECTION], counts[:READS_FOR_DIRECTION]
    if len(pieces) < FEWEST_TO_RECUT:
        return False
    is_open = np.zeros(len(pieces), bool)
    forward = gather_evidence(pieces, counts, is_open)
    backward = gather_evidence(reverse_complements(pieces), counts, is_open)

    def likeness(evidence: Evidence) -> float:
        starts = evidence.first_u + evidence.known_starts
        return float(starts.max() + damped(np.array(2 * evidence.n_known)))

    return likeness(backward) > likeness(forward) + MATE_LEAD and (
        backward.n_known >= forward.n_known / 2 or forward.n_known < 5
    )


def _with_cuts(layout: Layout, cuts: Cuts, kits: list[Kit]) -> Layout:
    """With a kit's patterns if one has these cuts. Otherwise any cut base may be of a UMI."""
    kits = [kit for kit in kits if kit.cuts == cuts]
    kits += [kit for kit in KITS.values() if kit.adapter == layout.adapter and not any(kit.cuts)]
    if kits and kits[0].cuts == cuts:
        behind = kits[0].behind if layout.adapter == kits[0].adapter else ""
        return layout._replace(before=kits[0].before, after=kits[0].after, behind=behind)
    return layout._replace(before=("N" * cuts[0],), after=("N" * cuts[1],))
