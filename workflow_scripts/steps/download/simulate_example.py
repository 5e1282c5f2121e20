from pathlib import Path

from pirnascope.simulate.files import write_simulated_files
from pirnascope.workflow.job import current_job

with current_job() as job:
    write_simulated_files(Path(job.output[0]).parent, job.params.seed)
