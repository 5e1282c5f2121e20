import numpy as np
import pandas as pd
import pytest

from helpers import two_classes
from pirnascope.errors import InputError
from pirnascope.genome.sequences import read_sequences
from pirnascope.learning.folds import grouped_folds, overlap_groups
from pirnascope.library.known_rnas import KnownRNAs
from pirnascope.library.labels import pirna_candidates
from pirnascope.papers.ipirid import dataset as ipirid
from pirnascope.papers.luo2016 import dataset as luo


def table(*sequences):
    return pd.DataFrame({"id": [f"s{n}" for n in range(len(sequences))], "sequence": sequences})


def test_pseudo_pirnas_are_distinct_pieces_of_the_right_lengths(species):
    parents = table(*(e.sequence for e in species.of_kind("lncRNA")), "ACGT")
    pieces = luo.cut_pseudo_pirnas(parents, [24, 24, 30], 10, 1)
    assert pieces["sequence"].str.len().value_counts().to_dict() == {24: 20, 30: 10}
    assert all(parents["sequence"].str.contains(piece).any() for piece in pieces["sequence"])


def test_classes_are_matched_at_every_length_and_the_loss_is_reported():
    pirnas, pseudo = (
        table("AAAA", "AAAA", "CCCC", "GGGG", "AAAAA", "ACACA"),
        table("TTTT", "CCCC", "TTTTT", "TATAT"),
    )
    aligned = {*pirnas["sequence"], *pseudo["sequence"]} - {"ACACA"}
    positives, negatives, counts = luo.match_classes(pirnas, pseudo, aligned, 2, 1)
    assert (
        sorted(positives["sequence"].str.len()) == sorted(negatives["sequence"].str.len()) == [4, 5]
    )
    assert counts[["length", "pirnas_lost"]].to_numpy().tolist() == [[4, 2], [5, 0]]
    with pytest.raises(InputError, match="min_pairs"):
        luo.match_classes(pirnas, pseudo, aligned, 3, 1)


def test_exons_come_from_the_genome_on_their_own_strand(species, simulated, reference):
    exons = read_sequences(simulated / "genes.gtf.gz", None, reference.genome, lengths=(25, 33))
    assert exons["sequence"].tolist() == [e.sequence for e in species.of_kind("short exon")]


def test_the_pool_drops_repeats_and_conflicts():
    kinds = {"trnas": table("GG", "TT", "TT"), "pirnas": table("AA", "AA", "GG", "AN")}
    assert ipirid.pool_kinds(kinds, 1)[["sequence", "label"]].to_numpy().tolist() == [
        ["AA", 1],
        ["TT", 0],
    ]


def test_a_fifth_of_each_class_is_held_out_and_loci_follow_their_rows():
    pooled = two_classes(100).iloc[:160]
    mapped = np.arange(10, 160)
    dataset, loci = ipirid.draw_samples(
        pooled, pd.DataFrame({"row": mapped, "start": mapped}), 5000, 0.2, 10, 1
    )
    assert dataset.groupby(["label", "held_out"]).size().tolist() == [48, 12, 48, 42]
    assert dataset["sequence"][loci["row"]].tolist() == pooled["sequence"][loci["start"]].tolist()


def test_mirnas_take_the_given_positions():
    pooled = table("A", "C", "G").assign(kind=["pirnas", "mirnas", "mirnas"])
    loci = pd.DataFrame({"row": [0, 1, 1, 2], "start": [1, 2, 3, 4], "end": 99, "reverse": False})
    positions = pd.DataFrame(
        {"name": ["s0", "s1"], "start": [50, 60], "end": 99, "reverse": True, "kind": "miRNA"}
    )
    assert ipirid.use_mirna_positions(pooled, loci, positions)["start"].tolist() == [1, 60, 4]


def test_overlapping_loci_stay_in_one_fold():
    loci = pd.DataFrame({"row": [0, 1, 1, 2, 3, 4], "start": [0, 20, 500, 510, 535, 900]})
    groups = overlap_groups(loci.assign(end=loci["start"] + 25), 6)
    assert pd.factorize(groups)[0].tolist() == [0, 0, 0, 1, 2, 3]
    assert len(set(grouped_folds(np.array([1, 1, 0, 0, 1, 0]), groups, 2, 0)[:3])) == 1


def test_candidates_are_the_reads_of_a_pirnas_length_that_are_no_known_rna(species, simulated):
    trna, pirna = read_sequences(simulated / "tRNAs.fa")["sequence"][0], species.pirnas[0]
    inserts = {pirna: 2, pirna[:21]: 1, trna[-24:] + "CCA": 5}
    candidates = pirna_candidates(inserts, KnownRNAs().with_species({"trnas": [trna]}), (23, 32))
    assert candidates[["sequence", "count"]].to_numpy().tolist() == [[pirna, 2]]
