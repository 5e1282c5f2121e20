import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import KERNELS, dna, two_classes
from pirnascope.learning.blocks import ragged
from pirnascope.papers.benchmark.evidence import BEST, PER_SIDE, PING_PONG, OverlapEvidence
from pirnascope.papers.ipirid.kernels.cluster import Neighbourhood
from pirnascope.papers.ipirid.kernels.context import FAR, MappedSequences
from pirnascope.papers.ipirid.kernels.patterns import PATTERNS, measure_patterns
from pirnascope.papers.ipirid.kernels.positions import SpecificPositions
from pirnascope.papers.ipirid.kernels.registry import build_kernel
from pirnascope.papers.ipirid.kernels.swarm import select_by_swarm
from pirnascope.papers.ipirid.kernels.windows import Transposons
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.sequence.presence import Lookup, presence_table
from pirnascope.sequence.tokens import N_ANCHORED, count_tokens, tokenise


def mapped_at(reference, *starts_of_each):
    rows = [(row, at, at + 25, False) for row, starts in enumerate(starts_of_each) for at in starts]
    loci = pd.DataFrame(rows, columns=["row", "start", "end", "reverse"])
    return MappedSequences(["TGAGGTAGTAGGTTGTATAGTTACG"] * len(starts_of_each), loci, reference)


@given(dna(1))
def test_patterns(sequence):
    assert len(PATTERNS) == 3588
    patterns = PATTERNS[::37]
    starts = [
        [m.start() for m in re.finditer(f"(?={p.replace('X', '.')})", sequence)] for p in patterns
    ]
    frequencies = [len(each) / len(sequence) for each in starts]
    assert measure_patterns([sequence], patterns, "frequency")[0] == pytest.approx(
        frequencies, abs=1e-5
    )
    assert measure_patterns([sequence], patterns, "position")[0].tolist() == [
        s[0] + 1 if s else 0 for s in starts
    ]


def test_the_swarm_prefers_complementary_columns_to_copies_of_the_best():
    rng, y = np.random.default_rng(0), np.repeat([0, 1], 500)
    X = rng.normal(size=(1000, 60)) + np.outer(y, [1] * 4 + [0.8] * 3 + [0] * 53)
    X[:, 1:4] = X[:, :1]
    chosen = select_by_swarm(X.astype("f4"), y, 4, 0)
    assert chosen[0] < 4
    assert chosen[1:].tolist() == [4, 5, 6]


def test_first_u_and_tenth_a(reference):
    sequences = ["TCCCCCCCCAC", "ACCCCCCCCCA", "T"]
    found = build_kernel("x", KERNELS["u1_a10"]).transform(
        MappedSequences(sequences, None, reference)
    )
    assert found.tolist() == [[1, 1], [0, 0], [1, 0]]


def test_positions_take_the_nearest_locus_and_drop_missing_tracks(reference):
    track, starts = reference.track("repeats"), [0, 20_000]
    gaps = [np.maximum(track["start"] - at - 25, at - track["end"]).clip(0).min() for at in starts]
    found = SpecificPositions(["gone", "repeats"]).transform(mapped_at(reference, starts, []))
    assert found.tolist() == [[min(gaps)], [FAR]]
    assert SpecificPositions(["gone"]).transform(mapped_at(reference, starts)).shape == (1, 0)


def test_transposons_around(reference):
    track, expected = reference.transposons, []
    for at in (100, 30_000):
        inside = (track["end"].clip(upper=at + 5025) - track["start"].clip(at - 5000)).clip(0)
        rows = [(track["kind"] == kind) & (inside > 0) for kind in ("LINE", "LTR")]
        expected.append(
            [track["identity"][r].sum() for r in rows] + [inside[r].sum() for r in rows]
        )
    found = Transposons({"LINE": 3, "LTR": 1}, 5000).transform(
        mapped_at(reference, [100], [30_000], [100, 30_000])
    )
    best = max(expected, key=lambda row: 3 * row[0] + row[1])
    assert found == pytest.approx(np.array([*expected, best]), abs=1e-3)


def test_neighbours_are_other_training_sequences():
    training = ragged(np.array([100, 110, 130, 135, 900]), np.array([1, 1, 2, 1]))
    neighbourhood = Neighbourhood(2)
    assert neighbourhood.fit_transform(training)[0].tolist() == [10, 30, 20]
    # The locus at 128 is in denser company than that at 5000. One sequence counts only once.
    found = neighbourhood.transform(ragged(np.array([5000, 128]), np.array([2, 0])))
    assert found.tolist() == [[2, 18, 20], [FAR] * 3]


def test_evidence_sees_overlaps_and_partners_but_not_its_own_group():
    text = "".join(two_classes(2)["sequence"])
    query, overlapping, partner = text[30:56], text[36:64], reverse_complement(text[14:40])
    evidence = OverlapEvidence().fit([overlapping, partner], [0, 1])
    sides = np.expm1(evidence.transform([query])[0, : 4 * PER_SIDE]).round().reshape(2, 2, -1)
    assert sides[:, :, BEST].tolist() == [[20, 0], [0, 10]]
    assert sides[1, 1, PING_PONG] == 1
    for groups, sees in (([0, 1], True), ([0, 0], False)):
        found = OverlapEvidence().fit_transform([query, overlapping], [1, 0], np.array(groups))
        assert found[0, : 4 * PER_SIDE].any() == sees


@given(st.lists(dna(0, 60, "ACGTN"), min_size=1, max_size=3))
def test_tokens(sequences):
    tokens, offsets = tokenise(encode(sequences), ("111", "1011"))
    assert (tokens < count_tokens(("111", "1011"))).all()
    last, bag = sequences[-1], tokens[offsets[-2] :].astype(int) - N_ANCHORED
    digits = last.translate(str.maketrans("ACGT", "0123"))
    solid, gapped = (re.findall(rf"(?=(\d{{{k}}}))", digits) for k in (3, 4))
    codes = [int(word, 4) for word in solid] + [64 + int(f"{w[0]}0{w[2:]}", 4) for w in gapped]
    assert bag[bag >= 0].tolist() == codes


def test_presence_runs():
    text = "".join(two_classes(2)["sequence"])
    table, reads = (
        presence_table([text[:40]]),
        [text[22:50], reverse_complement(text[:20]), text[50:80]],
    )
    assert Lookup(encode(reads)).matches(table)[:, 0].tolist() == [5, 0, 0]
    assert Lookup(encode(reads)).matches(table, reverse=True)[:, 0].tolist() == [0, 7, 0]
