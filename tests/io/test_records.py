import bz2
import gzip
import lzma
from collections import Counter

import dnaio
import pysam
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from helpers import dna
from pirnascope.errors import InputError
from pirnascope.io.fasta import read_fasta
from pirnascope.io.records import read_batches
from pirnascope.sequence.alphabet import reverse_complement
from raw_reads import fasta, fastq, sam

READS = [
    "TGAGGTAGTAGGTTGTATAGTT",
    "TACGATCGATTGACCATGGCATCAGC",
    "TTGACCGTTAGCATGCAAGTCCATGAC",
    "AATCGGCTAGCTAGGCTTAACGGAT",
]
COUNTS, ONES = [500, 40, 7, 1000], [1, 1, 1, 1]


def read(folder, content, names="auto", file_name="reads"):
    """Pairs of read and count."""
    (folder / file_name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [
        pair
        for batch in read_batches(folder / file_name, names)
        for pair in zip(batch.reads.strings(), batch.counts.tolist(), strict=True)
    ]


@given(
    st.lists(dna(18, 32), min_size=1, max_size=5),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    st.sampled_from([str, str.lower, lambda text: text.replace("T", "U")]),
    st.integers(7, 40),
    st.sampled_from(["", "same", "a name with spaces", "é"]),
    st.sampled_from([bytes, gzip.compress, bz2.compress, lzma.compress]),
    st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_saved_forms_give_the_clean_result(
    tmp_path_factory, reads, end, spell, width, name, pack, encoding
):
    def wrapped(text):
        return end.join(text[at : at + width] for at in range(0, len(text), width))

    folder = tmp_path_factory.mktemp("forms")
    for records in (
        (f">{name}{end}{wrapped(spell(r))}{end}" for r in reads),
        (f"@{name}{end}{wrapped(spell(r))}{end}+{end}{wrapped('@' * len(r))}{end}" for r in reads),
        (spell(r) + end for r in reads),
    ):
        content = pack("".join(records).encode(encoding))
        assert read(folder, content, file_name="reads.gz") == [(each, 1) for each in reads]


@pytest.mark.parametrize("last_lines", ["", "\n\n", "@w\nAC\nGT\n+\nII\nII", "@e\n\n+\n\n"])
def test_fastq_in_chunks_is_what_dnaio_reads(tmp_path, monkeypatch, last_lines):
    monkeypatch.setattr("pirnascope.io.regular_files.BYTES_PER_CHUNK", 500)
    (tmp_path / "plain.fq").write_text(text := fastq([*READS, "", "ACNT"] * 20))
    expected = [record.sequence for record in dnaio.open(tmp_path / "plain.fq")]
    expected += {"@w": ["ACGT"], "@e": [""]}.get(last_lines[:2], [])
    assert [each for each, _ in read(tmp_path, text + last_lines)] == expected


def test_damage_late_in_a_fastq_is_named_by_its_record(tmp_path, monkeypatch):
    monkeypatch.setattr("pirnascope.io.regular_files.BYTES_PER_CHUNK", 500)
    with pytest.raises(InputError, match="record 81 is cut short"):
        read(tmp_path, fastq(READS * 20) + "@last\nACGT\n+\nII")


@pytest.mark.parametrize(
    "last_lines",
    ["", "\n", ">w\nAC\nGT", ">é\nACGT\n", ">e\n\n", "> s \nAC GT\n", ">a\rAC\r>b\nGT", ">c\n;d\n"],
)
def test_fasta_in_chunks_is_what_is_read_line_by_line(tmp_path, monkeypatch, last_lines):
    monkeypatch.setattr("pirnascope.io.regular_files.BYTES_PER_CHUNK", 500)
    names = [f"read{number} of an ovary" for number in range(80)]
    (path := tmp_path / "reads.fa").write_bytes((fasta(READS * 20, names) + last_lines).encode())
    [batch] = read_batches(path)
    expected = [(header.split()[0], sequence) for header, sequence in read_fasta(path)]
    assert list(zip(batch.ids, batch.reads.strings(), strict=True)) == expected


@pytest.mark.parametrize(
    "form",
    [
        "s{rank}_x{count}",
        "{rank}-{count}",
        "{rank}_{count}",
        "{rank}#{count}",
        "Uniq{rank};size={count};",
        "lib_Cd{rank}_{count}",
        "{count}",
        "insert_{rank} count={count} score=0.9",
        "trn_{rank} {count}",
        "t000{rank}\t{count}",
    ],
)
def test_collapsed_names_are_counts_unless_overruled(tmp_path, form):
    names = [form.format(rank=rank, count=count) for rank, count in enumerate(COUNTS, 1)]
    pairs = list(zip(names, READS, strict=True))
    files = [fasta(READS, names), "".join(f"@{n}\n{r}\n+\n{'I' * len(r)}\n" for n, r in pairs)]
    if len(form.split()) == 1:
        files.append(sam([(n, 0, "one", at, f"{len(r)}M", r) for n, r in pairs for at in (1, 50)]))
    for content in files:
        assert read(tmp_path, content) == list(zip(READS, COUNTS, strict=True))
        assert read(tmp_path, content, "plain") == list(zip(READS, ONES, strict=True))


@pytest.mark.parametrize(
    "names",
    [
        "1 2 3 4",
        "3 1 4 2",
        "30840 17 52011 44100",
        "1-1 1-2 1-3 1-4",
        "1-1 2-1 3-2 4-2",
        "1_1 1_2 2_1 2_2",
        "900-922 100-126 500-527 21000-21025",
        "piR_2L_100 piR_X21540000 piR_3R_77 piR_4_1200",
        "piR-1 piR-2 piR-700 piR-30000",
        "1-345 miR-7 2-3 3-1",
    ],
)
def test_other_numbers_in_names_are_not_counts(tmp_path, names):
    assert read(tmp_path, fasta(READS, names.split())) == list(zip(READS, ONES, strict=True))


def test_any_last_number_is_a_count_if_stated(tmp_path):
    assert read(tmp_path, fasta(READS[:2], ["a1:5", "b2:6"]), "counts")[1] == (READS[1], 6)
    with pytest.raises(InputError, match="reads: not every name has a number"):
        read(tmp_path, fasta(READS[:2], ["a1", "b"]), "counts")


@pytest.mark.parametrize(
    ("top", "row", "counts"),
    [
        ("SEQUENCE\tCOUNT\n", "{read}\t{count}", COUNTS),
        ("", "{read} {count}", COUNTS),
        ("", "   {count} {read}", COUNTS),
        ("Run 3;;\n;;\nID;Sequence;Length;Reads;RPM\n", "{n};{read};{length};{count};1,5", COUNTS),
        (
            "^SAMPLE = GSM1\n#VALUE = reads\n!table_begin\nID_REF\tVALUE\n",
            "{read}\t{count}",
            COUNTS,
        ),
        ('"sequence","ovary"\n', '"{n}","{read}",{count}', COUNTS),
        ("sequence;count\n", "{read};{count:,}", COUNTS),
        ("sequence,count\n", "{read},{count:.3E}", COUNTS),
        ("name,sequence\n", "p{n},{read}", ONES),
        ("", "{n},{read},{length}", ONES),
    ],
)
def test_tables(tmp_path, top, row, counts):
    rows = [
        row.format(n=n + 1, read=each, count=COUNTS[n], length=len(each))
        for n, each in enumerate(READS)
    ]
    assert read(tmp_path, top + "\n".join(rows)) == list(zip(READS, counts, strict=True))


@pytest.mark.parametrize("mode", ["w", "wb", "wc"])
def test_alignments_restore_reverse_reads_and_count_each_once(tmp_path, mode):
    records = [
        ("a", 16, "one", 5, "22M", reverse_complement(READS[0])),
        ("a", 0, "one", 50, "22M", READS[0]),
        ("a", 256, "two", 5, "22M", READS[0]),
        ("b", 4, "*", 0, "*", READS[1]),
        ("b", 133, "*", 0, "*", READS[3]),
        ("c", 0, "one", 50, "22M", READS[0]),
        *[("same", 0, "one", at, "27M", READS[2]) for at in (9, 9, 9, 90, 90, 90)],
    ]
    (tmp_path / "in.sam").write_text(sam(records))
    with (
        pysam.AlignmentFile(tmp_path / "in.sam") as source,
        pysam.AlignmentFile(
            tmp_path / "out", mode, template=source, format_options=[b"no_ref=1"] * (mode == "wc")
        ) as out,
    ):
        for record in source:
            out.write(record)
    content = (tmp_path / "out").read_bytes()
    assert Counter(dict(read(tmp_path, content))) == {READS[0]: 2, READS[1]: 1, READS[2]: 3}
    with pytest.raises(InputError, match="cannot be read"):
        read(tmp_path, content[:-60])


def test_reads_that_share_a_name_and_got_one_locus_each_all_count(tmp_path):
    records = [(READS[0], 0, "one", at, "22M", READS[0]) for at in (9, 9, 9, 90)]
    assert read(tmp_path, sam(records)) == [(READS[0], 4)]


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_damage_in_any_compression_is_one_message(tmp_path, suffix):
    with xopen(tmp_path / f"whole.{suffix}", "wt", threads=0) as file:
        file.write(fastq(READS * 500))
    whole = (tmp_path / f"whole.{suffix}").read_bytes()
    assert len(read(tmp_path, whole)) == 2000
    for damaged in (whole[:-30], whole[:200] + bytes(100) + whole[300:]):
        with pytest.raises(InputError, match="reads: "):
            read(tmp_path, damaged)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (fastq(READS)[:-10], "record 4 is cut short"),
        (fastq(READS).replace("+\n", "", 1), "record 1 is cut short"),
        (fastq(READS).replace("II\n", "III\n", 1), "record 1 is cut short"),
        (fastq(READS).replace("@r2", "r2"), "belong to no FASTQ record"),
        (fastq([READS[0], "AC-T"]), "record 2 has characters"),
        (fasta([READS[0], "AC12GT"]), "record 2 has characters"),
        (">chr1\n" + "ACGT\n" * 200_000, "limit of 100,000"),
        (fasta(["ACGT" * 300_000]), "limit of 100,000"),
        (fastq(["ACGT" * 300_000]), "limit of 100,000"),
        ("# Title\n>1_2_3_F3\nT01230123012301230123\n", "colour space"),
        ("@1_2_3\nT0123.123012301230123\n+\n!!!!!!!!!!!!!!!!!!!!\n", "colour space"),
        ("name,sequence\n", "is not FASTA"),
        ("@", "no FASTQ record|cut short"),
        (f"sequence,ovary,testis\n{READS[0]},3,4\n", "2 columns that could be counts"),
        (f"{READS[0]}\t3\n{READS[1]}\t0.25\n", "line 2: '0.25' is not a number of reads"),
        (f"sequence,count\n{READS[0]},n/a\n{READS[1]},3\n", "line 2: 'n/a' is not a number"),
        (f"name,sequence\na,unknown\nb,{READS[1]}\n", "line 2 has no sequence"),
        (f"ACGTA\n{READS[1]}\n", "line 1 has no sequence"),
        (sam([("a", 133, "*", 0, "*", READS[0])]), "only second mates"),
    ],
    ids=lambda value: "",
)
def test_faults_name_the_file_and_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=f"reads: .*{message}"):
        read(tmp_path, content)
