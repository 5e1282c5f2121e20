"""The fast groupings against literal ones."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import connected_components

from pirnascope.library.caller.overlaps import find_overlaps, ping_pong_surprise
from pirnascope.library.caller.places import REACH, Places
from pirnascope.library.caller.starts import find_starts
from pirnascope.sequence.alphabet import reverse_complement
from populations import library_of, pirnas


def starts_of(library):
    rows = np.arange(len(library.counts))
    return find_starts(library.encoded, library.counts, rows, range(23, 36))


@pytest.fixture(params=range(3))
def starts(request):
    return starts_of(library_of(pirnas(np.random.default_rng(request.param), 200)))


def test_a_start_holds_its_ragged_ends_and_misread_copies():
    rna, misread = "TGACCTAGGCATTCGATCGGATACGTTA", "TGACCTTGGCATTCGATCGGATACGTTA"
    library = library_of([rna[:21]] * 30 + [rna] * 5 + [rna[:26], misread, rna[1:]])
    starts = starts_of(library)
    assert starts.reads.decode() == [rna[1:], rna]
    assert starts.counts.tolist() == [1, 37]


def test_overlaps_and_contigs(starts):
    reads, k = starts.reads.decode(), starts.prefix_length
    linked = np.zeros((len(reads), len(reads)))
    for one, other in combinations(range(len(reads)), 2):
        first, second = reads[one], reads[other]
        linked[one, other] = linked[other, one] = (
            first[:k] in second or second[:k] in first or second[:k] in reverse_complement(first)
        )
    values, overlaps = np.arange(len(reads)), find_overlaps(starts, 2)
    assert linked.sum() > 100
    assert overlaps.sum_over_neighbours(values).tolist() == (linked @ values).tolist()
    groups = connected_components(linked)[1]
    contigs = overlaps.find_contigs(votes=np.zeros(len(reads)))
    assert ((groups[:, None] == groups) == (contigs[:, None] == contigs)).all()
    assert len(set(overlaps.find_contigs(votes=np.full(len(reads), 20)))) > len(set(contigs))


def test_ping_pong_partners(starts):
    heads = [read[:10] for read in starts.reads.decode()]
    expected = [reverse_complement(head) in set(heads) - {head} for head in heads]
    assert any(expected)
    assert (ping_pong_surprise(starts, np.ones(len(heads), bool)) > 0).tolist() == expected


def test_sums_over_nearby_loci(starts):
    rng, n = np.random.default_rng(0), len(starts.counts)
    owners, at = rng.integers(n, size=400), rng.integers(20_000, size=400)
    loci = pd.DataFrame({"row": starts.rows[owners], "start": at, "end": at + 1, "reverse": False})
    values, shares = rng.random(n), 1 / np.bincount(owners)[owners]
    is_near = (np.abs(at[:, None] - at) <= REACH) & (owners[:, None] != owners)
    expected = np.bincount(owners, shares * (is_near @ (values[owners] * shares)), n)
    assert Places(starts, loci).sum_over_neighbours(values) == pytest.approx(expected)
