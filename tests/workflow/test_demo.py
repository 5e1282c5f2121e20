"""One run of the demo, and everything that can be checked on it."""

import html
import json
import os
import re
import shutil
import subprocess

import pandas as pd
import pysam
import pytest
import yaml

from helpers import PROJECT, snakemake
from pirnascope.errors import InputError
from pirnascope.io.tables import read_table
from pirnascope.read_model.model import load_model

DEMO = yaml.safe_load((PROJECT / "config/demo.yaml").read_text())
METHODS = "spectrum mismatch subsequence pssm psednc lsste direct ensemble pirnapredictor piano"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo with a space")
    snakemake(folder, DEMO, cores=2)
    return folder


def table(folder, name):
    return read_table(folder / f"results/tables/{name}.tsv")


def planned(folder, config, *arguments):
    return set(
        re.findall(r"^(?:local)?rule (\w+):", snakemake(folder, config, *arguments, "-n"), re.M)
    )


def test_metrics_have_the_fixed_shape_and_nothing_published(folder):
    metrics = table(folder, "metrics")
    assert (
        " ".join(metrics) == "study species protocol method metric value ci_low ci_high published"
    )
    assert " ".join(metrics.query("study == 'luo2016'")["method"].unique()) == METHODS
    assert metrics["method"].str.startswith("kernel_").sum() == 12 * 8
    assert metrics["published"].isna().all()
    aucs = metrics.query("metric == 'auc'").set_index(["study", "protocol", "method"])["value"]
    assert aucs["ipirid", "paper", "ipirid"] > 0.95
    assert aucs["benchmark", "paper", "ensemble"] == aucs["luo2016", "paper", "ensemble"] > 0.7


def test_the_constructed_classes_have_equal_lengths(folder):
    dataset = read_table(folder / "results/datasets/simulated/luo2016.tsv")
    assert dataset.groupby(dataset["sequence"].str.len())["label"].mean().eq(0.5).all()
    assert (
        "not RepeatMasker" in table(folder, "ipirid_tracks").set_index("track")["note"]["repeats"]
    )


def test_samples_add_up_and_show_what_was_planted(folder, species):
    summary = table(folder, "samples_summary").set_index("sample")
    assert summary["reads"].tolist() == [12_000, 9000, 9000, 12_000, 6000]
    assert (
        summary[["piRNA", "other", "skipped", "not_trimmed"]].sum(axis=1).equals(summary["reads"])
    )
    assert summary["estimated_share"].tolist() == pytest.approx([0.7, 0.7, 0.19, 0.19, 0], abs=0.05)
    assert summary["ping_pong_peak"]["simulated_gonad"] == 10
    assert "no evidence" in summary["notes"]["simulated_soma"]
    assert (
        table(folder, "samples_counts")
        .set_index("sequence")
        .sum()
        .equals(summary["study_pirnas"].rename_axis(None))
    )
    loss = table(folder, "samples_class_differences").iloc[0]
    assert loss[["condition", "baseline", "class"]].tolist() == ["mutant", "control", "piRNA"]
    assert loss["fold_change"] == pytest.approx(0.1, rel=0.15)

    sample = folder / "results/samples/simulated_gonad"
    clusters = pd.read_csv(sample / "clusters.bed", sep="\t", header=None).sort_values(0)
    assert clusters[1].tolist() == pytest.approx(
        [e.start for e in species.of_kind("cluster")], abs=100
    )
    with pysam.AlignmentFile(sample / "alignments.bam") as bam:
        records = list(bam.fetch("chr2"))
    assert len(records) > 100
    for record in records:
        expected = species.chromosomes["chr2"][record.reference_start : record.reference_end]
        assert sum(map(str.__ne__, record.query_sequence, expected, strict=True)) <= 1


def test_a_second_run_does_nothing_and_a_setting_reruns_only_what_uses_it(folder):
    assert not planned(folder, DEMO)
    tail = {"reserve_report", "all"}
    sweep = DEMO | {
        "luo2016": DEMO["luo2016"] | {"sweep": DEMO["luo2016"]["sweep"] | {"lambda": [4]}}
    }
    assert planned(folder, sweep) == {"sweep_luo_parameter", "tabulate_luo2016"} | tail
    window = DEMO | {"ipirid": DEMO["ipirid"] | {"kernels": {"cpg_islands": {"window": 5000}}}}
    assert "compute_kernel" in (rules := planned(folder, window))
    assert not rules & {"scan_genome", "index_genome", "predict_luo_fold", "call_and_align_sample"}


def test_a_model_with_genomic_context_scores_new_reads(folder, species):
    snakemake(folder, DEMO | {"models": ["ipirid", "pirnascope_genome"]}, "models")
    reads = species.pirnas[:20] + [e.sequence for e in species.of_kind("short exon")[:20]]
    for method in ("ipirid", "pirnascope_genome"):
        model = load_model(folder / f"results/models/simulated/{method}.model")
        calls = model.score(reads, folder / "results/reference/simulated") > 0.5
        assert (calls == [True] * 20 + [False] * 20).mean() >= 0.9
        with pytest.raises(InputError, match="--reference"):
            model.score(reads)


def test_snakemakes_own_report_and_lint(folder):
    snakemake(folder, DEMO, "--report", "report.html")
    assert "luo2016_table4" in (folder / "report.html").read_text()
    assert "Congratulations" in snakemake(folder, DEMO, "--lint")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_page_in_a_browser(folder, tmp_path, width):
    browser = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if browser is None:
        pytest.skip("needs chromium")
    page = (folder / "results/report.html").read_text()
    assert not re.search(r"""(src|href)=["'](?!data:|#)""", re.sub('<a href="tables/', "", page))
    for table in re.findall('<a href="(tables/[^"]+)', page):
        assert (folder / "results" / table).is_file()
    # A frame can be narrower than a headless window.
    (
        tmp_path / "frame.html"
    ).write_text(f"""<iframe width={width} srcdoc="{html.escape(page)}" onload="
        const page = this.contentDocument, root = page.documentElement;
        document.body.textContent = JSON.stringify([root.scrollWidth - root.clientWidth,
            [...page.images].map(image => image.naturalWidth), page.body.innerText.slice(0, 400)]);
        "></iframe>""")
    options = ["--headless", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    options += ["--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
    options += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={tmp_path / 'profile'}"]
    dom = subprocess.run(
        [browser, *options, "--dump-dom", (tmp_path / "frame.html").as_uri()],
        capture_output=True,
        text=True,
        timeout=120,
    ).stdout
    overflow, image_widths, top = json.loads(re.search(r"<body>(\[.*\])</body>", dom, re.S)[1])
    assert overflow == 0
    assert len(image_widths) == page.count("<img") > 12 and min(image_widths) > 0
    assert "Simulated data" in top and "Were the papers reproduced?" in top
