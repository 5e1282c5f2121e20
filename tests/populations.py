"""Generated populations of small RNAs, for the tests of the caller."""

from collections import Counter

import numpy as np

from pirnascope.library.reading import Library
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.simulate.species import random_dna


def pieces(rng, n, source_length, lengths, first=None, spread=1.0):
    """Reads of a random source. `first` multiplies the odds of starting at some bases."""
    source = random_dna(rng, source_length + 100)
    odds = np.array([(first or {}).get(base, 1) for base in source[40:-60]], float)
    odds *= rng.lognormal(0, spread, len(odds))
    starts = 40 + rng.choice(len(odds), n, p=odds / odds.sum())
    sizes = np.clip(rng.normal(*lengths, n).round(), 18, 40).astype(int)
    return source, starts, sizes


def reads(rng, n, source_length, lengths, first=None):
    source, starts, sizes = pieces(rng, n, source_length, lengths, first)
    return [source[at : at + size] for at, size in zip(starts, sizes, strict=True)]


def pirnas(rng, n, length=28, ping_pong=0.2):
    source, starts, sizes = pieces(rng, n, 8 * n, (length, 1.2), {"T": 10})
    return [
        reverse_complement(source[at + 10 - size : at + 10])
        if rng.random() < ping_pong
        else source[at : at + size]
        for at, size in zip(starts, sizes, strict=True)
    ]


def debris(rng, n):
    return reads(rng, n, 8 * n, (24, 7))


def footprints(rng, n, first=None):
    return reads(rng, n, 8 * n, (28, 1.2), first)


def library_of(sequences, **fields):
    counts = Counter(sequences)
    rows = list(counts)
    untrimmed = np.zeros(len(rows), bool)
    return Library(encode(rows), rows, np.array(list(counts.values()), int), untrimmed, **fields)
