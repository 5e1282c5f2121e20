"""The duplex kernel against ViennaRNA, and all twelve kernels on new reads."""

import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from harness import MIRROR, WORK, command, fly_arms, record, timed
from pirnascope.genome.reference import Reference
from pirnascope.io.fasta import read_fasta, write_fasta
from pirnascope.io.tables import read_table
from pirnascope.library.reading import read_library
from pirnascope.papers.ipirid.kernels.binding import TargetBinding
from pirnascope.papers.ipirid.mkl import MKLClassifier

results = fly_arms()
reference = Reference(results / "reference/fly_arms")
reads = [
    read for read in read_library(MIRROR / "fly/ovary.fastq.gz").sequences if 23 <= len(read) <= 29
]
TargetBinding().count(reads[:1], reference.targets[:1])
for size in (100, 1000):
    seconds, _ = timed(TargetBinding().count, reads[:size], reference.targets)
    record("duplexes", sequences=size, per_s=size * len(reference.targets) / seconds)
for size in (1000, 10_000):
    write_fasta(enumerate(reads[:size]), WORK / "new.fa")
    model = "--model", results / "models/fly_arms/ipirid.model", "--reference", reference.folder
    used = command("predict", "new.fa", *model, "-o", "new.tsv")
    record("twelve kernels, command", sequences=size, per_s=size / used["wall_s"], **used)

sample = read_table(results / "datasets/fly_arms/ipirid.tsv").query("not held_out")
targets = [text for _, text in read_fasta(MIRROR / "rnaplex/targets.fa")]
for engine in ("numba", "viennarna"):
    seconds, counts = timed(TargetBinding(engine).count, sample["sequence"].tolist(), targets)
    X, splits = (
        counts / counts.sum(axis=1, keepdims=True),
        RepeatedStratifiedKFold(n_repeats=10, random_state=1),
    )
    accuracy = np.mean(
        cross_val_score(
            make_pipeline(StandardScaler(), MKLClassifier()), X, sample["label"], cv=splits
        )
    )
    record(
        f"TE binding alone, {engine}",
        sequences=len(X),
        per_s=len(X) * len(targets) / seconds,
        accuracy=accuracy,
    )
