"""`predict` on simulated raw libraries, beside cutadapt's trimming alone.

Arguments are the numbers of raw reads, by default 5 and 20 million.
"""

import sys
import time

import numpy as np
from xopen import xopen

from harness import BIN, WORK, command, record, timed, timed_command
from pirnascope import load_model
from pirnascope.io.fasta import write_fasta
from pirnascope.read_model.decoys import random_reads
from pirnascope.simulate.files import ADAPTER

CHUNK, CYCLES = 200_000, 50
SIZES = [int(size) for size in sys.argv[1:]] or [5_000_000, 20_000_000]
READING_ALONE = "import sys, pirnascope; pirnascope.read_library(sys.argv[1], threads=2)"
rng = np.random.default_rng(0)


def inserts(count):
    return random_reads(rng.integers(20, 32, count), rng)


def letters(text):
    return np.frombuffer(text.encode(), np.uint8)


def write_library(path, n_reads):
    """A quarter of the reads are distinct, and their copies are spread over the whole file."""
    genome = rng.choice(letters("ACGT"), 50_000_000)
    starts = rng.integers(len(genome) - CYCLES, size=n_reads // 4)
    lengths = rng.integers(20, 32, len(starts))
    genome[starts[: len(starts) * 2 // 3]] = ord("T")
    copies = (len(starts) * rng.random(n_reads - len(starts)) ** 4).astype(int)
    order = rng.permutation(np.r_[np.arange(len(starts)), copies])
    cycles, adapter = np.arange(CYCLES), letters(ADAPTER.ljust(CYCLES, "A"))
    with xopen(path, "wb", compresslevel=1, threads=0) as out:
        for first in range(0, n_reads, CHUNK):
            rows = order[first : first + CHUNK]
            past_insert = cycles - lengths[rows, None]
            reads = np.where(
                past_insert < 0, genome[starts[rows, None] + cycles], adapter[past_insert]
            )
            numbers = np.arange(first, first + len(rows))[:, None] // 10 ** np.arange(9)[::-1] % 10
            qualities = rng.choice(letters("FFFFFFFFFFFF:,"), reads.shape)
            parts = "@SRR0000001.", numbers + ord("0"), "\n", reads, "\n+\n", qualities, "\n"
            columns = [
                np.tile(letters(part), (len(rows), 1)) if isinstance(part, str) else part
                for part in parts
            ]
            out.write(np.hstack(columns, dtype=np.uint8, casting="unsafe").tobytes())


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

for size in SIZES:
    if not (path := WORK / f"raw_quarter_distinct_{size}.fastq.gz").exists():
        write_library(WORK / "partial.fastq.gz", size)
        (WORK / "partial.fastq.gz").rename(path)
    cutadapt = BIN / "cutadapt", "-j", 2, "-a", ADAPTER[:21], "-o", "cut.fastq.gz", path
    record("cutadapt -j 2, trimming alone", reads=size, **timed_command(*cutadapt))
    record("reading alone", reads=size, **timed_command(sys.executable, "-c", READING_ALONE, path))
    record("command, raw FASTQ", reads=size, **predict(path))
