"""One simulated mouse library in each format, through the API, `predict` and `analyse`.

    python benchmarks/time_interfaces.py [--reads N ...] [--forms NAME ...]

The baseline only counts the file's distinct reads, with dnaio, pysam or pandas.
"""

import argparse
import shutil
import sys
from itertools import pairwise

import numpy as np
import pysam
from xopen import xopen

from deep_library import simulate
from harness import WORK, command, record, timed_command
from pirnascope.io.fasta import write_fasta
from pirnascope.library.layout.kits import TRUSEQ
from pirnascope.sequence.alphabet import from_codes

CYCLES, CHROMOSOME_LENGTH = 75, 95_000_000
API = "import pirnascope as p; p.call_library(p.read_library({!r}, threads=2), threads=2)"
COUNTING = "import collections, {}; collections.Counter({})"
BY_DNAIO = COUNTING.format("dnaio", "read.sequence for read in dnaio.open({!r})")
BY_PYSAM = COUNTING.format(
    "pysam", "read.get_forward_sequence() for read in pysam.AlignmentFile({!r}, check_sq=False)"
)
BY_PANDAS = "import pandas; pandas.read_csv({!r}).groupby('sequence').sum()"


def write_raw(path, sequences, counts, rows):
    """NEXTflex, with four random bases on each side of the insert."""
    letters = np.random.default_rng(0).choice(list("ACGT"), (len(rows), 8))
    extras, tail = letters.view("U4").tolist(), TRUSEQ.ljust(CYCLES, "A")
    with xopen(path, "wt", compresslevel=1, threads=0) as out:
        for number, (row, (left, right)) in enumerate(zip(rows, extras, strict=True)):
            read = f"{left}{sequences[row]}{right}{tail}"[:CYCLES]
            out.write(f"@SRR0000001.{number}\n{read}\n+\n{'F' * CYCLES}\n")


def write_reads(path, sequences, counts, rows):
    write_fasta(((f"SRR0000001.{n}", sequences[row]) for n, row in enumerate(rows)), path)


def write_collapsed(path, sequences, counts, rows):
    ranked = enumerate(np.argsort(-counts).tolist(), 1)
    write_fasta(((f"{rank}-{counts[row]}", sequences[row]) for rank, row in ranked), path)


def write_table(path, sequences, counts, rows):
    lines = (f"{sequence},{count}\n" for sequence, count in zip(sequences, counts, strict=True))
    path.write_text("sequence,count\n" + "".join(lines))


def write_aligned(path, sequences, counts, rows):
    """The coordinates are made up."""
    header = {"SQ": [{"SN": "chr17", "LN": CHROMOSOME_LENGTH}]}
    starts = np.linspace(1, CHROMOSOME_LENGTH // 2, len(sequences)).astype(int).tolist()
    with pysam.AlignmentFile(path, "wb", header=header) as bam:
        for number, row in enumerate(sorted(rows)):
            read = sequences[row]
            place = f"0\tchr17\t{starts[row]}\t255\t{len(read)}M\t*\t0\t0"
            line = f"r{number}\t{place}\t{read}\t{'F' * len(read)}\tNM:i:0\tNH:i:1"
            bam.write(pysam.AlignedSegment.fromstring(line, bam.header))


FORMS = {
    "raw.fastq.gz": (write_raw, BY_DNAIO),
    "reads.fa": (write_reads, BY_DNAIO),
    "collapsed.fa": (write_collapsed, BY_DNAIO),
    "table.csv": (write_table, BY_PANDAS),
    "aligned.bam": (write_aligned, BY_PYSAM),
}


def write_forms(folder, n_reads):
    reads, by_kind = simulate("mouse", n_reads, 0.5, seed=7)
    text, ends, counts = from_codes(reads.codes), reads.offsets.tolist(), by_kind.sum(axis=1)
    sequences = [text[start:end] for start, end in pairwise(ends)]
    rows = np.random.default_rng(0).permutation(np.repeat(np.arange(len(counts)), counts)).tolist()
    (unfinished := WORK / "unfinished").mkdir(exist_ok=True)
    for name, (write, _) in FORMS.items():
        write(unfinished / name, sequences, counts, rows)
    unfinished.rename(folder)


def time_form(path):
    def python(code):
        return timed_command(sys.executable, "-c", code.format(str(path)))

    yield "counting alone", python(FORMS[path.name][1])
    yield "API", python(API)
    yield "predict", command("predict", path, "-o", "calls.tsv")
    if path.name in ("raw.fastq.gz", "aligned.bam"):
        shutil.rmtree(WORK / "study", ignore_errors=True)
        yield "analyse", command("analyse", path, "-o", "study")
    if path.name == "raw.fastq.gz":
        yield "predict --umi", command("predict", path, "--umi", "-o", "calls.tsv")
        yield "predict --species", command("predict", path, "--species", "mouse", "-o", "calls.tsv")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--reads", type=int, nargs="+", default=[500_000, 5_000_000])
parser.add_argument("--forms", nargs="+", choices=FORMS, default=FORMS)
options = parser.parse_args()
for n_reads in options.reads:
    if not (folder := WORK / f"mouse_{n_reads}").is_dir():
        write_forms(folder, n_reads)
    for name in options.forms:
        for interface, used in time_form(folder / name):
            record(f"{name}, {interface}", reads=n_reads, **used)
