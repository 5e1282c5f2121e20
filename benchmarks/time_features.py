"""Luo's features and the readers on one core, beside a literal Python version of each."""

from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd

from harness import MIRROR, luo_set, record, timed
from pirnascope.io.annotations import read_annotations
from pirnascope.papers.benchmark.composition import Complexity, Composition
from pirnascope.papers.benchmark.evidence import OverlapEvidence
from pirnascope.papers.luo2016.features import FEATURES, compute_feature
from pirnascope.papers.luo2016.psednc import _STEP_DISTANCES
from pirnascope.sequence.alphabet import kmers

KMERS = {k: kmers(k) for k in range(1, 6)}


def words(text, k):
    return [text[at : at + k] for at in range(len(text) - k + 1)]


def spectrum(text):
    return [
        counts[kmer] for k in KMERS for counts in [Counter(words(text, k))] for kmer in KMERS[k]
    ]


def mismatch(text):
    near = Counter(
        neighbour
        for k in KMERS
        for w in words(text, k)
        for neighbour in (
            {w[:at] + b + w[at + 1 :] for at in range(k) for b in "ACGT"} if k > 2 else [w]
        )
    )
    return [near[kmer] for k in KMERS for kmer in KMERS[k]]


def subsequence(text):
    found = {
        k: Counter(map("".join, combinations(text, k)) if k > 2 else words(text, k)) for k in KMERS
    }
    return [found[k][kmer] for k in KMERS for kmer in KMERS[k]]


def psednc(text):
    steps = [KMERS[2].index(step) for step in words(text, 2)]
    theta = 0.05 * np.mean(_STEP_DISTANCES[steps[:-1], steps[1:]])
    return np.append(np.bincount(steps, minlength=16) / len(steps), theta) / (1 + theta)


data = pd.concat([luo_set("mouse"), luo_set("fly")]).sample(frac=1, random_state=0)
for size in (15_000, 150_000):
    sequences, total = np.resize(data["sequence"].to_numpy(), size).tolist(), 0
    for literal in (spectrum, mismatch, subsequence, psednc):
        feature = FEATURES[literal.__name__]()
        seconds, _ = timed(lambda f=feature, s=sequences: len(f.transform(s)), repeats=3)
        slow, expected = timed(lambda f=literal, s=sequences: list(map(f, s[:50])))
        np.testing.assert_allclose(feature.transform(sequences[:50]), expected, rtol=1e-5)
        record(literal.__name__, sequences=size, per_s=size / seconds, baseline_per_s=50 / slow)
        total += seconds
    record("the four together", sequences=size, per_s=size / total)
    for feature in (FEATURES["pssm"](), Composition(), Complexity()):
        record(
            type(feature).__name__,
            sequences=size,
            per_s=size / timed(feature.transform, sequences, repeats=2)[0],
        )
    evidence = OverlapEvidence().fit(data["sequence"][:15_000], data["label"][:15_000])
    record("OverlapEvidence", sequences=size, per_s=size / timed(evidence.transform, sequences)[0])

pairs = data[:3000].assign(target=data["sequence"][:3000])
record("lsste", sequences=3000, per_s=3000 / timed(compute_feature, pairs, "lsste", {})[0])
for name in ("human/hg38.chr21_chr22.rmsk.out.gz", "fly/dm6.refseq_exons.bed.gz"):
    seconds, table = timed(read_annotations, MIRROR / name, repeats=2)
    record(f"read {name}", sequences=len(table), per_s=len(table) / seconds)
