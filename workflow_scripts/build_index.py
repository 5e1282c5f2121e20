from job import current_job
from pirnascope.genome.programs import bowtie_build

with current_job() as job:
    bowtie_build(job.input.fasta, job.output[0], job.threads)
