from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import weighted_loci
from pirnascope.genome.queries import Ranges
from pirnascope.library import signatures
from pirnascope.sequence.alphabet import to_codes

READS = st.lists(
    st.tuples(st.integers(0, 90), st.integers(24, 30), st.booleans(), st.integers(1, 9))
)


def loci_of(reads):
    return weighted_loci([(start, start + size, reverse, n) for start, size, reverse, n in reads])


@given(READS)
def test_signatures_equal_a_count_over_all_pairs_of_piles(reads):
    five, three = {False: Counter(), True: Counter()}, {False: Counter(), True: Counter()}
    for start, size, reverse, count in reads:
        first, last = (start + size - 1, start) if reverse else (start, start + size - 1)
        five[reverse][first] += count
        three[reverse][last] += count
    ping_pong = signatures.ping_pong_signature(loci_of(reads))
    for column, overlap in enumerate(signatures.OVERLAPS):
        pairs = [(n, five[True][at + overlap - 1]) for at, n in five[False].items()]
        assert ping_pong.lesser[0, column] == sum(map(min, pairs))
        assert ping_pong.products[0, column] == sum(a * b for a, b in pairs)
    phasing = signatures.phasing_signature(loci_of(reads))
    for column, gap in enumerate(signatures.GAPS):
        assert phasing.lesser[0, column] == sum(
            min(n, five[reverse][at + step * (gap + 1)])
            for reverse, step in ((False, 1), (True, -1))
            for at, n in three[reverse].items()
        )


@given(READS)
def test_the_partner_is_the_most_abundant_read_that_overlaps_by_ten(reads):
    ends = [start + size - 1 if reverse else start for start, size, reverse, _ in reads]
    partners = signatures.ping_pong_partners(loci_of(reads))
    for row, (_, _, reverse, _) in enumerate(reads):
        wanted = ends[row] + (-9 if reverse else 9), not reverse
        counts = [
            read[3] for read, end in zip(reads, ends, strict=True) if (end, read[2]) == wanted
        ]
        assert (reads[partners[row]][3] if row in partners else None) == max(counts, default=None)


def scattered(rng, n):
    return [(at, 26, bool(rng.integers(2)), 1) for at in rng.integers(0, 20_000, n)]


def test_one_tall_pair_moves_the_products_but_less_the_lesser_piles():
    background = scattered(np.random.default_rng(0), 3000)
    signature = signatures.ping_pong_signature(
        loci_of([*background, (30_000, 26, False, 5000), (29_984, 26, True, 1)])
    )
    assert signatures.ping_pong_product_z(signature) > 100
    assert abs(signatures.ping_pong_z(signature)) < 3


def test_ranges_have_their_own_z_and_a_handful_of_reads_has_none():
    pairs = [(at + shift, 26, shift < 0, 1) for at in range(99, 9000, 97) for shift in (0, -16)]
    few = [(50_000, 26, False, 9), (49_984, 26, True, 9), (49_980, 26, True, 1)]
    loci = loci_of(scattered(np.random.default_rng(0), 3000) + pairs + few)
    ranges = Ranges(np.array([0, 10_000, 40_000]), np.array([10_000, 20_000, 60_000]))
    planted, plain, handful = signatures.ping_pong_z(signatures.ping_pong_signature(loci, ranges))
    assert planted > 6
    assert abs(plain) < 3
    assert np.isnan(handful)


def test_three_reads_at_many_loci_are_still_a_handful():
    copies = range(0, 100_000, 1000)
    reads = [(100, 126, False), (84, 110, True), (80, 106, True)]
    loci = weighted_loci(
        [(at + start, at + end, reverse, 1) for start, end, reverse in reads for at in copies],
        rows=np.repeat([0, 1, 2], len(copies)),
    )
    assert np.isnan(signatures.ping_pong_z(signatures.ping_pong_signature(loci)))


@pytest.mark.parametrize("n_reads", [3000, 60_000])
def test_sequences_alone_show_ping_pong_and_end_bases_alone_do_not(n_reads):
    rng = np.random.default_rng(0)
    codes = rng.choice(4, (n_reads, 18), p=[0.32, 0.18, 0.18, 0.32])
    codes[::2, 0], codes[1::2, 9] = to_codes("T"), to_codes("A")
    assert not signatures.sequence_z(*signatures.sequence_signature(codes)) > 3
    codes[1::10, :10] = 3 - codes[::10, 9::-1]
    assert signatures.sequence_z(*signatures.sequence_signature(codes)) > 10
