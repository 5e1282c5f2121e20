"""Whole targets on 2 cores, each from nothing. This takes over an hour."""

import shutil

from harness import WORK, record, workflow

RUNS = {
    "dry run of the default config": ("dry", "--dry-run"),
    "demo": ("demo", "--configfile", "config/demo.yaml"),
    "ipirid on fly_arms": ("fly_arms", "ipirid", "--configfile", "config/fly_arms.yaml"),
    "luo2016": ("papers", "luo2016"),
    "benchmark, after luo2016": ("papers", "benchmark"),
}

for folder, *_ in RUNS.values():
    shutil.rmtree(WORK / folder, ignore_errors=True)
for name, arguments in RUNS.items():
    record(name, **workflow(*arguments))
