"""Aligning distinct reads from all over a genome, repeats included, against listing every locus.

Usage: time_alignment.py [READS [REFERENCE]]. The default is five million on mouse chr17.
"""

import os
import sys

import numpy as np

from harness import WORK, record, timed, workflow
from pirnascope.genome.alignment import find_loci
from pirnascope.genome.bowtie import bowtie
from pirnascope.genome.reference import Reference
from pirnascope.simulate.species import mutate

BASELINE_READS = 50_000


def cpu_seconds():
    return sum(os.times()[:4])


def list_every_locus(reads):
    options = "-v", 1, "-a", "--best", "--strata"
    return sum(len(hits) for hits in bowtie(reads, reference.index, 1, *options))


n_reads = int(sys.argv[1]) if sys.argv[1:] else 5_000_000
if sys.argv[2:]:
    reference = Reference(sys.argv[2])
else:
    folder = "results/reference/mouse_chr17"
    workflow("mouse_chr17", f"{folder}/bowtie", "--configfile", "config/mouse_chr17.yaml")
    reference = Reference(WORK / "mouse_chr17" / folder)

genome, rng = reference.genome, np.random.default_rng(0)
text = genome.fetch(0, int(genome.ends[-1])).replace("N", "")
places = zip(rng.integers(len(text) - 40, size=n_reads), rng.integers(20, 34, n_reads), strict=True)
reads = list(dict.fromkeys(mutate(text[at : at + length], 0.01, rng) for at, length in places))

find_loci(reads[:2000], genome, reference.index, 100, 1, 1)  # compiles
seconds, n_loci = timed(list_every_locus, few := reads[:BASELINE_READS], clock=cpu_seconds)
record("every locus", reads=len(few), loci=n_loci, cpu_s=seconds)
for some in (few, reads):
    arguments = some, genome, reference.index, 100, 1, 1
    seconds, (_, totals) = timed(find_loci, *arguments, clock=cpu_seconds)
    record("capped at 100", reads=len(some), loci=totals.sum(), cpu_s=seconds)
