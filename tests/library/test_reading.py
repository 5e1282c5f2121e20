import gzip
from collections import Counter

import numpy as np
import pysam
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from helpers import dna
from pirnascope.errors import InputError
from pirnascope.library.reading import read_library
from pirnascope.library.trimming import ADAPTERS, POLY_A, Kit
from pirnascope.sequence.alphabet import reverse_complement
from pirnascope.simulate.species import random_dna

TRUSEQ = "TGGAATTCTCGGGTGCCAAGG"
READS = ["TGAGGTAGTAGGTTGTATAGTT", "TACGATCGATTGACCATGGCATCAGC"]


def fastq(reads):
    return "".join(f"@r{n}\n{read}\n+\n{'I' * len(read)}\n" for n, read in enumerate(reads))


def read(tmp_path, content, **options):
    (tmp_path / "reads").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_library(tmp_path / "reads", **options)


@pytest.fixture(scope="module")
def inserts():
    """Some abundant and many rare, as in a library. None ends in A, which a tail would hide."""
    rng = np.random.default_rng(0)
    pool = [random_dna(rng, rng.integers(20, 30)) + "C" for _ in range(2000)]
    return [pool[n % len(pool)] for n in rng.zipf(1.2, 4000)]


@pytest.mark.parametrize(
    ("adapter", "before", "after"),
    [
        *((adapter, 3 * (adapter == POLY_A), 0) for adapter in ADAPTERS),
        (TRUSEQ, 4, 4),
        (TRUSEQ, 8, 0),
        (TRUSEQ, 0, 6),
        (POLY_A, 16, 0),
    ],
)
def test_kits_are_recognised_and_cut_off(tmp_path, inserts, adapter, before, after):
    rng = np.random.default_rng(1)
    # What follows the adapter is QIAseq's UMI, and then another kit's adapter.
    reads = [
        random_dna(rng, before)
        + insert
        + random_dna(rng, after)
        + adapter
        + random_dna(rng, 12)
        + "AGATCGGAAGAGCACACG"
        for insert in inserts
    ]
    library = read(tmp_path, fastq(read[:75] for read in reads))
    assert library.layouts == (str(Kit(adapter, before, after)),)
    assert library.insert_counts() == Counter(inserts)


def test_trimmed_reads_are_taken_as_they_are(tmp_path, inserts):
    library = read(tmp_path, fastq(inserts))
    assert library.layouts == ("already trimmed",)
    assert library.insert_counts() == Counter(inserts)


def test_a_raw_read_without_the_adapter_is_marked(tmp_path):
    with_error = TRUSEQ[:12] + "A" + TRUSEQ[13:]
    library = read(tmp_path, fastq([READS[0] + TRUSEQ, READS[0] + with_error, READS[1]]))
    assert (library.sequences, library.counts.tolist()) == (READS, [2, 1])
    assert library.untrimmed.tolist() == [False, True]


def test_an_unknown_adapter_is_refused_until_it_is_given(tmp_path, inserts):
    adapter = "GCTAGCTTACGGATCCATGCATTAGGCATCGA"
    content = fastq((insert + adapter)[:50] for insert in inserts)
    with pytest.raises(InputError, match="--adapter"):
        read(tmp_path, content)
    assert read(tmp_path, content, adapter=adapter.lower()).insert_counts() == Counter(inserts)


@pytest.mark.parametrize("adapter", sorted(ADAPTERS.keys() - {POLY_A}))
def test_long_inserts_in_a_short_run_are_trimmed(tmp_path, inserts, adapter):
    long = [insert for insert in inserts if len(insert) >= 28]
    library = read(tmp_path, fastq((insert + adapter)[:36] for insert in long))
    assert library.insert_counts() == Counter(long)


@pytest.mark.parametrize("n_random", [0, 4])
def test_random_ends_are_found_without_copies(tmp_path, n_random):
    rng = np.random.default_rng(2)
    pirnas = [first + random_dna(rng, 26) for first in "TTTA" * 25]
    reads = [random_dna(rng, n_random) + p + random_dna(rng, n_random) + TRUSEQ for p in pirnas]
    assert read(tmp_path, fastq(reads)).sequences == sorted(pirnas)


def test_a_base_that_the_cell_added_is_kept(tmp_path, inserts):
    rng = np.random.default_rng(3)
    tailed = [insert + rng.choice(list("ATC")) for insert in inserts]
    assert read(tmp_path, fastq(t + TRUSEQ for t in tailed)).insert_counts() == Counter(tailed)


def test_a_stray_untrimmed_read_in_a_trimmed_file_is_marked(tmp_path, inserts):
    library = read(tmp_path, fastq([*inserts, READS[0][:18] + TRUSEQ[:14]]))
    assert library.untrimmed.sum() == 1
    assert library.insert_counts() == Counter(inserts)


@given(
    st.lists(dna(18, 32), min_size=1, max_size=5),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    st.sampled_from([str, str.lower, lambda text: text.replace("T", "U")]),
    st.integers(7, 40),
    st.sampled_from(["", "same", "a name with spaces", "é"]),
)
def test_saved_forms_give_the_clean_result(tmp_path_factory, reads, end, spell, width, name):
    def wrapped(text):
        return end.join(text[at : at + width] for at in range(0, len(text), width))

    assume(not any(adapter[:10] in read for adapter in ADAPTERS for read in reads))
    folder = tmp_path_factory.mktemp("forms")
    fasta = "".join(f">{name}{end}{wrapped(spell(read))}{end}" for read in reads)
    assert read(folder, gzip.compress(fasta.encode("utf-8-sig"))).sequences == reads
    records = (
        f"@{name}{end}{wrapped(spell(r))}{end}+{end}{wrapped('@' * len(r))}{end}" for r in reads
    )
    assert read(folder, "".join(records)).insert_counts() == Counter(reads)


@pytest.mark.parametrize(
    ("names", "counts"),
    [
        (("seq_1_x123", "seq_2_x4"), [123, 4]),
        (("1-345", "2-7"), [345, 7]),
        (("1-345", "miR-7"), [1, 1]),
    ],
)
def test_collapsed_counts(tmp_path, names, counts):
    fasta = "".join(f">{name}\n{read}\n" for name, read in zip(names, READS, strict=True))
    assert read(tmp_path, fasta).counts.tolist() == counts


def test_bam_restores_reverse_reads_and_counts_each_once(tmp_path):
    header = {"SQ": [{"SN": "c", "LN": 1000}]}
    flipped = reverse_complement(READS[0])
    rows = [
        ("a", 16, flipped),
        ("a", 0, READS[0]),
        ("a", 256, READS[0]),
        ("b", 4, READS[1]),
        ("c", 0, READS[0]),
    ]
    with pysam.AlignmentFile(str(tmp_path / "x.bam"), "wb", header=header) as bam:
        for name, flag, text in rows:
            place = "*\t0\t0\t*" if flag == 4 else f"c\t5\t1\t{len(text)}M"
            bam.write(
                pysam.AlignedSegment.fromstring(
                    f"{name}\t{flag}\t{place}\t*\t0\t0\t{text}\t*", bam.header
                )
            )
    assert read_library(tmp_path / "x.bam").insert_counts() == {READS[0]: 2, READS[1]: 1}
    with pytest.raises(InputError, match="record"):
        read(tmp_path, (tmp_path / "x.bam").read_bytes()[:-40])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (fastq(READS)[:-10], "record 2 is cut short"),
        (fastq(READS).replace("+\n", "", 1), r"record 1 is cut short"),
        (fastq(READS).replace("II\n", "III\n", 1), "record 1 is cut short"),
        (gzip.compress(fastq(READS * 500).encode())[:-30], "cannot be read"),
        (f">a\n{READS[0]}\n>b\nAC12GT\n", "record 2 has characters"),
        (">chr1\n" + "ACGT\n" * 200_000, "limit of 100,000"),
        ("name,sequence\n", "is not FASTA"),
    ],
    ids=lambda value: "",
)
def test_faults_name_the_file_and_record(tmp_path, content, message):
    with pytest.raises(InputError, match=f"reads: .*{message}"):
        read(tmp_path, content)


@pytest.mark.parametrize("name", ["ovary", "sperm"])
def test_real_libraries_are_trimmed_as_cutadapt_trims_them(mirror, tmp_path, name):
    from cutadapt.cli import main

    path, adapter = mirror / f"fly/{name}.fastq.gz", "AGATCGGAAGAGCACACGTCT"
    main(
        [
            "-a",
            adapter,
            "-O",
            "5",
            "--discard-untrimmed",
            "--quiet",
            "-o",
            str(tmp_path / "cut.fq"),
            str(path),
        ]
    )
    expected, library = (
        Counter((tmp_path / "cut.fq").read_text().split("\n")[1::4]),
        read_library(path),
    )
    assert library.layouts == (str(Kit(adapter)),)
    assert (expected - library.insert_counts()).total() <= 0.001 * expected.total()


def test_too_many_distinct_reads_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("pirnascope.library.reading.MOST_ROWS", 1)
    assert read(tmp_path, fastq(READS[:1] * 3)).counts.tolist() == [3]
    for content in (fastq(READS), f">a\n{READS[0]}\n" * 2):
        with pytest.raises(InputError, match="more than the limit"):
            read(tmp_path, content)
