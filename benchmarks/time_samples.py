"""`samples` on `fly_arms`: the raw libraries of `time_reads.py`, and reads with many loci."""

import shutil

import numpy as np

from harness import MIRROR, WORK, record, workflow
from pirnascope.io.fasta import read_fasta, write_fasta
from pirnascope.read_model.decoys import cut_fragments

rng = np.random.default_rng(0)
transposons = [text for _, text in read_fasta(MIRROR / "fly/D_mel_transposon_sequence_set.fa")]
reads, _ = cut_fragments(transposons, rng.integers(23, 30, 1_000_000), rng)
write_fasta(enumerate(reads), WORK / "transposons.fa")

for name in ("transposons.fa", *sorted(path.name for path in WORK.glob("raw*.fastq.gz"))):
    shutil.rmtree(WORK / "samples", ignore_errors=True)
    (WORK / "sheet.csv").write_text(f"sample,reads\nsimulated,{name}\n")
    settings = "species=fly_arms", f"samples={WORK / 'sheet.csv'}"
    record(name, **workflow("samples", "samples", "--config", *settings))
