"""Whatever changes an input must reach the results, whatever the file's date."""

import os
import re

from helpers import snakemake
from pirnascope.io.fasta import write_fasta
from pirnascope.io.tables import read_table


def replace_with_older(path, sequences):
    write_fasta(enumerate(sequences), path)
    os.utime(path, (1e9, 1e9))


def test_sources_follow_an_older_file_an_edited_mirror_and_a_failed_run(species, tmp_path):
    (tmp_path / "mirror").mkdir()
    local, mirrored = tmp_path / "local.fa", tmp_path / "mirror/mirrored.fa"
    sources = {"positives": "local.fa", "negatives": {"mirror_path": "mirrored.fa"}}
    config = {"species": ["mine"], "catalog": {"mine": sources}, "min_pairs": 50}
    target = "results/datasets/mine/luo2016.tsv"

    def class_sizes(notice=""):
        assert notice in snakemake(tmp_path, config | {"mirror": "mirror"}, target, cores=2)
        return read_table(tmp_path / target)["label"].value_counts().sort_index().tolist()

    write_fasta(enumerate(species.pirnas[:60]), local)
    write_fasta(enumerate(species.pirnas[100:160]), mirrored)
    assert class_sizes() == [60, 60]
    assert "Nothing to be done" in snakemake(tmp_path, config, target)  # without the mirror

    replace_with_older(local, species.pirnas[:70])
    replace_with_older(mirrored, species.pirnas[100:180])
    assert class_sizes("Changed: mine.negatives has new data") == [80, 70]

    replace_with_older(mirrored, [])
    assert "is empty" in snakemake(tmp_path, config | {"mirror": "mirror"}, target, expect=1)
    replace_with_older(mirrored, species.pirnas[100:190])
    assert class_sizes() == [90, 70]


def test_a_sample_follows_older_reads_and_loses_its_alignments_with_the_genome(
    simulated, species, tmp_path
):
    write_fasta(enumerate(species.pirnas[:100]), tmp_path / "a.fa")
    (tmp_path / "sheet.csv").write_text("sample,reads\nA,a.fa\n")
    config = {"species": ["mine"], "samples": "sheet.csv"}
    with_genome = {"mine": {"model": "fly", "genome": str(simulated / "genome.fa.gz")}}
    folder, calls = tmp_path / "results/samples/A", "results/samples/A/calls.tsv"
    snakemake(tmp_path, config | {"catalog": with_genome}, calls)
    assert (folder / "alignments.bam").exists()

    config["catalog"] = {"mine": {"model": "fly"}}
    snakemake(tmp_path, config, calls)
    assert not [*folder.glob("*.bam*"), *folder.glob("*.bed")]

    replace_with_older(tmp_path / "a.fa", species.pirnas[:300])
    snakemake(tmp_path, config, "samples")
    assert read_table(tmp_path / calls)["count"].sum() == 300
    # An embedded picture spells short words by chance.
    page = re.sub(r"base64,[\w+/=]+", "", (tmp_path / "results/report.html").read_text())
    assert "Samples" in page
    assert not [word for word in ("Luo", "IpiRId", "papers", "Audit") if word in page]
