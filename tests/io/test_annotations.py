import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pirnascope.errors import InputError
from pirnascope.io.annotations import read_annotations

OUT_HEADER = "   SW  perc perc perc  query  position in query\nscore  div. del. ins.  sequence\n\n"
# Bases 101 to 200 of chr2, counted from 1.
SAME_INTERVAL = {
    "rmsk": "585\t900\t100\t20\t30\tchr2\t100\t200\t-5\t-\tL1/a\tLINE\tL1\t-3\t99\t1\t7",
    "out": OUT_HEADER + "  900 10.0  2.0  3.0  chr2  101  200 (5) C  L1/a  LINE/L1  (3) 99  1  7 *",
    "gap": "585\tchr2\t100\t200\t1\tN\t100\ttelomere\tno",
    "centromeres": "585\tchr2\t100\t200\tGJ211836.1",
    "cytoBand": "chr2\t100\t200\tp11.1\tacen",
    "bed3": "track name=x\nchr2\t100\t200",
    "bed with a title": "My peaks\nchrom start end\nchr2 100 200",
    "csv": "chrom,start,end\nchr2,100,200",
    "broadPeak": "chr2\t100\t200\t.\t500\t.\t3.5\t9.1\t-1",
    "bed12": "chr2\t90\t300\tNM_1\t0\t-\t90\t300\t0\t1\t100,\t10,",
    "gff3": "##gff-version 3\nchr2\t.\tmiRNA\t101\t200\t.\t-\t.\tID=M1;Name=miR-1\n###",
    "gtf": '#!genome-build x\nchr2\tx\texon\t101\t200\t.\t-\t.\tgene_id "g"; transcript_id "t";',
}


def read(tmp_path, text, **options):
    (tmp_path / "file").write_bytes(gzip.compress(text.encode()))
    return read_annotations(tmp_path / "file", **options)


@pytest.mark.parametrize("name", SAME_INTERVAL)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_format_gives_the_same_interval(tmp_path, name, line_end):
    table = read(tmp_path, (SAME_INTERVAL[name] + "\n\n").replace("\n", line_end))
    assert table[["chrom", "start", "end"]].to_numpy().tolist() == [["chr2", 100, 200]]
    assert table["reverse"][0] == (name in ("rmsk", "out", "bed12", "gff3", "gtf"))


@pytest.mark.parametrize("name", ["rmsk", "out"])
def test_repeats_have_their_name_and_identity(tmp_path, name):
    row = read(tmp_path, SAME_INTERVAL[name]).iloc[0]
    assert (row["name"], row["kind"][:4], row["identity"]) == ("L1/a", "LINE", pytest.approx(0.85))


@pytest.mark.parametrize(
    ("source", "attributes", "kind"),
    [
        (
            "rmsk",
            'gene_id "L1/a"; transcript_id "L1/a_dup4"; family_id "L1"; class_id "LINE";',
            "LINE",
        ),
        ("hg38_rmsk", 'gene_id "L1/a"; transcript_id "L1/a_dup4";', ""),
        ("RepeatMasker", 'Target "Motif:L1/a" 1 99', ""),
        ("RepeatMasker", "ID=7;Target=L1/a 1 99", ""),
        ("EDTA", "ID=TE_homo_7;Name=L1/a;Classification=LINE/L1;Identity=0.9", "LINE/L1"),
    ],
)
def test_repeats_in_gff_are_named_by_family(tmp_path, source, attributes, kind):
    row = read(tmp_path, f"chr2\t{source}\texon\t101\t200\t.\t-\t.\t{attributes}\n").iloc[0]
    assert (row["name"], row["kind"]) == ("L1/a", kind)


def test_a_stated_format_settles_what_looks_like_another(tmp_path):
    text = "585\t1\t100\t200\tx\n"
    assert read(tmp_path, text, format="bed").iloc[0, :3].tolist() == ["585", 1, 100]
    assert read(tmp_path, text, format="ucsc").iloc[0, :3].tolist() == ["1", 100, 200]
    with pytest.raises(InputError, match="no rows of the format gtf"):
        read(tmp_path, text, format="gtf")


def test_repeatmasker_rows_may_have_a_star_that_the_first_lacks(tmp_path):
    starred = SAME_INTERVAL["out"].removeprefix(OUT_HEADER)
    assert len(read(tmp_path, f"{starred.removesuffix(' *')}\n{starred}\n")) == 2


def test_names_are_selected_and_stay_text(tmp_path):
    table = read(tmp_path, "1\t0\t5\tNA\n1\t5\t9\t007\n1\t9\t12\tNR_1\n", select="^(NA|007)")
    assert table[["chrom", "name"]].to_numpy().tolist() == [["1", "NA"], ["1", "007"]]


@pytest.mark.parametrize(
    "text", [">a\nACGT\n", "c\t1\t5\nc\t9\t3\n", "c\t1\t5\nc\tx\t7\n", "c\t1\t5\nc\t7"]
)
def test_bad_files_are_refused_by_name(tmp_path, text):
    with pytest.raises(InputError, match="file: "):
        read(tmp_path, text)


@given(
    st.lists(
        st.tuples(st.sampled_from(["1", "chrX", "2L"]), st.integers(0, 10**9), st.integers(1, 999)),
        min_size=1,
    )
)
def test_bed_and_gff_agree(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("agree")
    bed = read(folder, "".join(f"{c}\t{s}\t{s + n}\n" for c, s, n in rows))
    gff = read(folder, "".join(f"{c}\t.\texon\t{s + 1}\t{s + n}\t.\t+\t.\tx\n" for c, s, n in rows))
    for table in (bed, gff):
        assert (
            list(zip(table["chrom"], table["start"], table["end"] - table["start"], strict=True))
            == rows
        )


@pytest.mark.parametrize("name", ["fly/chrY-1-500k.fa.out", "human/hg38.chr21_chr22.rmsk.out.gz"])
def test_real_repeatmasker_output(mirror, name):
    with (gzip.open if name.endswith("gz") else open)(mirror / name, "rt") as lines:
        rows = [row for row in map(str.split, lines) if row and row[0].isdigit()]
    table = read_annotations(mirror / name)
    assert table["start"].tolist() == [int(row[5]) - 1 for row in rows]
    assert table["name"].tolist() == [row[9] for row in rows]
