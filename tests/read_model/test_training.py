import numpy as np
import pytest

from helpers import two_classes
from pirnascope.read_model.decoys import cut_fragments, random_reads
from pirnascope.read_model.ensemble import SHAPES, Ensemble
from pirnascope.read_model.examples import TrainingSet
from pirnascope.read_model.held_out import NEW_PIRNA, OVERLAPPING_PIRNA, hold_out
from pirnascope.read_model.network import EXTRA_SCALE, HIDDEN
from pirnascope.read_model.predictor import N_TOKENS
from pirnascope.read_model.training import train_read_model
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.sequence.presence import presence_table
from pirnascope.sequence.tokens import tokenise
from pirnascope.simulate.species import random_dna


def test_merged_rows_give_the_networks_own_odds():
    rng = np.random.default_rng(0)
    weights = rng.normal(0, 0.1, (3, N_TOKENS + 2, HIDDEN)).astype(np.float32)
    reads = encode(random_reads(np.arange(7, 50), rng))
    extra = rng.integers(N_TOKENS - 100, N_TOKENS, (43, 5)).astype(np.uint32)
    bags, expected = tokenise(reads, SHAPES), []
    for bag, more in zip(np.split(bags.tokens, bags.offsets[1:-1]), extra, strict=True):
        hidden = weights[:, -2] + weights[:, bag].sum(1) + EXTRA_SCALE * weights[:, more].sum(1)
        hidden[:, 1:] = np.maximum(hidden[:, 1:], 0)
        expected.append((hidden * weights[:, -1]).sum(axis=1).mean())
    assert Ensemble(weights).log_odds(reads, extra) == pytest.approx(expected, abs=1e-4)


def test_the_length_range_is_learned_and_threads_change_nothing():
    rng = np.random.default_rng(0)
    pirnas = ["T" + read for read in random_reads(np.full(900, 20), rng)]
    one, two = (train_read_model(TrainingSet(pirnas[:600]), 1, n_jobs=n) for n in (1, 2))
    assert one.card["pirna_lengths"] == (21, 21)
    assert np.isnan(one.score(["T" + "ACG" * 10, "TACGN" + pirnas[0][5:], ""])).all()
    assert (one.score(pirnas) == two.score(encode(pirnas), threads=2)).all()
    assert np.mean(one.score([pirna + "CAGT" for pirna in pirnas[600:]]) > 0.5) < 0.02
    assert len(one.score([])) == 0


def test_the_guard_stops_what_the_network_would_call():
    pirnas = two_classes(400)["sequence"][:400].tolist()
    guard = presence_table(f"GG{pirna[3:21]}GG" for pirna in pirnas[:50])
    unguarded, guarded = (
        train_read_model(TrainingSet(pirnas), 1, each).score(pirnas[:50]) for each in (None, guard)
    )
    assert unguarded.min() > 0
    assert not guarded.any()


def test_matching_a_transposon_is_not_enough():
    rng = np.random.default_rng(0)
    transposons = [random_dna(rng, 20_000) for _ in range(10)]
    antisense = list(map(reverse_complement, transposons))
    pieces = rng.permutation(cut_fragments(antisense, rng.integers(24, 30, 16_000), rng)[0])
    with_u = [piece for piece in pieces.tolist() if piece[0] == "T"]
    plain = [piece for piece in pieces.tolist() if piece[0] != "T" and piece[9] != "A"]
    # Like a public list, this one holds some siRNAs, and some piRNAs without 1U.
    listed = with_u[:3000] + plain[:200] + [piece[:21] for piece in with_u[3000:3300]]
    model = train_read_model(TrainingSet(listed, transposons=transposons), 1)
    new = with_u[3300:]
    assert np.mean(model.score(new) > 0.5) > 0.8
    assert np.mean(model.score(plain[200:]) > 0.5) < 0.05
    assert np.mean(model.score([piece[:21] for piece in new]) > 0.5) < 0.05


def test_held_out_reads_are_unlike_what_is_left():
    rng = np.random.default_rng(0)
    families = [random_dna(rng, 70) for _ in range(30)]
    trnas = [family[:60] + random_dna(rng, 10) for family in families for _ in range(5)]
    cluster = random_dna(rng, 20_000)
    pirnas = cut_fragments([cluster, reverse_complement(cluster)], np.full(1000, 28), rng)[0]
    left, tests = hold_out(TrainingSet(pirnas, other_rnas={"tRNA": trnas}), 1)

    def share_alike(reads, others):
        text = " ".join([*others, *map(reverse_complement, others)])
        words = {text[at : at + 16] for at in range(len(text))}
        return np.mean([any(r[at : at + 16] in words for at in range(13)) for r in reads])

    assert len(left.other_rnas["tRNA"]) == 120
    assert share_alike(tests["tRNA"], left.other_rnas["tRNA"]) == 0
    assert share_alike(tests[NEW_PIRNA], left.pirnas) == 0
    assert share_alike(tests[OVERLAPPING_PIRNA], left.pirnas) == 1
    assert not set(tests[OVERLAPPING_PIRNA]) & set(left.pirnas)
