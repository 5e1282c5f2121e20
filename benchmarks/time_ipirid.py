"""IpiRId from raw files on the worm and on parts of mammals, and its scans on human sequence."""

import os
import shutil

from harness import KERNELS, WORK, record, timed, workflow
from pirnascope.genome.assembly import Genome
from pirnascope.genome.tiles import Shard
from pirnascope.papers.ipirid import scans

HG38_MB = 3100


def cpu_with_programs():
    return sum(os.times()[:4])


for species in ("worm", "mouse_chr17", "human_parts"):
    shutil.rmtree(WORK / species, ignore_errors=True)
    used = workflow(species, "ipirid", "--configfile", f"config/{species}.yaml")
    record("ipirid", species=species, **used)

genome = Genome(WORK / "human_parts/results/reference/human_parts/genome.fa")
for scan, *settings in (
    (scans.scan_motifs, KERNELS["a_myb"]["motifs"]),
    (scans.scan_quadruplexes,),
    (scans.scan_cpg_islands, KERNELS["cpg_islands"]["min_length"]),
    (scans.scan_inverted_repeats, KERNELS["inverted_repeats"]["window"]),
):
    seconds, _ = timed(scan, genome, Shard(), *settings, clock=cpu_with_programs)
    minutes = seconds / 60 * HG38_MB / (genome.lengths.sum() / 1e6)
    record(scan.__name__, cpu_s=seconds, estimated_hg38_minutes=minutes)
