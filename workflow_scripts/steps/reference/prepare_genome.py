from pirnascope.genome.assembly import prepare_genome
from pirnascope.workflow.job import current_job

with current_job() as job:
    prepare_genome(job.input[0], job.output.fasta)
