"""How often drawn runs are read exactly, refused or misread: FIRST_SEED NUMBER_OF_SEEDS.

The inserts are those of an invented animal, or are drawn from real libraries. As a baseline,
`adapter_alone_suffices` counts the runs that have no extra bases, which cutadapt alone could trim.
"""

import sys
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd

from harness import MIRROR, PROJECT, WORK, record
from pirnascope import read_library

sys.path.append(str(PROJECT / "tests"))
from raw_reads import draw_inserts
from trial_runs import try_a_run

PANEL = pd.read_csv(MIRROR / "LIBRARIES.tsv", sep="\t").query("use == 'tune'")["path"].tolist()


@cache
def inserts_of(path):
    counts = read_library(MIRROR / path).insert_counts()
    counts = {read: n for read, n in counts.items() if 16 <= len(read) <= 40 and "N" not in read}
    return list(counts), np.array(list(counts.values())) / sum(counts.values())


def draw_real_inserts(rng, n):
    inserts, shares = inserts_of(rng.choice(PANEL))
    return [inserts[row] for row in rng.choice(len(inserts), n, p=shares)]


first, number = map(int, sys.argv[1:]) if sys.argv[1:] else (200_000, 200)
for origin, draw in (("invented", draw_inserts), ("real", draw_real_inserts)):
    outcomes = {}
    for seed in range(first, first + number):
        trial = try_a_run(seed, WORK / "drawn.fastq", draw)
        outcome = (
            "refused" if trial.refusal else "exact" if trial.exact_share >= 0.95 else "misread"
        )
        if outcome == "misread" or (trial.refusal and trial.must_be_read):
            print(origin, seed, trial, file=sys.stderr)
        group = (
            "few molecules" if trial.depth // trial.duplicates < 300 else "300 molecules or more"
        )
        if trial.must_be_read:
            group = "listed kit, 50 cycles, 5,000 reads"
        tally = outcomes.setdefault(group, Counter(exact=0, refused=0, misread=0))
        tally[outcome] += 1
        tally["adapter_alone_suffices"] += not (trial.design.before + trial.design.after).strip("|")
    for group, tally in sorted(outcomes.items()):
        record(f"{origin} inserts, {group}", **tally)
