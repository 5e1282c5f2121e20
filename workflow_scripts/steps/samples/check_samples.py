from pathlib import Path

from pirnascope.errors import InputError
from pirnascope.study.failures import describe_failures, read_failures
from pirnascope.workflow.job import current_job

with current_job() as job:
    if failures := read_failures(job.params.profiles):
        # Snakemake needed these empty files, which could pass for a sample without reads.
        for name in failures:
            for placeholder in job.params.placeholders:
                Path(placeholder.format(sample=name)).unlink(missing_ok=True)
        raise InputError(f"{describe_failures(failures)}. The other samples' results are complete")
