from pathlib import Path

from pirnascope.genome.bowtie_index import bowtie_build
from pirnascope.genome.preparing import prepare_genome
from pirnascope.workflow.job import current_job

with current_job() as job:
    (folder := Path(job.output[0])).mkdir(parents=True)
    prepare_genome(
        [(part["file"], part["select"]) for part in job.params.parts], folder / "genome.fa"
    )
    bowtie_build(folder / "genome.fa", folder / "bowtie", job.threads)
