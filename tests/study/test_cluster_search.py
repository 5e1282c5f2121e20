import numpy as np
import pytest

from helpers import weighted_loci
from pirnascope.genome.assembly import Chromosomes
from pirnascope.study.cluster_search import bin_reads, find_clusters, pool_bins

AXIS = Chromosomes(["a", "b"], [1_000_000, 1_000_000])


def reads(start, end, minus_share=0.0, count=1):
    places = np.arange(start, end - 25, 50)
    is_reverse = np.random.default_rng(start).random(len(places)) < minus_share
    return [(at, at + 26, reverse, count) for at, reverse in zip(places, is_reverse, strict=True)]


def clusters_of(places, rows=None):
    found = find_clusters(bin_reads(weighted_loci(places, rows)), AXIS)
    return [(round(start, -2), round(end, -2), *rest) for start, end, *rest in found.to_numpy()]


@pytest.mark.parametrize("depth", [1, 1000])
def test_strands_at_any_depth(depth):
    places = reads(10_000, 20_000, 0.05, depth) + reads(100_000, 110_000, 0.5, depth)
    places += reads(200_000, 210_000, 0.95, depth) + reads(210_200, 220_000, 0.05, depth)
    places += reads(300_000, 310_000, 0, depth) + reads(310_200, 320_000, 1, depth)
    found = clusters_of(places)
    assert [each[2:] for each in found] == [
        ("+", "one strand"),
        ("both", "both strands"),
        ("-", "divergent"),
        ("+", "divergent"),
        ("+", "one strand"),
        ("-", "one strand"),
    ]
    starts = [10_000, 100_000, 200_000, 210_200, 300_000, 310_200]
    assert [each[0] for each in found] == pytest.approx(starts, abs=300)


def test_a_pile_is_no_cluster_and_does_not_turn_a_clusters_strand():
    pile = [(50_090 + shift, 50_116 + shift, True, 5000) for shift in range(30)]
    assert clusters_of(pile) == []
    assert clusters_of(pile + reads(45_000, 55_000, count=9)) == [
        (45_000, 55_000, "+", "one strand")
    ]


def test_multi_mappers_extend_a_cluster_but_make_none():
    unique, inside, copy = reads(10_000, 12_000), reads(12_000, 30_000), reads(512_000, 530_000)
    shared = len(unique) + np.arange(len(inside))
    rows = np.concatenate([np.arange(len(unique)), shared, shared])
    assert clusters_of(unique + inside + copy, rows) == [(10_000, 30_000, "+", "one strand")]


def test_a_strong_cluster_does_not_reach_out_to_a_few_stray_reads():
    strays = reads(3000, 3200) + reads(28_000, 28_200)
    found = clusters_of(reads(10_000, 20_000, count=20) + strays)
    assert [each[:2] for each in found] == [(10_000, 20_000)]


def test_no_cluster_spans_two_chromosomes():
    found = clusters_of(reads(995_000, 1_000_000) + reads(1_000_100, 1_005_000))
    assert [each[:2] for each in found] == [(995_000, 1_000_000), (1_000_100, 1_005_000)]


def test_libraries_too_thin_alone_make_a_cluster_together():
    thin = [reads(10_000, 20_000)[first::40] for first in range(0, 40, 5)]
    assert not any(map(clusters_of, thin))
    pooled = pool_bins(bin_reads(weighted_loci(each)) for each in thin)
    assert len(find_clusters(pooled, AXIS)) == 1
