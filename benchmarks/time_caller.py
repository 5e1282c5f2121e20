"""The caller on simulated libraries of 20 million reads, where chance overlaps are common."""

import numpy as np

from deep_library import PIRNA, SIRNA, simulate
from harness import record, timed
from pirnascope import call_library, load_model
from pirnascope.library.reading import Library
from pirnascope.papers.benchmark.panel import measure

N_READS = 20_000_000

for species in ("fly", "mouse"):
    for share in (0.95, 0.5, 0.1, 0.01, 0):
        reads, by_kind = simulate(species, N_READS, share)
        counts, pirnas, sirnas = by_kind.sum(axis=1), by_kind[:, PIRNA], by_kind[:, SIRNA]
        library = Library(reads, [], counts, np.zeros(len(counts), bool))
        seconds, calls = timed(
            call_library, library, load_model(species) if share == 0.01 else None
        )
        is_called = calls.call == "piRNA"
        by_length = (reads.lengths >= 24) & (reads.lengths <= 32)
        record(
            f"{species}, {share:.0%} piRNAs",
            distinct=len(counts),
            cpu_s=seconds,
            called=counts[is_called].sum() / counts.sum(),
            sirnas_called=sirnas[is_called].sum() / sirnas.sum(),
            f1_by_length=2 * pirnas[by_length].sum() / (counts[by_length].sum() + pirnas.sum()),
            **(measure(calls, counts, pirnas) if share else {}),
        )
