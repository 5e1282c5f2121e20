import gzip

import pytest

from pirnascope.errors import InputError
from pirnascope.genome.seqmap import read_closest_targets
from pirnascope.genome.sequences import read_sequences
from pirnascope.io.rnaplex import read_duplexes
from pirnascope.study.sample_sheet import Lane, read_sample_sheet


@pytest.mark.parametrize(
    "content",
    [
        b"sample,reads\nmy ovary,a.fq\nmy ovary,b.fq\n",
        b"\xef\xbb\xbfRun 12;;\r\n;;\r\nSample ID;Notes;FASTQ\r\n"
        b"my ovary ;x;a.fq\r\n;;\r\nmy ovary;;b.fq",
        b'"Reads", "Sample"\r"a.fq", "my ovary"\r"b.fq", "my ovary"\r',
        "sample\treads\r\nmy ovary\ta.fq\r\nmy ovary\tb.fq\r\n".encode("utf-16"),
    ],
)
def test_sheets_as_spreadsheets_save_them(tmp_path, content):
    lanes = [Lane("my ovary", str(tmp_path / name)) for name in ("a.fq", "b.fq")]
    for name, data in (("a.fq", b""), ("b.fq", b""), ("sheet", content)):
        (tmp_path / name).write_bytes(data)
    assert read_sample_sheet(tmp_path / "sheet") == lanes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,what\na,sheet\n", "needs a header row"),
        ("sample,reads\na,gone.fq\n", "line 2: there is no file gone.fq"),
        ("sample,reads\n=1+1,sheet\n", "cannot name a sample"),
        ("sample,reads\n../up,sheet\n", "cannot name a sample"),
        ("sample,reads\na,sheet\na,sheet\n", "line 3: sheet is listed twice"),
    ],
)
def test_bad_sheets(tmp_path, text, message):
    (tmp_path / "sheet").write_text(text)
    with pytest.raises(InputError, match=message):
        read_sample_sheet(tmp_path / "sheet")


def test_seqmap_keeps_the_closest_target_in_the_reads_sense(tmp_path):
    (tmp_path / "hits").write_text("t\t1\tAACCTT\tr\tAACCGG\t2\t+\nt\t9\tACGGTT\tr\tAACCGG\t1\t-\n")
    assert read_closest_targets(tmp_path / "hits") == {"AACCGG": "AACCGT"}


def test_geo_tables_and_pirnabank_records(tmp_path):
    read = "UGAGGUAGUAGGUUGUAUAGUUACG"
    (tmp_path / "soft").write_text(
        f"^SAMPLE = GSM1\n!sample_table_begin\nID\tSEQUENCE\tN\n1\t{read}\t4\n"
    )
    (tmp_path / "bank").write_text(
        f">hsa_piR_1|gb|DQ1|Homo sapiens:21:1:26:Plus\r\n{read.lower()}\r\n"
    )
    for name in ("soft", "bank"):
        assert read_sequences(tmp_path / name)["sequence"].tolist() == [read.replace("U", "T")]


def test_real_rnaplex_output(mirror):
    with gzip.open(mirror / "rnaplex/default.out.gz", "rt") as lines:
        duplexes = list(read_duplexes(lines))
    assert len({(target, query) for target, query, _ in duplexes}) == 20_000
    target, query, (start, structure) = duplexes[1]
    assert (target, query, start, len(structure)) == ("t0", "q1", 11, 13)
