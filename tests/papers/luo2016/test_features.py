import math
import pickle
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from helpers import dna, sequences_of, two_classes
from pirnascope.genome.seqmap import read_closest_targets
from pirnascope.learning import fixed_feature as base
from pirnascope.papers.luo2016.psednc import STEP_PROPERTIES, PseDNC
from pirnascope.papers.shared.profiles import MismatchProfile, SpectrumProfile, SubsequenceProfile
from pirnascope.papers.shared.pssm import make_pssm
from pirnascope.papers.shared.triplets import LSSTE, duplexfold
from pirnascope.sequence.alphabet import kmers, reverse_complement


@given(dna(letters="ACGTN"), st.integers(1, 4), st.integers(0, 3))
def test_spectrum_and_mismatch_profiles(sequence, k, m):
    m, words = m % k, [sequence[at : at + k] for at in range(len(sequence) - k + 1)]
    words = [word for word in words if "N" not in word]
    near = [
        sum(sum(map(str.__ne__, kmer, word, strict=True)) <= m for word in words)
        for kmer in kmers(k)
    ]
    assert MismatchProfile(k, m).transform([sequence])[0].tolist() == near
    assert SpectrumProfile(k).transform([sequence])[0].tolist() == list(map(words.count, kmers(k)))


@given(dna(0, 14, "ACGTN"), st.integers(1, 5), st.sampled_from([0, 0.3, 0.9, 1]))
def test_subsequence_profile(sequence, k, delta):
    expected = dict.fromkeys(kmers(k), 0.0)
    for positions in combinations(range(len(sequence)), k):
        word, span = "".join(sequence[at] for at in positions), positions[-1] - positions[0] + 1
        if word in expected:
            expected[word] += 1 if span == k else delta**span
    found = SubsequenceProfile(k, delta).transform([sequence])[0]
    assert found == pytest.approx(list(expected.values()), rel=1e-4, abs=1e-6)


def test_the_papers_example_and_dimensions():
    found = SubsequenceProfile(3, 0.5).transform(["AACTACG"])[0, kmers(3).index("AAC")]
    assert found == pytest.approx(1 + 2 * 0.5**6 + 0.5**5)
    for profile in (SpectrumProfile(), MismatchProfile(), SubsequenceProfile()):
        assert profile.transform(["acgu" * 6]).tolist() == profile.transform(["ACGT" * 6]).tolist()
        assert len(profile.get_feature_names_out()) == 1364


@given(dna(12), st.integers(0, 10))
def test_psednc(sequence, lam):
    steps = [sequence[at : at + 2] for at in range(len(sequence) - 1)]
    values = [
        STEP_PROPERTIES.get(step) or STEP_PROPERTIES[reverse_complement(step)] for step in steps
    ]
    thetas = [
        np.mean(
            [np.mean(np.subtract(a, b) ** 2) for a, b in zip(values, values[rank:], strict=False)]
        )
        for rank in range(1, lam + 1)
    ]
    expected = [steps.count(step) / len(steps) for step in kmers(2)] + [0.05 * t for t in thetas]
    found = PseDNC(lam).transform(["AC", sequence])[1]
    assert found == pytest.approx(np.divide(expected, 1 + 0.05 * sum(thetas)), abs=1e-6)


def test_pssm_is_learned_from_the_training_positives():
    pssm = make_pssm(4).fit(["TAC", "TCCGG", "GAC", "AAAA"], [1, 1, 1, 0])
    expected = [math.log(4 * 2 / 3), math.log(4 * 1 / 3), math.log(4e-10 / 3), 0]
    assert pssm.transform(["TCA"])[0] == pytest.approx(expected)


@given(dna(18), dna(18))
def test_lsste(sequence, target):
    (start, structure), expected = duplexfold([(sequence, target)])[0], np.zeros(32)
    patterns = ["...", "..)", ".).", ".))", ")..", ").)", ")).", ")))"]
    for at in range(1, len(structure) - 1):
        expected[
            4 * patterns.index(structure[at - 1 : at + 2]) + "AGCT".index(sequence[start + at])
        ] += 1
    found = LSSTE().transform([(sequence, target), (sequence, "")])
    assert found[0] == pytest.approx(expected / max(expected.sum(), 1))
    assert not found[1].any()


def test_lsste_against_the_authors_values(mirror):
    """Their RNAplex was older, and today's agrees with it no better than this."""
    prefix = f"{mirror}/luo2016/human_posi_"
    targets, sequences = (
        read_closest_targets(prefix + "seqmap_out"),
        sequences_of(prefix + "samples.fasta")[:500],
    )
    theirs = np.loadtxt(prefix + "lsste_feature.fasta", comments=">")[:500]
    ours = LSSTE().transform([(sequence, targets[sequence]) for sequence in sequences])
    assert np.isclose(ours, theirs, atol=1e-6).all(axis=1).mean() > 0.58


@pytest.mark.parametrize(
    "feature",
    [SpectrumProfile(2), MismatchProfile(3), SubsequenceProfile(2, 0.5), PseDNC(), make_pssm()],
)
def test_features_work_in_scikit_learn(feature):
    data = two_classes(150)
    pipeline = make_pipeline(
        pickle.loads(pickle.dumps(clone(feature))), LogisticRegression(max_iter=500)
    )
    assert (
        cross_val_score(pipeline, data["sequence"], data["label"], scoring="roc_auc").mean() > 0.65
    )


def test_parallel_batches_give_the_same_matrix(monkeypatch):
    monkeypatch.setattr(base, "ROWS_PER_TASK", 7)
    sequences = two_classes(20)["sequence"]
    assert (
        base.transform_in_parallel(PseDNC(), sequences, 2) == PseDNC().transform(sequences)
    ).all()
