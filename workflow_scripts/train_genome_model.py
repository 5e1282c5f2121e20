from job import current_job
from pirnascope.features.blocks import load_blocks
from pirnascope.io.tables import read_table
from pirnascope.models.scorers import train_genome_model

with current_job() as job:
    dataset, blocks, params = (
        read_table(job.input.dataset),
        load_blocks(job.input.features),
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
