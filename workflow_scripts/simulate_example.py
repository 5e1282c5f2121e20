from pathlib import Path

from job import current_job
from pirnascope.datasets.simulated_files import write_simulated_files

with current_job() as job:
    write_simulated_files(Path(job.output[0]).parent, job.params.seed)
