"""`analyse` on `fly_arms`, with simulated raw libraries in two conditions.

    python benchmarks/time_samples.py [LIBRARIES [READS]]

The default, twelve libraries of 20 million reads, needs about 40 GB of disk. The reads are cut
from the real genome, most from its piRNA clusters, so that they have as many loci as real ones.
"""

import re
import shutil
import sys

import numpy as np
from xopen import xopen

from harness import BIN, MIRROR, WORK, record, timed_command
from pirnascope.io.annotations import read_annotations
from pirnascope.io.fasta import read_fasta
from pirnascope.sequence.alphabet import to_codes
from pirnascope.simulate.files import ADAPTER, READ_LENGTH

CHUNK = 500_000
ERROR_RATE = 0.002
SHARES = {"piRNA": 0.6, "miRNA": 0.22, "rRNA": 0.13, "debris": 0.05}


def source(codes, starts, lengths, weights):
    return np.append(codes, np.zeros(READ_LENGTH, np.uint8)), starts, lengths, np.cumsum(weights)


def sources(rng):
    """For each kind of read: bases, where reads start, their lengths, and summed abundances."""
    genome = dict(read_fasta(MIRROR / "fly/dm6_chr2L_chr2R_chr4.fa.gz"))
    regions = read_annotations(MIRROR / "fly/dm6.piRNA_clusters.bed.gz")
    regions = regions.loc[regions["chrom"].isin(genome), ["chrom", "start", "end"]]
    plus = to_codes("".join(genome[chrom][start:end] for chrom, start, end in regions.values))
    clusters = np.append(plus, np.where(plus < 4, 3 - plus, 4)[::-1]).astype(np.uint8)
    abundances = rng.lognormal(0, 2, len(clusters)) * np.where(clusters == 3, 8, 1)
    mirnas = [s for _, s in read_fasta(MIRROR / "all_species/mature_miRBase21.fa.gz", "^dme-")]
    sizes = np.array(list(map(len, mirnas)))
    rrnas = "".join(s for _, s in read_fasta(MIRROR / "fly/dmel-all-rRNA-r6.03.fasta"))
    found = {
        "piRNA": source(clusters, None, [24, 25, 25, 26, 26, 26, 27, 27, 28], abundances),
        "miRNA": source(
            to_codes("".join(mirnas)),
            sizes.cumsum() - sizes,
            sizes,
            rng.lognormal(0, 2, len(sizes)),
        ),
    }
    for kind, text in (("rRNA", rrnas), ("debris", genome["chr2L"][:20_000_000])):
        found[kind] = source(to_codes(text), None, range(18, 35), np.ones(len(text)))
    return found


def raw_reads(kind, count, rng):
    codes, starts, lengths, running = kind
    drawn = np.searchsorted(running, rng.random(count) * running[-1])
    if starts is None:
        starts, lengths = drawn, rng.choice(lengths, count)
    else:
        starts, lengths = starts[drawn], lengths[drawn]
    past_end = np.arange(READ_LENGTH) - lengths[:, None]
    inserts = np.lib.stride_tricks.sliding_window_view(codes, READ_LENGTH)[starts]
    reads = np.where(past_end < 0, inserts, to_codes(ADAPTER)[past_end.clip(0)])
    errors = rng.integers(reads.size, size=int(ERROR_RATE * reads.size))
    reads.flat[errors] = rng.integers(4, size=len(errors))
    return reads


def write_library(path, kinds, n_reads, rng):
    record_text = f"@r\n{'N' * READ_LENGTH}\n+\n{'F' * READ_LENGTH}\n".encode()
    with xopen(partial := WORK / "partial.fastq.gz", "wb", compresslevel=1, threads=0) as out:
        for first in range(0, n_reads, CHUNK):
            counts = rng.multinomial(min(CHUNK, n_reads - first), list(SHARES.values()))
            reads = [raw_reads(kinds[k], n, rng) for k, n in zip(SHARES, counts, strict=True)]
            reads = np.concatenate(reads)[rng.permutation(counts.sum())]
            lines = np.tile(np.frombuffer(record_text, np.uint8), (len(reads), 1))
            lines[:, 3 : 3 + READ_LENGTH] = np.frombuffer(b"ACGTN", np.uint8)[reads]
            out.write(lines.tobytes())
    partial.rename(path)


def analyse(sheet, folder):
    options = "-o", folder, "--species", "fly_arms", "--threads", 2
    return timed_command(BIN / "pirnascope", "analyse", sheet, *options)


n_libraries, n_reads = [*map(int, sys.argv[1:]), *(12, 20_000_000)[len(sys.argv) - 1 :]]
kinds, rows = sources(np.random.default_rng(0)), ["sample,reads,condition"]
for number in range(n_libraries):
    if not (path := WORK / f"gonad{n_reads}_{number}.fastq.gz").exists():
        write_library(path, kinds, n_reads, np.random.default_rng(number))
    rows.append(f"library{number},{path},{'ab'[number % 2]}")
write_library(WORK / "small.fastq.gz", kinds, 20_000, np.random.default_rng(0))
del kinds
(WORK / "sheet.csv").write_text("\n".join(rows))

# A small library first, so that the index and the compiled code are there.
folder = WORK / "samples"
record("index and a small library", **analyse(WORK / "small.fastq.gz", folder))
shutil.rmtree(folder / "results/logs")
used = analyse(WORK / "sheet.csv", folder)
record("study", libraries=n_libraries, reads=n_reads, each_s=used["wall_s"] / n_libraries, **used)
for log in sorted((folder / "results/logs").rglob("*.log")):
    if usage := re.search(r"(\w+) used (\d+) MB and ([\d.]+) CPU s", log.read_text()):
        record(f"{usage[1]} {log.stem}", cpu_s=float(usage[3]), peak_mb=int(usage[2]))

shutil.rmtree(WORK / "cockroach", ignore_errors=True)
arguments = "analyse", MIRROR / "libraries/cockroach.bam", "-o", "cockroach", "--threads", 2
record("cockroach BAM", **timed_command(BIN / "pirnascope", *arguments))
