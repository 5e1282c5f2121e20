import pytest

from pirnascope import InputError, ReadingOptions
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
        ("sample,reads\na,sheet\na,folder/../sheet\n", "line 3: folder/../sheet is listed twice"),
        ("sample,reads\n#1,sheet\nb,sheet\n", "line 2: '#1' cannot name a sample"),
        ("sample,reads\n# 1,sheet\nb,sheet\n", "line 2: '# 1' cannot name a sample"),
        ("sample,reads\n#old,a.fq\nb,sheet\n", "A comment starts with # and a space"),
        ("sample,reads,kit\na,sheet,other\n", "line 2: There is no kit 'other'"),
        ("sample,reads,cut_5\na,sheet,four\n", "cut_5 must be a number"),
        ("sample,reads,umi\na,sheet,12\n", "umi must be yes or no"),
        ("sample,reads,size_factor\na,sheet,0\n", "size_factor must be a number above 0"),
        ("sample;reads;size_factor\na;sheet;1,250\n", "ambiguous"),
    ],
)
def test_bad_sheets(tmp_path, text, message):
    (tmp_path / "sheet").write_text(text)
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match=message):
        read_sample_sheet(tmp_path / "sheet")


def test_options_and_design_are_passed_on_and_comments_are_not(tmp_path):
    (sheet := tmp_path / "sheet").write_text(
        "Sample;Reads;Kit;Cut 5;Trimmed;UMI;Names;Condition;Batch;Size factor\n"
        "# left out;a.fq\n#remark\n"
        "a;sheet;D-Plex;0;;TRUE;Plain;mutant;007;0,8\n"
        "b;sheet;;;yes\n"
    )
    stated = ReadingOptions("d-plex", cut_5=0, umi=True, names="plain")
    assert read_sample_sheet(sheet) == [
        Lane("a", str(sheet), "", stated, "mutant", "007", 0.8),
        Lane("b", str(sheet), options=ReadingOptions(trimmed=True)),
    ]
