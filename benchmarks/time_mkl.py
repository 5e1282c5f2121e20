"""Five folds of IpiRId at the paper's largest size: ovary reads against pieces of the genome."""

import resource

import numpy as np
from sklearn.model_selection import StratifiedKFold, cross_val_score

from harness import KERNELS, MIRROR, fly_arms, record, timed
from pirnascope.genome.alignment import find_loci
from pirnascope.genome.reference import Reference
from pirnascope.io.fasta import read_fasta
from pirnascope.learning.blocks import join_blocks
from pirnascope.library.reading import read_library
from pirnascope.papers.ipirid.kernels.context import MappedSequences
from pirnascope.papers.ipirid.kernels.registry import build_kernel
from pirnascope.papers.ipirid.model import make_ipirid
from pirnascope.read_model.decoys import cut_fragments

PER_CLASS = 5000

reference, rng = Reference(fly_arms() / "reference/fly_arms"), np.random.default_rng(0)
reads = [r for r in read_library(MIRROR / "fly/ovary.fastq.gz").sequences if 23 <= len(r) <= 29][
    :PER_CLASS
]
chromosomes = [text for _, text in read_fasta(reference.genome.path)]
sequences = reads + cut_fragments(chromosomes, np.array(list(map(len, reads))), rng)[0]
mapped = MappedSequences(
    sequences, find_loci(sequences, reference.genome, reference.index, 10_000, 1, 1)[0], reference
)
X = join_blocks(
    {name: build_kernel(name, each).transform(mapped) for name, each in KERNELS.items()}
)
y, splits = np.repeat([1, 0], PER_CLASS), StratifiedKFold(5, shuffle=True, random_state=1)
for step in (10, 1):
    seconds, scores = timed(
        lambda s=step: cross_val_score(
            make_ipirid(KERNELS), X[::s], y[::s], cv=splits, error_score="raise"
        )
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    record(
        "five folds, one core",
        sequences=len(y[::step]),
        cpu_s=seconds,
        peak_mb=peak,
        accuracy=scores.mean(),
    )
