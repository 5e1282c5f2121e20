"""From a sample of a file's reads and what the user stated, to its layout or a refusal."""

from typing import Any, NamedTuple

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.reads import WIDEST_WINDOW, Reads
from pirnascope.library.layout import adapters
from pirnascope.library.layout.columns import (
    FEWEST_RNAS,
    SHORTEST_RNA,
    last_bases,
    reverse_complements,
    rna_weights,
)
from pirnascope.library.layout.cuts import CLEAR_LEAD, Cuts, Setting, choose_cuts
from pirnascope.library.layout.evidence import Evidence, damped, gather_evidence
from pirnascope.library.layout.kits import ADAPTERS, KITS, SECOND_MATE_ADAPTERS, Kit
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

# Reads that all have one length, which few small RNAs have, must still carry an adapter.
RAW_RUN, RAW_LENGTH = 50, 32
# Fewer reads without an adapter are a list, however they are saved.
FEWEST_TO_RECUT = 20
# Among this many RNAs, even a faint sign of extra bases would show.
PLENTY_OF_RNAS = 2000
READS_FOR_DIRECTION = 3000
MATE_LEAD = 12
# No kit puts more bases between the insert and its first adapter.
MOST_BEFORE_ADAPTER = 20
_SECOND_MATES = (
    "these are second mates, which show each RNA backwards: give the first mates (R1) alone"
)


class Source(NamedTuple):
    """`is_list` is for text with hardly any copies. `clipped` are a BAM's usual soft clips."""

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
    room = adapters.cycles_of(reads) - sum(layout.cuts)
    if room - SAFE_OVERLAP >= adapters.LONGEST_RNA:
        layout = layout._replace(overlap=SAFE_OVERLAP)
    return Finding(layout, basis, max(room - layout.overlap, 0))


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
    adapter = (
        stated
        or adapters.recognise_adapter(reads, weights, source.is_list)
        or _adapter_of_kit(reads, weights)
    )
    if adapter and any(mate[:16] in adapter for mate in SECOND_MATE_ADAPTERS):
        raise InputError(_SECOND_MATES)
    is_whole_run = (
        weights.sum() >= (RAW_RUN if source.is_list else FEWEST_RNAS)
        and adapters.has_one_length(reads)
        and adapters.cycles_of(reads) >= (adapters.LONGEST_RNA if source.is_list else RAW_LENGTH)
    )
    looks = f"the reads have {adapters.cycles_of(reads)} nt and look untrimmed, but"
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


def _adapter_of_kit(reads: Reads, weights: np.ndarray) -> str | None:
    """A run can end before the adapter, and still show the kit by the letters at its start."""
    if adapters.has_one_length(reads) and adapters.looks_raw(reads):
        for kit in KITS.values():
            is_marked = wrong_letters(reads, kit.before) <= 1
            if kit.before[0].strip("NX") and weights @ is_marked > max(
                weights.sum() / 2, FEWEST_RNAS
            ):
                return kit.adapter
    return None


def _infer_cuts(
    sample: Tally, layout: Layout, setting: Setting, options: ReadingOptions
) -> tuple[Layout, str]:
    pieces, counts, is_open = _distinct_pieces(sample, layout)
    if len(pieces) < (1 if setting.adapter else FEWEST_TO_RECUT):
        cuts = setting.stated[0] or 0, setting.stated[1] or 0
        return _with_cuts(layout, cuts, []), "too few reads to check for extra bases"
    # Only first mates run into a listed adapter.
    could_be_mates = not setting.is_list and setting.adapter not in ADAPTERS
    if could_be_mates and _runs_backwards(pieces[~is_open], counts[~is_open]):
        raise InputError(f"{_SECOND_MATES}. If they are meant so, give --trimmed or --kit")

    evidence = gather_evidence(pieces, counts, is_open)
    choice = choose_cuts(pieces, is_open, evidence, setting)
    is_confirmed = choice.support >= 1
    settle = "give --kit, or --cut-5 and --cut-3" + ("" if setting.adapter else ", or --trimmed")
    if choice.lead < CLEAR_LEAD:
        raise InputError(
            "the reads leave in doubt whether to cut {} nt before each insert and {} after, "
            "or {} and {}: {}".format(*choice.cuts, *choice.runner_up, settle)
        )
    if not setting.adapter and any(choice.cuts) and adapters.has_one_length(pieces):
        raise InputError(f"the reads have extra bases, but no adapter shows their end: {settle}")
    if setting.adapter and not options.adapter and setting.stated == (None, None):
        if choice.cuts[1] > MOST_BEFORE_ADAPTER:
            raise InputError("the inserts end well before any known adapter: give --adapter")
        # Identical copies are some sign that no base is random.
        could_hide = RAW_RUN <= evidence.n_rnas < PLENTY_OF_RNAS and np.mean(counts > 1) < 0.05
        if could_hide and not is_confirmed and len(choice.kits) != 1:
            raise InputError(f"nothing in the reads shows where their inserts start: {settle}")
    barcodes = evidence.five.is_barcode, evidence.three.is_barcode
    layout = _with_cuts(layout, choice.cuts, choice.kits, barcodes)
    return layout, "confirmed by the reads" if is_confirmed else "no sign of extra bases"


def _distinct_pieces(sample: Tally, layout: Layout) -> tuple[Reads, np.ndarray, np.ndarray]:
    """The reads up to their adapter, their counts, and which are open: they end before it."""
    # Short stubs are too often chance to show where inserts end.
    sure = layout._replace(overlap=max(layout.overlap, adapters.SHORTEST_STUB))
    pieces, fits = before_adapter(sample.reads, sure)
    is_open = ~fits & bool(layout.adapter)
    is_used = (pieces.lengths >= SHORTEST_RNA) & (pieces.lengths <= WIDEST_WINDOW)
    # Pieces that are far longer than the others have mostly run past a misread adapter.
    usual = np.median(pieces.lengths[is_used & fits]) if (is_used & fits).any() else 0
    rows = np.flatnonzero(is_used & (is_open | (fits & (pieces.lengths <= usual + 20))))
    distinct = Tally.of(pieces[rows], sample.counts[rows], is_open[rows].astype(np.int64))
    pieces, counts, tags, _ = distinct.collapsed()
    return pieces, counts, tags > 0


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


def _with_cuts(
    layout: Layout, cuts: Cuts, kits: list[Kit], barcodes: tuple[Any, Any] = ((), ())
) -> Layout:
    """With a kit's patterns if one has these cuts. Otherwise all but barcodes may be a UMI."""
    kits = [*kits, *(kit for kit in KITS.values() if kit.adapter == layout.adapter and kit.behind)]
    for kit in kits:
        if kit.cuts == cuts:
            behind = kit.behind if layout.adapter == kit.adapter else ""
            return layout._replace(before=kit.before, after=kit.after, behind=behind)
    before, after = (
        "".join("X" if at < len(is_barcode) and is_barcode[at] else "N" for at in range(cut))
        for cut, is_barcode in zip(cuts, barcodes, strict=True)
    )
    return layout._replace(before=(before,), after=(after[::-1],))
