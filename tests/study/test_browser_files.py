"""The files that other programs read, checked with samtools and against plain counting."""

import numpy as np
import pandas as pd
import pyBigWig
import pysam
import pytest

from helpers import weighted_loci
from pirnascope.genome.assembly import Chromosomes
from pirnascope.genome.queries import Ranges
from pirnascope.library.reading import Library
from pirnascope.sequence.alphabet import encode, reverse_complement
from pirnascope.study.bam import write_bam
from pirnascope.study.sample import Aligner, Alignment
from pirnascope.study.tracks import Coverage, write_bigwig


def library_of(sequences):
    counts = np.arange(len(sequences)) * 7 + 1
    return Library(encode(sequences), sequences, counts, np.zeros(len(sequences), bool))


def test_samtools_agrees_with_every_record(reference, species, tmp_path):
    reads = [read[:9] + "N" + read[10:] for read in species.pirnas[:50]] + species.pirnas[50:900]
    library, path = library_of([*reads, "CA" * 12]), tmp_path / "a.bam"
    aligner = Aligner(reference.genome, reference.index, most_loci=5, seed=1, threads=1)
    alignment = aligner.align(library, np.arange(len(library.counts)))
    calls = np.array(["piRNA", "skipped"], object)[np.arange(len(library.counts)) % 2]
    write_bam(library, calls, alignment, 1, path)

    stated = pysam.view(str(path)).splitlines()
    recomputed = pysam.calmd(str(path), str(reference.genome.path)).splitlines()[-len(stated) :]
    mismatches = [[line.split("NM:i:")[1][0] for line in each] for each in (stated, recomputed)]
    assert mismatches[0] == mismatches[1]
    assert set(mismatches[0]) == {"0", "1"}
    with pysam.AlignmentFile(path) as bam:
        records = [record for name in bam.references for record in bam.fetch(name)]
    assert len(records) == len(alignment.loci)
    names = pd.Series([record.query_name for record in records]).value_counts()
    for record in records:
        row, count = map(int, record.query_name.removeprefix("insert_").split("_x"))
        assert record.get_forward_sequence() == library.sequences[row - 1]
        assert record.get_tag("NH") == names[record.query_name] == min(record.get_tag("X0"), 5)
        assert record.get_tag("XW") * record.get_tag("NH") == pytest.approx(count)
        assert (count, record.get_tag("XC")) == (library.counts[row - 1], calls[row - 1])
    assert max(record.get_tag("X0") for record in records) > 5
    assert sorted(r.query_name for r in records if not r.is_secondary) == sorted(names.index)


@pytest.mark.parametrize("size, index", [(10**6, ".bai"), (2**29 + 10**6, ".csi")])
def test_the_primary_is_drawn_evenly_and_any_chromosome_is_indexed(tmp_path, size, index):
    axis, read = Chromosomes(["a", "b"], [1000, size]), "TGACCGTAGGCTAGCTAGGATCGAT"
    starts = np.tile([10, axis.ends[1] - 25], 400)
    loci = pd.DataFrame({"row": np.arange(800) // 2, "start": starts, "end": starts + 25})
    alignment = Alignment(axis, loci.assign(reverse=True, mismatches=0), np.full(400, 2)).sorted()
    write_bam(
        library_of([read] * 400), np.full(400, "piRNA", object), alignment, 1, tmp_path / "a.bam"
    )
    assert [path.suffix for path in tmp_path.glob("a.bam.*")] == [index]
    with pysam.AlignmentFile(tmp_path / "a.bam") as bam:
        last = list(bam.fetch("b", size - 10, size))
    assert [record.query_sequence for record in last] == [reverse_complement(read)] * 400
    assert 160 < sum(not record.is_secondary for record in last) < 240


@pytest.mark.parametrize("n_reads", [0, 300])
def test_coverage_equals_adding_up_the_reads(tmp_path, n_reads):
    rng, axis = np.random.default_rng(0), Chromosomes(["z", "empty", "a"], [500, 50, 400])
    starts = axis.starts[rng.choice([0, 2], n_reads)] + rng.integers(0, 374, n_reads)
    loci = weighted_loci([(at, at + 26, False, 2) for at in starts], np.arange(n_reads) // 3)
    expected = np.zeros(axis.ends[-1])
    for start in starts:
        expected[start : start + 26] += 2 / 3
    write_bigwig(Coverage(loci), -4, axis, tmp_path / "a.bw")
    written = pyBigWig.open(str(tmp_path / "a.bw"))
    for name in ("z", "a")[: 2 if n_reads else 1]:
        at = axis.names.get_loc(name)
        values = np.zeros(axis.lengths[at])
        for start, end, value in written.intervals(name):
            values[start:end] = value
        assert values == pytest.approx(expected[axis.starts[at] : axis.ends[at]] / -4, abs=1e-4)
    means = Coverage(loci).means(Ranges(np.array([0, 33]), np.array([1150, 77])))
    assert means == pytest.approx([expected[:1150].mean(), expected[33:77].mean()])


@pytest.mark.parametrize(("most_unsorted", "expected"), [(2, ["z", "a"]), (1, ["a", "z"])])
def test_a_long_index_of_chromosomes_is_sorted(tmp_path, monkeypatch, most_unsorted, expected):
    monkeypatch.setattr("pirnascope.study.tracks._MOST_UNSORTED_NAMES", most_unsorted)
    axis = Chromosomes(["a", "empty", "z"], [500, 50, 400])
    starts = [axis.starts[0], axis.starts[2], axis.starts[2] + 100]
    loci = weighted_loci([(at, at + 26, False, 1) for at in starts], np.arange(3))
    write_bigwig(Coverage(loci), 1, axis, tmp_path / "a.bw")
    with pyBigWig.open(str(tmp_path / "a.bw")) as written:
        assert list(written.chroms()) == expected
        assert written.intervals("z") == ((0, 26, 1), (100, 126, 1))
