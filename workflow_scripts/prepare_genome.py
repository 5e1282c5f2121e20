from job import current_job
from pirnascope.genome.assembly import prepare_genome

with current_job() as job:
    prepare_genome(job.input[0], job.output.fasta)
