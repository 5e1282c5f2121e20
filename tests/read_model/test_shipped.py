"""The shipped models, scored on reads that they did not learn from."""

import numpy as np
import pytest

from helpers import PROJECT, sequences_of
from pirnascope.library.known_rnas import shipped_known_rnas
from pirnascope.library.reading import read_library
from pirnascope.read_model.card import render_card
from pirnascope.read_model.decoys import cut_fragments
from pirnascope.read_model.model import load_model
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.sequence.alphabet import kmers, reverse_complement
from pirnascope.simulate.species import random_dna


def called(species, reads, counts=None):
    return np.average(load_model(species).score(reads) > 0.5, weights=counts)


@pytest.mark.parametrize("species", SHIPPED_MODELS)
def test_a_model_is_small_and_the_manual_has_its_card(species):
    assert SHIPPED_MODELS[species].stat().st_size <= 3_000_000
    card = (PROJECT / f"docs/cards/{species}.md").read_text()
    assert card == render_card(load_model(species).card)


@pytest.mark.parametrize("species", ["human", "mouse", "fly"])
def test_neither_simple_repeats_nor_a_first_u_make_a_pirna(species):
    repeats = [(unit * 26)[:26] for k in (1, 2, 3) for unit in kmers(k)]
    reads = [*repeats, "T" + "G" * 25, "TG" + "A" * 24, "TGGTGCGATGGTAGTGGTCGGATGTGC"]
    assert np.flatnonzero(load_model(species).score(reads)).tolist() == [len(reads) - 1]
    rng = np.random.default_rng(0)
    with_u = ["T" + random_dna(rng, length, 0.5) for length in rng.integers(25, 30, 1000)]
    assert called(species, with_u) < 0.12


def test_the_mouse_model_calls_a_pirna_from_a_b1_repeat():
    assert called("mouse", ["TACAGAGTGAGTTCCAGGACAGCCAGGGC"]) == 1


def test_the_fly_model_wants_more_than_a_match_to_a_transposon(mirror):
    rng = np.random.default_rng(0)
    sense = sequences_of(mirror / "fly/D_mel_transposon_sequence_set.fa")
    both_strands = [*sense, *map(reverse_complement, sense)]
    pieces, _ = cut_fragments(both_strands, rng.integers(24, 30, 5000), rng)
    assert called("fly", [piece for piece in pieces if piece[0] != "T" and piece[9] != "A"]) < 0.1
    assert called("fly", [piece[:21] for piece in pieces]) < 0.02
    assert called("fly", [piece for piece in pieces if piece[0] == "T"]) > 0.6


@pytest.mark.parametrize(
    ("species", "path", "lengths", "least", "most"),
    [
        ("mouse", "libraries/mouse_testis.fa.gz", (26, 32), 0.8, 1),
        ("mouse", "libraries/mouse_ribosome_footprints.sam", (24, 32), 0, 0.07),
        ("human", "libraries/human_cell_lines.fastq.gz", (24, 32), 0, 0.05),
        ("fly", "libraries/fly_flamenco.bam", (24, 29), 0.75, 1),
        ("fly", "libraries/fly_ago2_s2.bam", (18, 30), 0, 0.03),
    ],
)
def test_real_reads_that_are_no_known_rna(mirror, species, path, lengths, least, most):
    library = read_library(mirror / path)
    reads = library.encoded
    has_length = (lengths[0] <= reads.lengths) & (reads.lengths <= lengths[1])
    rows = np.flatnonzero(has_length & ~shipped_known_rnas().is_known(reads))
    assert least <= called(species, reads.take(rows), library.counts[rows]) <= most


def test_the_worm_model_knows_its_list_and_nothing_else(mirror):
    listed = sequences_of(mirror / "worm/piRNA_WS275.fa")
    assert called("worm", listed) > 0.99
    assert called("worm", ["T" + pirna[:0:-1] for pirna in listed]) == 0
    assert called("worm", sequences_of(mirror / "worm/miRNA_WS275.fa")) == 0
