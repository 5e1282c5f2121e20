from pirnascope.errors import InputError
from pirnascope.study.failures import describe_failures, read_failures
from pirnascope.workflow.job import current_job

with current_job() as job:
    if failures := read_failures(job.params.profiles):
        raise InputError(f"{describe_failures(failures)}. The other samples' results are complete")
