"""Wall time on many cores, estimated from the jobs of `time_workflow.py`, without queueing."""

import pandas as pd

from harness import WORK, record

for run in ("papers", "fly_arms"):
    folder = WORK / run / "results/benchmarks"
    jobs = pd.concat(
        pd.read_csv(path, sep="\t").assign(rule=path.relative_to(folder).parts[0])
        for path in folder.rglob("*.tsv")
    )
    rules = jobs.groupby("rule")["s"].agg(["sum", "max"])
    # Rules are taken to run one after another, which overestimates.
    minutes = {
        f"minutes_on_{n}": (rules["sum"] / n).clip(rules["max"]).sum() / 60 for n in (16, 128)
    }
    record(run, **minutes, longest_rule=rules["max"].idxmax(), longest_job_s=rules["max"].max())
