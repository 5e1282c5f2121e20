import numpy as np
import pandas as pd
import pytest

import populations
from helpers import sequences_of
from pirnascope import load_model
from pirnascope.library.calls import call_library
from pirnascope.library.known_rnas import KnownRNAs
from pirnascope.library.reading import read_library
from pirnascope.library.summary import describe
from pirnascope.sequence.alphabet import encode
from pirnascope.simulate.species import mutate, random_dna
from populations import debris, footprints, library_of, pirnas, reads


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def judged(true_pirnas, others, **options):
    """The calls, their F1 by reads, and their true false-discovery rate."""
    library = library_of(true_pirnas + others)
    calls, truth = call_library(library, **options), set(true_pirnas)
    is_true, is_called = np.array([s in truth for s in library.sequences]), calls.call == "piRNA"
    right, called = library.counts[is_true & is_called].sum(), library.counts[is_called].sum()
    return calls, 2 * right / (called + len(true_pirnas)), 1 - right / max(called, 1)


@pytest.mark.parametrize("length", [26, 29, 32])
@pytest.mark.parametrize(("share", "least_f1"), [(1, 0.97), (0.5, 0.92), (0.1, 0.8)])
def test_pirnas_are_found_and_the_stated_figures_hold(rng, length, share, least_f1):
    n = 10_000
    others = debris(rng, int(n * (1 - share))) if share < 1 else []
    calls, f1, false_share = judged(pirnas(rng, int(n * share), length), others)
    summary = calls.summary
    assert summary["verdict"] == "piRNAs"
    assert f1 > least_f1
    assert summary["pirna_share"] == pytest.approx(share, rel=0.2)
    assert summary["false_discovery_rate"] == pytest.approx(false_share, abs=0.07)
    assert summary["pirna_lengths"][0] < length < summary["pirna_lengths"][1]
    assert ((calls.probability > 0.5) == (calls.call == "piRNA")).all()
    assert sum(summary["composition"].values()) == summary["reads"]


def test_footprints_of_the_same_length_are_told_apart_by_their_neighbours(rng):
    true_pirnas, others = pirnas(rng, 3000), footprints(rng, 7000)
    right, wrong = (sum(r[0] == "T" or r[9] == "A" for r in each) for each in (true_pirnas, others))
    f1_by_end_bases = 2 * right / (right + wrong + len(true_pirnas))
    assert judged(true_pirnas, others)[1] > f1_by_end_bases + 0.15


def one_abundant_rna(rng):
    rna = "T" + random_dna(rng, 28)
    return [mutate(rna, 0.02, rng)[: rng.integers(26, 30)] for _ in range(20_000)] + debris(
        rng, 500
    )


WITHOUT_PIRNAS = {
    "debris": lambda rng: debris(rng, 10_000),
    "footprints": lambda rng: footprints(rng, 10_000),
    "footprints cut before A and U": lambda rng: footprints(rng, 10_000, {"A": 12, "T": 12}),
    "plant siRNAs": lambda rng: reads(rng, 10_000, 50_000, (24, 0.5), {"A": 5}),
    "siRNAs with 1U": lambda rng: reads(rng, 20_000, 50_000, (22, 0.8), {"T": 10}),
    "one abundant RNA with errors": one_abundant_rna,
    "piRNAs read backwards": lambda rng: [read[::-1] for read in pirnas(rng, 5000)],
}


@pytest.mark.parametrize("kind", WITHOUT_PIRNAS)
def test_nothing_is_called_without_pirnas(rng, kind):
    calls = call_library(library_of(WITHOUT_PIRNAS[kind](rng)))
    assert calls.summary["verdict"] == "no piRNAs"
    assert (calls.summary["pirna_share"], calls.summary["calls"]["piRNA"]) == (0, 0)


def test_random_reads_that_start_with_u_are_not_enough(rng):
    library = library_of("T" + random_dna(rng, rng.integers(25, 31)) for _ in range(1000))
    assert call_library(library, load_model("human")).summary["verdict"] == "no piRNAs"
    assert call_library(library).summary["verdict"] == "not judged"


def test_sirnas_from_a_cluster_are_not_called(rng):
    found = pirnas(rng, 5000, 26)
    sirnas = [read[3:24] for read in found if len(read) >= 24][:2000]
    library = library_of(found + sirnas)
    classes = pd.Series(call_library(library).rna_class, library.sequences)
    assert (classes[sirnas] == "siRNA-sized").mean() > 0.99
    assert "piRNA" not in set(classes[sirnas])


def test_short_pirnas_are_found_as_a_peak_of_their_own(rng):
    calls, f1, _ = judged(pirnas(rng, 5000, 19.3), debris(rng, 2000))
    assert calls.summary["pirna_lengths"][1] <= 20
    assert f1 > 0.8


def test_a_nematode_without_its_list_is_not_judged(rng):
    library = library_of(["T" + random_dna(rng, 20) for _ in range(2000)] + debris(rng, 2000))
    summary = call_library(library).summary
    assert summary["verdict"] == "not judged"
    assert "--species worm" in describe(summary)


def test_order_threads_and_collapsing_change_nothing(rng):
    sequences = pirnas(rng, 15_000) + debris(rng, 15_000)
    first = library_of(sequences)
    expected = pd.Series(call_library(first).probability, first.sequences)
    shuffled = rng.permutation(np.array(sequences, object)).tolist()
    ones = np.ones(len(shuffled), int)
    second = first._replace(
        encoded=encode(shuffled), sequences=shuffled, counts=ones, untrimmed=ones == 0
    )
    assert (call_library(second, threads=3).probability == expected[shuffled].to_numpy()).all()


def test_loci_add_evidence_where_reads_do_not_overlap(rng):
    parts, sequences = [], []
    for offset, first in ((0, {"T": 10}), (10**7, None)):
        source, starts, sizes = populations.pieces(rng, 2000, 300_000, (28, 1.2), first)
        sequences.append([source[at : at + n] for at, n in zip(starts, sizes, strict=True)])
        parts.append(pd.DataFrame({"start": offset + starts, "end": offset + starts + sizes}))
    loci = pd.concat(parts).assign(sequence=sequences[0] + sequences[1], reverse=False)
    loci = loci.drop_duplicates("sequence").assign(row=lambda table: range(len(table)))
    assert judged(*sequences)[1] < 0.9 < 0.95 < judged(*sequences, loci=loci)[1]


def test_every_read_gets_a_class_or_a_reason(rng):
    rnas = {role: [random_dna(rng, 80)] for role in ("hairpins", "trnas", "rrnas", "snornas")}
    special = {
        rnas["hairpins"][0][5:27]: ("other", "", "miRNA"),
        rnas["trnas"][0][-25:] + "CCA": ("other", "", "tRNA"),
        rnas["rrnas"][0][:28]: ("other", "", "rRNA"),
        rnas["snornas"][0][:50]: ("skipped", "too long", "snRNA or snoRNA"),
        "TG" * 14: ("other", "", "simple repeat"),
        "TACGGATC": ("skipped", "too short", "other"),
        "TACGGATCNAGCTAGGCATCGACTAGC": ("skipped", "has N", "other"),
    }
    library = library_of([*special, *pirnas(rng, 1000)])
    calls = call_library(library, known=KnownRNAs().with_species(rnas))
    assert list(zip(calls.call, calls.reason, calls.rna_class, strict=True))[:7] == list(
        special.values()
    )
    assert np.isnan(calls.score).all()


def test_a_short_list_is_called_from_the_score_or_not_at_all(rng):
    library, model = library_of(pirnas(np.random.default_rng(1), 60)), load_model("mouse")
    calls = call_library(library, model)
    assert ((calls.call == "piRNA") == (model.score(library.sequences) > 0.5)).all()
    assert np.isnan(calls.probability).all()
    assert "score alone" in describe(calls.summary)
    calls = call_library(library)
    assert calls.summary["verdict"] == "not judged"
    assert set(calls.reason) == {"not judged"}


def test_reads_that_cannot_show_pirnas_are_never_said_to_have_none(rng):
    short_run = library_of(debris(rng, 1000), cannot_judge="the run is too short")
    mostly_long = library_of(debris(rng, 300) + [random_dna(rng, 60) for _ in range(3000)])
    for library in (short_run, mostly_long, library_of([])):
        summary = call_library(library).summary
        assert (summary["verdict"], summary["pirna_share"]) == ("not judged", None)


@pytest.mark.parametrize(
    ("name", "lengths"),
    [
        ("hydra_piwi.fa.gz", (24, 32)),
        ("mouse_day7.bam", (24, 32)),
        ("fly_flamenco.bam", (24, 29)),
        ("fly_ago2_s2.bam", None),
        ("mouse_ribosome_footprints.sam", None),
        ("tomato.fastq.gz", None),
    ],
)
def test_real_libraries(mirror, name, lengths):
    library = read_library(mirror / "libraries" / name)
    calls = call_library(library)
    if lengths is None:
        assert calls.summary["verdict"] == "no piRNAs"
    else:
        sizes = library.encoded.lengths
        rows = np.isin(calls.rna_class, ["piRNA", "other"])
        rows &= (lengths[0] <= sizes) & (sizes <= lengths[1])
        assert np.average(calls.call[rows] == "piRNA", weights=library.counts[rows]) > 0.92


def test_the_shipped_tables_know_their_sources(mirror):
    sources = {
        "miRNA": ("all_species/mature_miRBase21.fa.gz", "^dme-"),
        "tRNA": ("fly/dm6.tRNA.fa", None),
        "rRNA": ("human/rRNA_hg38.fasta", None),
    }
    for name, (path, select) in sources.items():
        starts = [rna[:25] for rna in sequences_of(mirror / path, select) if len(rna) >= 20]
        assert np.mean(call_library(library_of(starts)).rna_class == name) > 0.95


def test_unknown_mirnas_of_23_nt_are_not_called_beside_short_pirnas(rng):
    mirnas = ["T" + random_dna(rng, 22) for _ in range(20)]
    library = library_of(mirnas * 100 + pirnas(rng, 5000, 25))
    assert set(call_library(library).rna_class[:20]) == {"siRNA-sized"}


def test_a_few_calls_in_a_list_of_random_reads_are_no_verdict(rng):
    model = load_model("human")
    library = library_of("T" + random_dna(rng, 27) for _ in range(30))
    others = library_of([*library.sequences, *("C" + random_dna(rng, 27) for _ in range(60))])
    summary = call_library(others, model).summary
    assert summary["calls"]["piRNA"] > 0
    assert summary["verdict"] == "not judged"


def test_the_worms_list_finds_nothing_in_another_library(rng):
    summary = call_library(library_of(debris(rng, 5000)), load_model("worm")).summary
    assert (summary["verdict"], summary["calls"]["piRNA"]) == ("no piRNAs", 0)
