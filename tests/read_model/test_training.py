import numpy as np
import pandas as pd
import pytest

from helpers import sequences_of, two_classes
from pirnascope.genome.sequences import read_sequences
from pirnascope.library import species_model
from pirnascope.library.reading import read_library
from pirnascope.read_model import held_out
from pirnascope.read_model.decoys import random_reads
from pirnascope.read_model.model import load_model, shipped_guard
from pirnascope.read_model.share import estimate_share
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.read_model.training import TrainingSet, train_read_model
from pirnascope.sequence.alphabet import encode, kmers

PROFILES = np.array([[0.01, 0.04, 0.1, 0.85], [0.3, 0.45, 0.2, 0.05], [0.95, 0.03, 0.01, 0.01]])
CARD = {"pirna_lengths": (24, 30), "score_profiles": PROFILES, "share_of_typical_length": 1}


@pytest.mark.parametrize("name", SHIPPED_MODELS)
def test_shipped_models_are_small_and_their_cards_meet_the_targets(name):
    assert SHIPPED_MODELS[name].stat().st_size <= 5_000_000
    card = load_model(name).card
    rates = {row["class"]: row["called"] for row in card["call_rates"] if row["test"] == "held out"}
    assert rates["piRNA"] >= 0.8
    assert max(rates[kind] for kind in ("miRNA", "tRNA", "rRNA")) <= 0.03
    assert max(rates[kind] for kind in ("snoRNA", "mRNA")) <= 0.1
    mixtures = {row["class"]: row["estimates"] for row in card["mixtures"]}
    assert mixtures["piRNA"] == pytest.approx([0, 0.01, 0.1, 0.5], abs=0.05)


@pytest.mark.parametrize("name", SHIPPED_MODELS)
def test_simple_repeats_are_never_called(name):
    repeats = [(unit * 26)[:26] for k in (1, 2, 3) for unit in kmers(k)]
    reads = [*repeats, "T" + "G" * 25, "TG" + "A" * 24, "TGGTGCGATGGTAGTGGTCGGATGTGC"]
    assert np.flatnonzero(load_model(name).score(reads)).tolist() == [len(reads) - 1]


def test_the_length_range_is_learned_and_threads_change_nothing():
    rng = np.random.default_rng(0)
    pirnas = ["T" + read for read in random_reads(np.full(900, 20), rng)]
    one, two = (train_read_model(TrainingSet(pirnas[:600]), 1, n_jobs=n) for n in (1, 2))
    assert one.card["pirna_lengths"] == (21, 21)
    assert np.isnan(one.score(["T" + "ACG" * 10, "TACGN" + pirnas[0][5:]])).all()
    assert (one.score(pirnas) == two.score(pirnas)).all()
    assert np.mean(one.score([pirna + "CAGT" for pirna in pirnas[600:]]) > 0.5) < 0.02


def test_the_guard_stops_what_the_network_would_call():
    pirnas = two_classes(400)["sequence"][:400].tolist()
    unguarded, guarded = (
        train_read_model(TrainingSet(pirnas, known_rnas=rnas), 1).score(pirnas[:50])
        for rnas in ([], [f"GG{pirna[3:21]}GG" for pirna in pirnas[:50]])
    )
    assert unguarded.min() > 0
    assert not guarded.any()


@pytest.mark.parametrize(("n_familiar", "n_hard"), [(0, 0), (1000, 0), (0, 5000), (2000, 3000)])
def test_the_share_is_corrected_for_errors(n_familiar, n_hard):
    n_pirnas = n_familiar + n_hard
    by_band = np.round([n_familiar, n_hard, 10_000 - n_pirnas] @ PROFILES).astype(int)
    # Half of the library is too short to be at risk.
    scores = np.repeat([0.2, 0.6, 0.9, 0.999, 0.9], [*by_band, 10_000])
    estimate = estimate_share(CARD, np.repeat([26, 21], 10_000), scores, np.ones(20_000, int))
    false_calls = 0.05 * (10_000 - n_pirnas) / by_band[1:].sum()
    assert estimate == pytest.approx((n_pirnas / 20_000, false_calls, n_pirnas > 0), abs=1e-3)


@pytest.fixture(scope="module")
def fly_libraries(mirror):
    files = {
        "trnas": "dm6.tRNA.fa",
        "rrnas": "dmel-all-rRNA-r6.03.fasta",
        "snornas": "dmel-all-sn-snoRNA-r6.03.fasta",
    }
    known = {role: read_sequences(mirror / "fly" / name) for role, name in files.items()}
    known["hairpins"] = read_sequences(mirror / "all_species/hairpin_miRBase21.fa.gz", "^dme-")
    rule, transposons = (
        species_model.LengthRule(known, (23, 29)),
        sequences_of(mirror / "fly/D_mel_transposon_sequence_set.fa"),
    )
    ovary, sperm = (
        read_library(mirror / f"fly/{n}.fastq.gz").insert_counts() for n in ("ovary", "sperm")
    )
    unseen = held_out.split_library(ovary, 1)[1]
    return rule, *(species_model.label_library(each, rule, transposons) for each in (unseen, sperm))


def called(model, reads, rule):
    return species_model.call_rates(model, reads, rule).set_index("class")["called"]


def test_the_fly_model_on_libraries_that_it_was_not_trained_on(fly_libraries):
    (rule, ovary, sperm), model = fly_libraries, load_model("fly")
    rates = pd.DataFrame({"ovary": called(model, ovary, rule), "sperm": called(model, sperm, rule)})
    assert (rates.loc[["miRNA", "tRNA", "rRNA"]] <= 0.03).all(axis=None)
    assert (rates.loc["transposon, 23-29 nt"] >= 0.9).all()
    assert rates.loc["unannotated, 23-29 nt", "sperm"] <= 0.1
    reads = sperm["sequence"].tolist()
    assert "piRNA-poor" in str(
        estimate_share(
            model.card, encode(reads).lengths, model.score(reads), sperm["count"].to_numpy()
        )
    )


def test_the_share_of_real_transposon_reads_among_sperm_reads(fly_libraries):
    _, ovary, sperm = fly_libraries
    pirnas = ovary[ovary["class"] == "transposon, 23-29 nt"]
    estimates = held_out.mixtures(load_model("fly"), pirnas, sperm, 1)
    assert estimates == pytest.approx([0, 0.01, 0.1, 0.5], abs=0.05)


def test_a_model_of_luos_fly_files_is_guarded_too(mirror, fly_libraries):
    rule, *libraries = fly_libraries
    files = (
        sequences_of(mirror / f"luo2016/drosophila_{side}_samples.fasta")
        for side in ("posi", "nega")
    )
    model = train_read_model(TrainingSet(*files), 1, shipped_guard())
    for library in libraries:
        assert (called(model, library, rule)[["miRNA", "tRNA", "rRNA"]] <= 0.03).all()
    # A model that called nothing would pass the test above.
    assert called(model, libraries[0], rule)["transposon, 23-29 nt"] > 0.3
