"""The generic profile, on a stand-in for PBS that kills the first job it is given."""

import os

from helpers import PROJECT, snakemake

QSUB = """#!/bin/sh
for script; do :; done
echo "$@" >>submitted
id=$(wc -l <submitted | tr -d ' ')
if [ "$id" = 1 ]; then status=271; else sh "$script" >/dev/null 2>&1; status=$?; fi
printf 'Job Id: %s\\n    job_state = F\\n    Exit_status = %s\\n' $id $status >job_$id
echo $id
"""


def test_a_job_that_the_scheduler_kills_is_retried_with_more_memory(simulated, tmp_path):
    for name, text in {"qsub": QSUB, "qstat": "#!/bin/sh\ncat job_$3\n"}.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    sources = {"genome": str(simulated / "genome.fa.gz"), "model": "fly"}
    snakemake(
        tmp_path,
        {"species": ["mine"], "catalog": {"mine": sources}},
        "results/reference/mine/genome.fa",
        *("--profile", str(PROJECT / "config/profiles/generic")),
        *("--seconds-between-status-checks", "1"),
        # A small login node must not shrink what a job asks of the cluster.
        *("--resources", "local_mem_mb=400"),
        PATH=f"{tmp_path}:{os.environ['PATH']}",
    )
    first, second = (tmp_path / "submitted").read_text().splitlines()
    assert "mem=1000mb" in first and "mem=2000mb" in second
    assert (tmp_path / "results/reference/mine/genome.fa.fai").exists()
