import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pirnascope.library import signatures


def loci(*rows):
    table = pd.DataFrame(rows, columns=["start", "end", "reverse", "weight"])
    return table.reset_index(names="row")


@given(st.integers(1, 20), st.integers(24, 30))
def test_the_signature_peaks_at_the_planted_overlap(overlap, length):
    pair = loci((100, 126, False, 3.0), (100 + overlap - length, 100 + overlap, True, 2.0))
    signature = signatures.ping_pong_signature(pair)
    assert signature[signature > 0].to_dict() == {overlap: 2.0}
    assert signatures.ping_pong_partners(pair).to_dict() == ({0: 1, 1: 0} if overlap == 10 else {})


@pytest.mark.parametrize("reverse", [False, True])
def test_head_to_tail_reads_have_the_gap_zero(reverse):
    signature = signatures.phasing_signature(
        loci((100, 126, reverse, 1.0), (126, 153, reverse, 1.0))
    )
    assert signature[signature > 0].to_dict() == {0: 1.0}


def test_multi_mappers_alone_make_no_cluster(reference):
    unique = [(5000 + 30 * n, 5026 + 30 * n, False, 1.0) for n in range(20)]
    twice = loci(
        *[(at + 30 * n, at + 26 + 30 * n, False, 0.5) for at in (40_000, 70_000) for n in range(20)]
    )
    table = pd.concat([loci(*unique), twice.assign(row=100 + twice["row"] % 20)], ignore_index=True)
    clusters = signatures.find_clusters(table, reference.genome)
    assert clusters[["start", "end", "reads"]].to_numpy().tolist() == [[5000, 5596, 20]]
