import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import make_genome
from pirnascope.errors import InputError
from pirnascope.genome import queries
from pirnascope.genome.assembly import Genome
from pirnascope.genome.landmarks import find_landmarks
from pirnascope.genome.lifting import lift
from pirnascope.genome.tracks import read_track, sort_track
from pirnascope.io.annotations import read_annotations
from pirnascope.library.signatures import row_holding
from pirnascope.sequence.alphabet import reverse_complement
from pirnascope.simulate.species import random_dna

RNG = np.random.default_rng(0)
CHROMOSOMES = {"chr2L": random_dna(RNG, 300), "chrM": random_dna(RNG, 100)}
intervals = st.lists(
    st.tuples(st.integers(0, 200), st.integers(1, 50)), min_size=1, max_size=12
).map(lambda rows: pd.DataFrame([(s, s + n) for s, n in rows], columns=["start", "end"]))


@pytest.fixture(scope="module")
def genome(tmp_path_factory):
    return make_genome(tmp_path_factory.mktemp("genome"), CHROMOSOMES)


def track(tmp_path, genome, text, chain=None):
    (tmp_path / "track").write_text(text)
    return read_track(tmp_path / "track", genome, chain)


def test_names_are_mended_and_other_contigs_counted(tmp_path, genome):
    rows, counts = track(tmp_path, genome, "2L\t10\t20\nMT\t0\t100\nchrUn\t1\t2\n")
    assert [genome.fetch(*row) for row in rows[["start", "end"]].to_numpy()] == [
        CHROMOSOMES["chr2L"][10:20],
        CHROMOSOMES["chrM"],
    ]
    assert counts == {"read": 3, "lost_in_lift": 0, "on_other_chromosomes": 1, "kept": 2}


def test_an_ambiguous_name_is_not_guessed(tmp_path):
    genome = make_genome(tmp_path, {"chr1": "ACGT", "Chr1": "ACGT"})
    assert genome.find_chromosomes(pd.Series(["1", "Chr1"])).tolist() == [-1, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [("NC_1\t1\t2\n", r"\(NC_1\) is in the genome \(chr2L"), ("chrM\t90\t101\n", "runs past")],
)
def test_a_track_of_another_assembly_is_refused(tmp_path, genome, text, message):
    with pytest.raises(InputError, match=message):
        track(tmp_path, genome, text)


@given(st.integers(0, 250), st.integers(1, 50), st.booleans())
def test_lifting_onto_the_other_strand_keeps_the_sequence(
    tmp_path_factory, genome, start, size, reverse
):
    folder, old = tmp_path_factory.mktemp("lift"), reverse_complement(CHROMOSOMES["chr2L"])
    (folder / "chain").write_text("chain 1 old 400 + 0 300 chr2L 300 - 0 300 1\n300\n\n")
    text = f"old\t{start}\t{start + size}\tx\t0\t{'+-'[reverse]}\nold\t290\t310\ty\t0\t+\n"
    rows, counts = track(folder, genome, text, folder / "chain")
    expected = old[start : start + size]
    assert genome.fetch(rows["start"][0], rows["end"][0], rows["reverse"][0]) == (
        reverse_complement(expected) if reverse else expected
    )
    assert counts["lost_in_lift"] == 1


def test_lifting_agrees_with_an_independent_lift_of_real_repeats(mirror):
    old = read_annotations(mirror / "fly/dm3.rmsk.bed.gz")
    ours = lift(old[old["chrom"] == "chr2R"], mirror / "fly/dm3ToDm6.over.chain.gz")
    theirs = read_annotations(mirror / "fly/dm6.rmsk_lifted.bed.gz")
    keys = [
        set(t[["chrom", "start", "end", "reverse"]].itertuples(index=False)) for t in (ours, theirs)
    ]
    assert len(keys[0] & keys[1]) > 0.99 * (old["chrom"] == "chr2R").sum()


@given(intervals, intervals)
def test_queries_equal_brute_force(rows, windows):
    rows, ranges = sort_track(rows), queries.ranges_of(windows)
    overlap = np.minimum.outer(ranges.end, rows["end"].to_numpy()) - np.maximum.outer(
        ranges.start, rows["start"].to_numpy()
    )
    values, anywhere = np.arange(len(rows)) + 1.0, queries.Ranges(np.array(-1), np.array(999))
    assert (queries.bases_covered(rows, ranges) == overlap.clip(0).sum(axis=1)).all()
    assert (queries.sum_overlapping(rows, values, ranges) == (overlap > 0) @ values).all()
    assert (
        queries.distance_to_nearest(rows, ranges, anywhere) == (-overlap).clip(0).min(axis=1)
    ).all()
    for middle, row in zip(
        (ranges.start + ranges.end) // 2, row_holding(rows, windows), strict=True
    ):
        covering = np.flatnonzero((rows["start"] <= middle) & (middle < rows["end"]))
        assert row in covering if len(covering) else row == -1


def test_landmarks_from_arm_ends(genome: Genome):
    centromeres, telomeres = find_landmarks(genome, {}, {"2L": "right"})
    assert (centromeres["start"].tolist(), telomeres["start"].tolist()) == ([299], [0])
    assert all(each.empty for each in find_landmarks(genome, {}, {}))
