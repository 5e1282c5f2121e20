from pirnascope.io.tables import read_table
from pirnascope.learning.blocks import load_blocks
from pirnascope.papers.saved_models import train_genome_model
from pirnascope.workflow.job import current_job

with current_job() as job:
    dataset, blocks, params = (
        read_table(job.input.dataset),
        load_blocks(job.params.features),
        job.params,
    )
    model = train_genome_model(
        dataset,
        blocks,
        job.wildcards.method,
        params.kernels,
        params.mkl,
        params.max_loci,
        params.seed,
    )
    model.save(job.output[0])
