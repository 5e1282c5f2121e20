"""`predict` on simulated raw libraries, beside cutadapt's trimming alone."""

import time

import numpy as np
import pysam
from xopen import xopen

from harness import BIN, WORK, command, record, timed, timed_command
from pirnascope import load_model
from pirnascope.io.fasta import write_fasta
from pirnascope.read_model.decoys import random_reads
from pirnascope.simulate.files import ADAPTER

CHUNK = 200_000
rng = np.random.default_rng(0)


def inserts(count):
    return random_reads(rng.integers(20, 32, count), rng)


def write_library(path, n_reads):
    """Two in five reads are distinct."""
    with xopen(path, "wt", compresslevel=1, threads=0) as out:
        for first in range(0, n_reads, CHUNK):
            reads = [(insert + ADAPTER)[:50] for insert in inserts(CHUNK * 2 // 5)]
            reads += [reads[n] for n in rng.integers(len(reads), size=CHUNK - len(reads))]
            out.write(
                "".join(f"@r{n}\n{read}\n+\n{'F' * 50}\n" for n, read in enumerate(reads, first))
            )


def predict(path):
    return command("predict", path, "--species", "fly", "-o", "calls.tsv")


for size in (10, 10, 100_000, 1_000_000):
    write_fasta(enumerate(sequences := inserts(size)), WORK / "distinct.fa")
    used = predict("distinct.fa")
    record("command, FASTA", reads=size, per_s=size / used["wall_s"], **used)
    seconds, _ = timed(
        load_model("fly").score, sequences, None, 2, repeats=2, clock=time.perf_counter
    )
    record("API", reads=size, per_s=size / seconds, wall_s=seconds)

with pysam.AlignmentFile(WORK / "distinct.bam", "wb", header={"HD": {"VN": "1.6"}}) as bam:
    for number, sequence in enumerate(sequences):
        line = f"r{number}\t4\t*\t0\t0\t*\t*\t0\t0\t{sequence}\t*"
        bam.write(pysam.AlignedSegment.fromstring(line, bam.header))
used = predict("distinct.bam")
record("command, BAM", reads=len(sequences), per_s=len(sequences) / used["wall_s"], **used)

for size in (2_000_000, 20_000_000):
    if not (path := WORK / f"raw{size}.fastq.gz").exists():
        write_library(WORK / "partial.fastq.gz", size)
        (WORK / "partial.fastq.gz").rename(path)
    record("command, raw FASTQ", reads=size, **predict(path))
record(
    "cutadapt alone",
    reads=2_000_000,
    **timed_command(
        BIN / "cutadapt", "-j", 2, "-a", ADAPTER[:21], "-o", "cut.fq", "raw2000000.fastq.gz"
    ),
)
