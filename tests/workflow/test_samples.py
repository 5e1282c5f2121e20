import gzip

import numpy as np

from helpers import snakemake
from pirnascope.io.fasta import write_fasta
from pirnascope.io.tables import read_table
from pirnascope.simulate.species import random_dna


def test_samples_without_a_genome(simulated, species, tmp_path):
    rng = np.random.default_rng(0)
    write_fasta(
        enumerate(random_dna(rng, 2) + read for read in species.pirnas), tmp_path / "shifted.fa"
    )
    (tmp_path / "none.fq.gz").write_bytes(gzip.compress(b""))
    rows = [f"gonad;{simulated}/gonad_lane{n}.fastq.gz" for n in (1, 2)]
    rows += ["with 2 left on;shifted.fa", "empty;none.fq.gz", "007;"]
    (tmp_path / "sheet.csv").write_text("\r\n".join(["Sample;Reads", *rows]))
    sources = {"model": "mouse", "mirnas": str(simulated / "mature.fa")}
    snakemake(
        tmp_path,
        {"species": ["mine"], "catalog": {"mine": sources}, "samples": "sheet.csv"},
        "samples",
    )

    counts = read_table(tmp_path / "results/tables/samples_counts.tsv").set_index("sequence")
    assert list(counts) == ["gonad", "with 2 left on", "empty", "007"]
    assert (counts.dtypes == "int64").all()
    assert (counts.sum() > 0).tolist() == [True, True, False, False]
    assert not set(counts.index) & {e.sequence for e in species.of_kind("miRNA")}
    notes = read_table(tmp_path / "results/tables/samples_summary.tsv")["notes"].fillna("")
    assert notes.str.contains("U is commonest at position 3").tolist() == [
        False,
        True,
        False,
        False,
    ]
