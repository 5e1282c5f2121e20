from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pirnascope import InputError, ReadingOptions, read_library
from pirnascope.io.reads import LazyStrings, Reads
from pirnascope.library.tally import RunningTally, Tally
from pirnascope.library.trimming import has_any_seed
from pirnascope.sequence.alphabet import encode, reverse_complement
from raw_reads import KITS, NEBNEXT, bases, draw_inserts, fasta, fastq, sam, sequence
from trial_runs import read

READS = ["TGAGGTAGTAGGTTGTATAGTT", "TACGATCGATTGACCATGGCATCAGC"]


def rows_of(library):
    return list(zip(library.sequences, library.counts.tolist(), library.untrimmed, strict=True))


SEEDS = [NEBNEXT[:12], "TGGAATTCTCGG"]
PIECES = st.text("ACGNT", max_size=9) | st.sampled_from([*SEEDS, SEEDS[0][1:], SEEDS[1][:-1]])


@given(st.lists(st.lists(PIECES, max_size=4).map("".join)))
def test_a_stray_adapter_is_found_wherever_it_lies(reads):
    found = has_any_seed(Reads.from_strings(reads), set(SEEDS))
    assert found.tolist() == [any(seed in each for seed in SEEDS) for each in reads]


@given(st.lists(st.lists(st.text("ACGNT", max_size=3) | st.text("AC", min_size=11, max_size=300))))
def test_the_tally_counts_and_sorts_as_python_does(batches):
    running = RunningTally()
    running.FEWEST_TO_MERGE = 3
    for batch in batches:
        running.add(Tally.of(Reads.from_strings(batch), np.ones(len(batch), int)).collapsed())
    total, expected = running.total().commonest_first(), Counter(sum(batches, []))  # noqa: RUF017
    assert list(zip(LazyStrings(total.reads), total.counts, strict=True)) == sorted(
        expected.items(), key=lambda item: (-item[1], item[0])
    )


def test_order_batches_and_threads_change_nothing(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    reads, truths = sequence(rng, draw_inserts(rng, 3000), KITS["nextflex"], error_rate=0.002)
    # A start that alone would pass for another layout.
    reads = [bases(rng, 26) for _ in range(100)] + reads
    monkeypatch.setattr("pirnascope.library.lane.SAMPLE_SIZE", 1000)
    whole = read(tmp_path, reads)
    assert (Counter(truths) & whole.insert_counts()).total() > 0.99 * len(truths)
    monkeypatch.setattr("pirnascope.io.regular_files.BYTES_PER_CHUNK", 6000)
    for threads, order in ((1, reads), (2, sorted(reads)), (2, reads[::-1])):
        (tmp_path / "reads").write_text(fastq(order))
        library = read_library(tmp_path / "reads", threads=threads)
        assert (rows_of(library), library.notes) == (rows_of(whole), whole.notes)
    assert np.array_equal(whole.encoded.codes, encode(whole.sequences).codes)


def test_lanes_add_up_each_with_its_own_layout(tmp_path):
    files = [tmp_path / "raw.fq", tmp_path / "padded.fa"]
    files[0].write_text(fastq(each + NEBNEXT for each in READS))
    files[1].write_text(fasta(["GG" + READS[0]], ["a_x3"]))
    library = read_library(files, options=[ReadingOptions(), ReadingOptions(cut_5=2)])
    assert rows_of(library) == [(READS[0], 4, False), (READS[1], 1, False)]
    assert library.ids is None
    assert len(set(library.layouts)) == 2
    assert read_library([]).cannot_judge == "there are no reads"
    (tmp_path / "link").symlink_to(files[0])
    with pytest.raises(InputError, match="same file"):
        read_library([files[0], tmp_path / "link"])


def test_a_mate_is_no_lane_even_if_nothing_shows_its_direction(tmp_path):
    rng = np.random.default_rng(0)
    reads = [bases(rng, rng.integers(20, 30)) for _ in range(200)]
    (tmp_path / "1").write_text(fastq(reads))
    (tmp_path / "2").write_text(fastq(map(reverse_complement, reads)))
    with pytest.raises(InputError, match="2: has the mates of"):
        read_library([tmp_path / "1", tmp_path / "2"])
    with pytest.raises(InputError, match="both mates"):
        read(tmp_path, [each for one in reads for each in (one, reverse_complement(one))])


def test_fasta_keeps_its_records_unless_distinct_inserts_are_asked_for(tmp_path):
    library = read(tmp_path, fasta([READS[1], READS[0], READS[0], "A" * 40_000]))
    assert (library.ids, library.counts.tolist()) == (["s0", "s1", "s2", "s3"], [1, 1, 1, 1])
    assert read_library(tmp_path / "reads", distinct=True).counts.tolist() == [2, 1, 1]


def test_loci_are_those_of_the_trimmed_inserts(tmp_path):
    first, second = "AC" + READS[0] + "G", "TT" + READS[1] + "C"
    records = [
        ("a", 0, "one", 101, "2S22M1S", first),
        ("a", 272, "two", 51, "25M", "*"),
        ("b", 0, "one", 99, "25M", "GG" + READS[0] + "T"),
        ("c", 16, "one", 301, "1S26M2S", reverse_complement(second), "NH:i:7"),
        ("d", 4, "*", 0, "*", "A" * 20),
    ]
    library = read(tmp_path, sam(records), cut_5=2, cut_3=1)
    assert rows_of(library) == [(READS[0], 2, False), ("A" * 17, 1, False), (READS[1], 1, False)]
    loci = library.chromosomes.to_chromosomes(library.loci)
    assert loci[["row", "chrom", "start", "end", "reverse", "n_loci"]].to_numpy().tolist() == [
        [0, "one", 100, 122, False, 2],
        [0, "two", 51, 73, True, 2],
        [2, "one", 300, 326, True, 7],
    ]


def test_soft_clips_show_extra_bases_where_nothing_else_does(tmp_path):
    rng = np.random.default_rng(0)
    inserts = [bases(rng, rng.integers(22, 28)) for _ in range(100)]
    records = [
        (f"r{n}", 0, "one", 9 * n + 1, f"3S{len(each)}M5S", bases(rng, 3) + each + bases(rng, 5))
        for n, each in enumerate(inserts)
    ]
    assert read(tmp_path, sam(records)).insert_counts() == Counter(inserts)


def test_too_many_distinct_reads_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("pirnascope.library.lane.MOST_ROWS", 1)
    assert read(tmp_path, READS[:1] * 3).counts.tolist() == [3]
    for content in (READS, fasta(READS[:1] * 2)):
        with pytest.raises(InputError, match="more than the limit"):
            read(tmp_path, content)


@pytest.mark.parametrize("name", ["fly/sperm", "studies/fly_embryos/stage3_batch1"])
def test_real_libraries_are_trimmed_as_cutadapt_trims_them(mirror, tmp_path, name):
    from cutadapt.cli import main

    path, cut = mirror / f"{name}.fastq.gz", tmp_path / "cut.fq"
    main(["-a", NEBNEXT, "-O", "5", "--discard-untrimmed", "--quiet", "-o", str(cut), str(path)])
    expected = Counter(cut.read_text().split("\n")[1::4])
    assert (expected - read_library(path).insert_counts()).total() <= 0.001 * expected.total()


@pytest.mark.parametrize(
    ("raw", "published"),
    [
        ("mouse_testis_umi.fastq.gz", "mouse_testis.fa.gz"),
        ("human_hepg2_raw.fastq", "human_hepg2_trimmed.fastq"),
    ],
)
def test_real_libraries_give_their_published_inserts(mirror, raw, published):
    as_given = ReadingOptions(trimmed=True)
    expected = read_library(mirror / "libraries" / published, options=as_given).insert_counts()
    found = read_library(mirror / "libraries" / raw).insert_counts()
    assert (expected & found).total() >= 0.95 * expected.total()
