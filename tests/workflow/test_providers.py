"""The default catalog, from download to data set, against a loopback copy of its providers."""

import gzip
import hashlib
import io
import re
import tarfile
import zipfile

import yaml

from helpers import PROJECT, loopback_server, snakemake
from pirnascope.io.tables import read_table


def provider_files(simulated):
    """By the end of each address: the simulated files, under the names that human ones have."""

    def file(name):
        return (simulated / name).read_bytes()

    with tarfile.open(simulated / "ncrnas.fasta.tar.gz") as archive:
        noncode = (
            archive.extractfile(member := archive.next())
            .read()
            .replace(b"Species simulata", b"Homo sapiens")
        )
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        member.size = len(noncode)
        archive.addfile(member, io.BytesIO(noncode))
    with zipfile.ZipFile(bank := io.BytesIO(), "w") as archive:
        archive.writestr("human_pir.txt", gzip.decompress(file("pirnas.fa.gz")).replace(b"T", b"U"))
    return {
        "hg38.fa.gz": [(file("genome.fa.gz"),), file("genome.fa.gz")],  # a dropped connection
        "rmsk.txt.gz": file("rmsk.txt.gz"),
        "gap.txt.gz": file("gap.txt.gz"),
        "centromeres.txt.gz": file("centromeres.txt.gz"),
        "H3K9me3.broadPeak.gz": file("H3K9me3.old.bed.gz"),
        "H3K27me3.broadPeak.gz": 404,
        "hg19ToHg38.over.chain.gz": file("oldToNew.over.chain.gz"),
        "hsa.gold.fa.gz": b"<html>This site has moved</html>",
        "human_all.zip": bank.getvalue(),
        "fasta.tar.gz": packed.getvalue(),
        "edu/genomes/eukaryota/Hsapi38/hg38-tRNAs.fa": b">wrong\nACGT\n",  # a bad checksum
        "GtRNAdb2/genomes/eukaryota/Hsapi38/hg38-tRNAs.fa": file("tRNAs.fa"),
        "21/mature.fa": file("mature.fa").replace(b"sim-", b"hsa-")
        + b">mmu-miR-1\nUGGAAUGUAAAGAAGUAUGUAU\n",
        "hsa.gff3": file("mirnas.gff3").replace(b"sim-", b"hsa-"),
        "gtf.gz": file("genes.gtf.gz"),
    }


def test_the_default_catalog_from_download_to_tables(simulated, tmp_path):
    served, replies = {}, provider_files(simulated)
    text = (PROJECT / "config/catalog/human.yaml").read_text()
    for path in re.findall(r"https?:/(/\S+)", text):
        served[path] = next((reply for end, reply in replies.items() if path.endswith(end)), 404)
    with loopback_server(served) as (url, requested):
        human = yaml.safe_load(re.sub(r"https?://", f"{url}/", text))["human"]
        checksums = [
            hashlib.md5((simulated / name).read_bytes()).hexdigest()
            for name in ("genome.fa.gz", "tRNAs.fa")
        ]
        human["genome"]["checksum"] = checksums[0]
        human |= {"trnas": human["trnas"] | {"checksum": checksums[1]}, "shards": 1}
        kernels = yaml.safe_load((PROJECT / "config/config.yaml").read_text())["ipirid"]["kernels"]
        kernels = dict.fromkeys(kernels) | {
            "u1_a10": {},
            "h3k9": {"class": "positions", "tracks": ["H3K9me3"]},
            "h3k27": {"class": "positions", "tracks": ["H3K27me3"]},
        }
        config = {
            "species": ["human"],
            "catalog": {"human": human},
            "luo2016": {"dataset": "constructed"},
            "ipirid": {"folds": 2, "kernels": kernels},
        }
        output = snakemake(
            tmp_path, config, "ipirid", "results/datasets/human/luo2016_lengths.tsv", cores=2
        )
        n_requests = len(requested)
        assert "Nothing to be done" in snakemake(tmp_path, config, "ipirid")
        assert len(requested) == n_requests

    results = tmp_path / "results"
    read = read_table(results / "tables/ipirid_table3.tsv").iloc[0]
    assert read[["pirnas", "trnas", "mirnas", "exons"]].tolist() == [700, 36, 120, 240]
    assert read_table(results / "datasets/human/luo2016_lengths.tsv")["pairs"].sum() > 200
    assert "Left out: human.H3K27me3" in output
    assert read_table(results / "tables/ipirid_table4.tsv")[
        "kernels_left_out"
    ].dropna().tolist() == ["h3k27"]
    assert (
        "HTTP 404"
        in read_table(results / "tables/ipirid_tracks.tsv").set_index("track")["note"]["H3K27me3"]
    )
    stand_ins = "pirnas: human_all.zip; mirnas: mature.fa"
    assert set(read_table(results / "tables/ipirid_table4.tsv")["stand_ins"]) == {stand_ins}
    assert stand_ins in (results / "report.html").read_text().split("<h2")[1]  # the verdicts
    assert "Another data set: human.pirnas is" in output
