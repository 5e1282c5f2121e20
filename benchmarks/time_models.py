"""Each model through the commands and the API, and our solvers against scikit-learn's."""

import time

import numpy as np
from sklearn.linear_model import LogisticRegression

from harness import LUO, WORK, command, luo_files, luo_set, record, timed
from pirnascope.io.fasta import write_fasta
from pirnascope.papers.benchmark.cross_fit import N_FITS, N_FOLDS, fit_without_each_fold
from pirnascope.papers.benchmark.kmer_weights import PASSES, kmer_models
from pirnascope.papers.saved_models import train_benchmark_model, train_luo_model
from pirnascope.papers.shared import svm
from pirnascope.papers.shared.profiles import SpectrumProfile
from pirnascope.read_model.decoys import random_reads

rng = np.random.default_rng(0)

for species in ("fly", "mouse"):
    positive, negative = luo_files(species)
    files = "--positive", positive, "--negative", negative
    for flags in ([], ["--no-decoys"]):
        used = command("train", *files, "-o", "trained.model", *flags)
        record(" ".join(["train", *flags]), species=species, **used)
    if species == "fly":
        record("evaluate", species=species, **command("evaluate", *files))

mouse, reads = luo_set("mouse"), random_reads(rng.integers(24, 32, 100_000), rng)
write_fasta(enumerate(reads), WORK / "new.fa")
fixed = LUO["model"] | {"features": ["spectrum", "pssm"], "search": False}
for method in ("pirnascope", "direct", "ensemble"):
    for data in (mouse[::100], mouse[::10], mouse):
        seconds, model = (
            timed(train_benchmark_model, data, 1, 1)
            if method == "pirnascope"
            else timed(train_luo_model, data, method, LUO["features"], fixed, 1)
        )
        record(f"fit {method}, API", sequences=len(data), cpu_s=seconds)
    seconds, _ = timed(model.score, reads[:10_000], clock=time.perf_counter)
    record(f"score {method}, API", sequences=10_000, per_s=10_000 / seconds)
    model.save(WORK / "trained.model")
    used = command("predict", "new.fa", "--model", "trained.model", "-o", "new.tsv")
    record(
        f"score {method}, command", sequences=len(reads), per_s=len(reads) / used["wall_s"], **used
    )

data = luo_set("human")[::3]
X, y = SpectrumProfile().transform(data["sequence"]), data["label"].to_numpy()
for solver, limit in {"scikit-learn's": len(y), "ours": 0}.items():
    svm.MOST_FOR_WHOLE_KERNEL = limit
    seconds, _ = timed(svm.GaussianSVM(gamma=1 / X.shape[1]).fit, X, y, repeats=2)
    record(f"SVM, {solver} solver", sequences=len(y), cpu_s=seconds)

kmers, y = kmer_models(np.array([30]))[0], mouse["label"].to_numpy()
bags, folds = kmers.bags(mouse["sequence"]), rng.integers(N_FOLDS, size=len(y))
ours, _ = timed(fit_without_each_fold, bags, y, np.full(len(y), kmers.C), folds, PASSES)
linear = LogisticRegression(alpha=1 / kmers.C, solver="liblinear", dual=True, tol=0.3)
theirs = sum(timed(linear.fit, bags[folds != f], y[folds != f])[0] for f in range(N_FITS))
record("sixteen k-mer fits", sequences=len(y), cpu_s=ours, baseline_cpu_s=theirs)
