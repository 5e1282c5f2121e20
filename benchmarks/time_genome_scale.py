"""Both constructions on simulated genomes of 50 and 500 Mb, and on one of 100,000 scaffolds."""

import shutil

import numpy as np
import pandas as pd
import yaml

from harness import WORK, record, workflow
from pirnascope.io.fasta import write_fasta
from pirnascope.read_model.decoys import cut_fragments
from pirnascope.sequence.alphabet import from_codes

# A repeat of this length starts every so many bases: a million in 500 Mb.
REPEAT, SPACING, FAMILIES = 100, 500, 2000


def simulate(folder, size, n_scaffolds):
    rng, length = np.random.default_rng(0), size // n_scaffolds
    families = rng.integers(4, size=(FAMILIES, REPEAT), dtype=np.uint8)
    units = rng.integers(4, size=(size // SPACING, SPACING), dtype=np.uint8)
    is_kept = rng.integers(100, size=(len(units), REPEAT), dtype=np.uint8) > 15
    units[:, :REPEAT][is_kept] = families[np.arange(len(units)) % FAMILIES][is_kept]
    write_fasta(
        ((f"s{n}", from_codes(row)) for n, row in enumerate(units.reshape(-1, length))),
        folder / "genome.fa",
    )
    starts = np.arange(len(units)) * SPACING
    repeats = {
        "chrom": [f"s{n}" for n in starts // length],
        "start": starts % length,
        "end": starts % length + REPEAT,
    }
    table = pd.DataFrame(repeats).assign(name="family", score=0, strand="+", kind="LINE")
    table.to_csv(folder / "repeats.bed", sep="\t", header=False, index=False)
    copies = [from_codes(unit[:REPEAT]) for unit in units[:5000]]
    write_fasta(enumerate(copies[2500:]), folder / "ncrnas.fa")
    write_fasta(
        enumerate(cut_fragments(copies[:2500], rng.integers(25, 31, 2000), rng)[0]),
        folder / "pirnas.fa",
    )
    write_fasta(enumerate(from_codes(unit[200:222]) for unit in units[:2000]), folder / "mirnas.fa")
    sources = {role: f"{role}.fa" for role in ("genome", "ncrnas", "pirnas", "mirnas")} | {
        "repeats": "repeats.bed"
    }
    config = {
        "species": ["big"],
        "catalog": {"big": sources},
        "luo2016": {"candidates_per_pirna": 2},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))


for megabases, n_scaffolds in ((50, 5), (50, 100_000), (500, 5)):
    shutil.rmtree(folder := WORK / "genome_scale", ignore_errors=True)
    folder.mkdir()
    simulate(folder, megabases * 10**6, n_scaffolds)
    targets = [f"results/datasets/big/{study}.tsv" for study in ("luo2016", "ipirid")]
    used = workflow(folder.name, *targets, "--configfile", "config.yaml")
    disk = sum(path.stat().st_size for path in folder.glob("re*/**/*")) // 10**6
    n_jobs = len(list(folder.glob("results/logs/**/*.log")))
    record(
        "both constructions",
        megabases=megabases,
        scaffolds=n_scaffolds,
        jobs=n_jobs,
        disk_mb=disk,
        **used,
    )
