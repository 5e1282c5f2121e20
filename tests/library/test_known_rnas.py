import numpy as np

from pirnascope.library.known_rnas import KnownRNAs, shipped_known_rnas
from pirnascope.sequence.alphabet import encode
from pirnascope.simulate.species import random_dna


def test_a_read_is_known_exactly_if_it_shares_18_bases():
    rng = np.random.default_rng(0)
    rna = random_dna(rng, 300)
    reads = [
        random_dna(rng, rng.integers(12)) + rna[at : at + size] + random_dna(rng, rng.integers(12))
        for at, size in zip(rng.integers(280, size=2000), rng.integers(15, 21, 2000), strict=True)
    ]
    expected = [any(read[at : at + 18] in rna for at in range(len(read) - 17)) for read in reads]
    assert KnownRNAs().with_species({"rrnas": [rna]}).is_known(encode(reads)).tolist() == expected


def test_a_long_read_that_overlaps_a_mature_mirna_is_not_one():
    mirna = random_dna(np.random.default_rng(0), 22)
    known = KnownRNAs().with_species({"mirnas": [mirna]})
    assert known.classify(encode([mirna + "TT", "TACGGA" + mirna])).tolist() == ["miRNA", ""]


def test_random_reads_are_rarely_taken_for_known_rnas():
    text = random_dna(np.random.default_rng(0), 28 * 20_000)
    reads = encode(text[at : at + 28] for at in range(0, len(text), 28))
    assert shipped_known_rnas().is_known(reads).mean() < 0.001
