from pirnascope.genome.bowtie_index import bowtie_build
from pirnascope.workflow.job import current_job

with current_job() as job:
    bowtie_build(job.input.fasta, job.output[0], job.threads)
