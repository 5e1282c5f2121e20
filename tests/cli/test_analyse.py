"""`pirnascope analyse`, on the simulated species. Each run is checked in several ways."""

import html
import json
import re
import subprocess
import sys

import pandas as pd
import pyBigWig
import pysam
import pytest

from pirnascope.cli.main import main
from pirnascope.io.fasta import write_fasta
from pirnascope.io.tables import read_table
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.simulate.files import ADAPTER
from pirnascope.study.sample_sheet import is_sample_sheet, read_sample_sheet
from pirnascope.workflow import analysis

MUTANT = "=<b>$x_{$ ~ ko"


def analyse(folder, *arguments, expect=0):
    command = [sys.executable, "-c", "from pirnascope.cli.main import main; main()", "analyse"]
    command += [*map(str, arguments), "-o", "my results", "--threads", "2"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == expect, done.stderr
    return done.stdout + done.stderr, folder / "my results/results"


def table(results, name):
    return read_table(results / f"tables/samples_{name}.tsv")


def text_of(results):
    page = (results / "report.html").read_text()
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


@pytest.fixture(scope="module")
def study(simulated, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "cut.fq.gz").write_bytes((simulated / "soma.fastq.gz").read_bytes()[:20_000])
    with pysam.FastxFile(str(simulated / "second_gonad.fastq.gz")) as raw:
        inserts = [read.sequence.partition(ADAPTER[:12])[0] for read in raw]
    write_fasta(enumerate(inserts), folder / "trimmed.fa")
    # The size factors are the reads that are not piRNAs.
    rows = [
        f"{MUTANT};007;7300;{simulated}/mutant_1.fastq.gz",
        f"{MUTANT};ko 2;9730;{simulated}/mutant_2.fastq.gz",
        f"WT;start;3600;{simulated}/gonad_lane1.fastq.gz",
        f";start;;{simulated}/gonad_lane2.fastq.gz",
        "WT;NA;2700;trimmed.fa",
        "WT;damaged;1;cut.fq.gz",
        ";absent;1;",
    ]
    (folder / "sheet.csv").write_text("\r\n".join(["Condition;Sample;Size factor;Reads", *rows]))
    options = "--genome", simulated / "genome.fa.gz", "--repeats", simulated / "rmsk.txt.gz"
    return analyse(
        folder, "sheet.csv", *options, "--transposons", simulated / "transposons.fa", expect=1
    )


def test_a_damaged_sample_stops_only_itself_and_is_named(study):
    printed, results = study
    assert re.findall(r"^Error: sample (\w+) cannot be read", printed, re.M) == ["damaged"]
    assert " CPU s" not in printed
    assert "could not be read: damaged:" in text_of(results)
    assert [file.name for file in (results / "samples/damaged").iterdir()] == ["profile.json"]
    counts = table(results, "counts").set_index("sequence")
    assert list(counts) == ["007", "ko 2", "start", "NA", "absent"]
    assert (counts.dtypes == "int64").all()
    assert (counts.sum() > 0).tolist() == [True] * 4 + [False]


def test_the_page_leads_with_the_answers_and_keeps_names_as_text(study):
    text = text_of(study[1])
    answers = "not all trimmed alike", "Are there piRNAs?", f"{MUTANT} against WT (2 and 2 samples)"
    assert text.index(answers[0]) < text.index(answers[1]) < text.index(answers[2])
    assert "NA: already trimmed" in text
    assert re.search(r"piRNAs as a whole are [\d.]+-fold lower", text)
    families = table(study[1], "differences").query("level == 'family'")
    assert (2 ** families["log2_fold_change"]).tolist() == pytest.approx([0.1] * 6, rel=0.25)
    assert not re.search("Luo|IpiRId|papers", text)
    assert set(table(study[1], "differences")["condition"]) == {f"'{MUTANT}"}
    for name in re.findall(r'href="(tables/[^"]+)"', (study[1] / "report.html").read_text()):
        assert len(read_table(study[1] / name))


def test_clusters_are_the_planted_ones_in_every_file(study, species):
    results, planted = study[1], species.of_kind("cluster")
    # The simulated miRNAs are not known here, so a few are called and make weak clusters.
    clusters = table(results, "clusters").head(3)
    assert list(clusters)[:5] == ["cluster", "chrom", "start", "end", "strand"]
    found = clusters.sort_values("chrom")
    assert found["start"].tolist() == pytest.approx([each.start for each in planted], abs=100)
    assert found["end"].tolist() == pytest.approx([each.end for each in planted], abs=100)
    assert (clusters["ping_pong_z"] > 5).all()
    assert clusters["repeat_share"].between(0.65, 0.85).all()
    bed = pd.read_csv(results / "samples/NA/clusters.bed", sep="\t", header=None)
    assert (bed.shape[1], set(bed[3][:3])) == (6, set(clusters["cluster"]))
    calls = read_table(results / "samples/NA/calls.tsv").query("call == 'piRNA' and loci == 1")
    unique = table(results, "clusters_unique").set_index("cluster")["NA"].head(3)
    assert calls.groupby("cluster")["count"].sum()[unique.index].tolist() == pytest.approx(
        unique.tolist(), rel=0.05
    )
    chrom, start, end = re.match(
        r"(\w+):(\d+)-(\d+)", calls.query("first_locus.str.endswith('(+)')").iloc[0]["first_locus"]
    ).groups()
    assert species.chromosomes[chrom][int(start) - 1 : int(end)] in set(calls["sequence"])


def area_under(path):
    with pyBigWig.open(str(path)) as track:
        steps = [step for name in track.chroms() for step in track.intervals(name) or ()]
    return sum((end - start) * value for start, end, value in steps)


def test_tracks_and_transposon_coverage_add_up_to_the_counts(study):
    results = study[1]
    factor = table(results, "summary").set_index("sample")["size_factor"]["NA"]
    tracks = [results / f"samples/NA/tracks/NA.{strand}.bw" for strand in ("plus", "minus")]
    plus, minus = map(area_under, tracks)
    counts = table(results, "counts")
    bases = (counts["sequence"].str.len() * counts["NA"]).sum()
    assert (plus - minus) * factor == pytest.approx(bases, rel=0.01)
    coverage = table(results, "family_coverage")
    areas = (
        (coverage["NA"] * (coverage["end"] - coverage["start"])).groupby(coverage["strand"]).sum()
    )
    reads = table(results, "families_normalised").groupby("strand")["NA"].sum()
    assert (areas / reads).between(24, 29).all()
    general = json.loads((results / "multiqc/pirnascope_general_mqc.json").read_text())
    assert general["data"]["NA"]["ping_pong_z"] > 10


def test_an_aligned_bam_needs_no_genome_for_the_users_own_clusters(
    study, simulated, species, tmp_path
):
    planted = species.of_kind("cluster")[0]
    rows = [
        (planted.start, planted.end, "mine"),
        (planted.start, planted.start + 1000, "part"),
        (0, 200, "empty"),
    ]
    spliced = (
        f"1\t{a}\t{b}\t{name}\t0\t+\t{a}\t{b}\t0\t2\t9,9\t0,{b - a - 9}\n" for a, b, name in rows
    )
    (tmp_path / "own.bed").write_text("".join(spliced))
    options = "--clusters", "own.bed", "--repeats", simulated / "rmsk.txt.gz"
    bam = study[1] / "samples/NA/alignments.bam"
    printed, results = analyse(tmp_path, bam, simulated / "soma.fastq.gz", *options)
    assert re.search("alignments: piRNAs.*\nsoma: no piRNAs", printed)
    assert table(results, "summary")["ping_pong_peak"].fillna(0).tolist() == [10, 0]
    assert "soma" not in table(results, "clusters")  # It has no coordinates, which is not zero.
    assert "cannot see a global change" in text_of(results)
    counts = table(results, "clusters").set_index("cluster")["alignments"]
    on_genome = table(study[1], "clusters").head(3).set_index("chrom")["NA"]["chr1"]
    assert counts["mine"] == pytest.approx(on_genome, rel=0.05)
    assert counts["mine"] > counts["part"] > counts["empty"] == 0
    assert set(table(results, "families")["family"]) == set(species.consensus)


@pytest.mark.parametrize(
    "rows, message",
    [
        ("a,x,1\nb,x,1\nc,y,2\nd,y,2", "cannot be told apart"),
        ("a,x,1\na,y,1", "a needs one condition, but has x and y"),
    ],
)
def test_a_bad_design_is_refused_before_anything_is_made(tmp_path, rows, message):
    (sheet := tmp_path / "s.csv").write_text(f"sample,condition,batch,reads\n{rows}")
    with pytest.raises(SystemExit, match=message):
        main(["analyse", str(sheet), "-o", str(tmp_path / "out")])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "files, samples",
    [
        (["a.fastq.gz", "b.v2.bam", "#é;1.fa"], ["a", "b.v2", "_é_1"]),
        (
            ["x_S1_L001_R1_001.fq", "x_S1_L002_R1_001.fq", "sequence.fa"],
            ["x_S1", "x_S1", "sequence_"],
        ),
        (["wt/reads.fq", "ko/reads.fq"], ["wt_reads", "ko_reads"]),
    ],
)
def test_files_are_samples_unless_they_are_named_as_lanes(files, samples):
    assert [lane.sample for lane in analysis.lanes_of_files(files)] == samples


def test_options_fill_the_sheets_blanks_and_reach_the_workflow(tmp_path):
    (reads := tmp_path / "t.tsv").write_text(
        "name\tsequence\treads\nr\tTGACTAGCTAGCTAGCTAGCTAGCT\t4\n"
    )
    (sheet := tmp_path / "s.txt").write_text(
        "sample,reads,cut_5,species\na,t.tsv,0,\nb,t.tsv,,Danio rerio\n"
    )
    assert (is_sample_sheet(sheet), is_sample_sheet(reads)) == (True, False)
    lanes = analysis.with_defaults(
        read_sample_sheet(sheet), "Fly", ReadingOptions(cut_5=4, umi=True)
    )
    assert [(lane.species, lane.options.cut_5) for lane in lanes] == [
        ("fly", 0),
        ("Danio_rerio", 4),
    ]
    analysis.write_sheet(lanes, tmp_path / "written.tsv")
    assert read_sample_sheet(tmp_path / "written.tsv") == lanes
    fly = analysis.catalog_of(lanes, {})["fly"]
    assert (fly["model"], fly["genome"]) == ("fly", None)
