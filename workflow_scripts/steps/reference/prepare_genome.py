from pathlib import Path

from pirnascope.genome.preparing import prepare_genome
from pirnascope.workflow.job import current_job

with current_job() as job:
    sources = [(part["file"], part["select"]) for part in job.params.parts]
    skipped = prepare_genome(sources, job.output.fasta, job.params.skip)
    Path(job.output.left_out).write_text("".join(f"{name}\n" for name in skipped))
