import os
import signal
import subprocess
import sys
import time

import pytest
import yaml

from helpers import PROJECT, TINY_LUO, loopback_server, snakemake, write_two_classes
from pirnascope.genome.assembly import Genome
from pirnascope.io.frames import load_frame
from pirnascope.io.tables import read_table


def two_files(folder):
    positives, negatives = write_two_classes(folder)
    catalog = {"mine": {"positives": positives, "negatives": negatives}}
    return {"species": ["mine"], "catalog": catalog, "luo2016": TINY_LUO}


def tables(folder):
    return {path.name: path.read_text() for path in (folder / "results/tables").iterdir()}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    config = two_files(folder)
    snakemake(folder, config, "luo2016", cores=1)
    return folder, config


def test_a_run_killed_in_each_stage_resumes_to_the_same_tables_on_more_cores(finished, tmp_path):
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config := finished[1]))
    command = [sys.executable, "-m", "snakemake", "luo2016", "--cores", "2", "--nolock"]
    command += ["--snakefile", PROJECT / "Snakefile", "--configfile", "config.yaml"]
    for stage in ("download", "compute_luo_feature", "predict_luo_fold", "tabulate_luo2016"):
        run = subprocess.Popen(
            command, cwd=tmp_path, start_new_session=True, stderr=subprocess.DEVNULL
        )
        while not list(tmp_path.glob(f"results/logs/{stage}*/**/*.log")) + list(
            tmp_path.glob(f"results/logs/{stage}.log")
        ):
            assert run.poll() is None
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGKILL)
        run.wait()
    (tmp_path / "results/tables/luo2016_table1.tsv").write_text("half-written")
    snakemake(tmp_path, config, "luo2016", cores=2)
    assert tables(tmp_path) == tables(finished[0])


def test_a_report_of_one_study_does_not_pass_for_all_of_them(finished):
    assert (finished[0] / "results/report.html").exists()
    assert "tabulate_benchmark" in snakemake(*finished, "--dry-run")


def test_a_dead_source_stops_only_its_own_species(finished):
    folder, config = finished
    before = tables(folder)["luo2016_table4.tsv"]
    with loopback_server({}) as (url, _):
        dead = {"positives": f"{url}/gone.fa", "negatives": config["catalog"]["mine"]["negatives"]}
        both = config | {"species": ["mine", "dead"], "catalog": config["catalog"] | {"dead": dead}}
        (folder / "results/report.html").unlink()
        output = snakemake(folder, both, "luo2016", expect=1)
    assert f"Error: source dead.positives cannot be had: {url}/gone.fa: HTTP 404" in output
    assert all(way in output for way in ("mirror", "local path", "make demo"))
    assert "wildcards: species=mine" not in output
    assert "dead.positives cannot be had" in (folder / "results/report.html").read_text()
    assert tables(folder)["luo2016_table4.tsv"] == before
    assert set(read_table(folder / "results/tables/metrics.tsv")["species"]) == {"mine"}


@pytest.fixture
def with_genome(simulated):
    files = {"genome": "genome.fa.gz", "pirnas": "pirnas.fa.gz", "exons": "genes.gtf.gz"}
    sources = {role: str(simulated / name) for role, name in files.items()}
    return {"species": ["mine"], "catalog": {"mine": sources}, "min_pairs": 50}


def test_a_bad_track_is_named_and_holds_back_no_index(with_genome, tmp_path):
    (tmp_path / "marks.bed").write_text("chr1\t0\t99999999\n")
    with_genome["catalog"]["mine"]["tracks"] = {"H3K9me3": "marks.bed"}
    targets = ["results/reference/mine/tracks/H3K9me3.npz", "results/reference/mine/bowtie"]
    output = snakemake(tmp_path, with_genome, *targets, expect=1)
    assert (tmp_path / targets[1]).is_dir()
    assert "Error: marks.bed (mine.H3K9me3): chr1:0-99999999 runs past" in output


def test_a_failing_program_and_a_full_disk_are_named_and_the_rerun_works(with_genome, tmp_path):
    target = "results/datasets/mine/ipirid.tsv"
    (tmp_path / "bowtie-build").write_text(
        "#!/bin/sh\ntouch $5.1.ebwt\necho out of memory >&2\nexit 1\n"
    )
    (tmp_path / "bowtie-build").chmod(0o755)
    output = snakemake(
        tmp_path, with_genome, target, expect=1, PATH=f"{tmp_path}:{os.environ['PATH']}"
    )
    assert (
        "bowtie-build failed with exit code 1: out of memory (log: results/logs/index_genome"
        in output
    )
    assert not (tmp_path / "results/reference/mine/bowtie").exists()

    # The dataset is written first, so it is whole when the next file meets the full disk.
    (tmp_path / "sitecustomize.py").write_text(
        "import builtins\nreal = builtins.open\n"
        "builtins.open = lambda file, *a, **k: real("
        "'/dev/full' if str(file).endswith('_loci.tsv') else file, *a, **k)\n"
    )
    output = snakemake(tmp_path, with_genome, target, expect=1, PYTHONPATH=str(tmp_path))
    assert "No space left on device (log: results/logs/assemble_ipirid_dataset" in output
    assert not (tmp_path / target).exists()
    snakemake(tmp_path, with_genome, target)
    assert read_table(tmp_path / target).query("not held_out")["label"].mean() == 0.5


def test_a_track_in_parts_returns_with_its_server(with_genome, simulated, tmp_path):
    (tmp_path / "old.bed").write_text("chr2\t600\t700\n")
    old = {"path": "old.bed", "format": "bed", "chain": str(simulated / "oldToNew.over.chain.gz")}
    target = "results/reference/mine/tracks/marks.npz"
    with loopback_server({"/new.bed": [503, 503, 503, b"chr1\t5\t10\n"]}) as (url, requested):
        with_genome["catalog"]["mine"]["tracks"] = {"marks": {"parts": [old, f"{url}/new.bed"]}}
        assert "The next run tries again" in snakemake(tmp_path, with_genome, target, cores=2)
        assert load_frame(tmp_path / target).empty
        assert "Left out" not in snakemake(tmp_path, with_genome, target)
    assert len(requested) == 4
    genome = Genome(tmp_path / "results/reference/mine/genome.fa")
    track = genome.to_chromosomes(load_frame(tmp_path / target))
    assert track[["chrom", "start"]].to_numpy().tolist() == [["chr1", 5], ["chr2", 100]]
