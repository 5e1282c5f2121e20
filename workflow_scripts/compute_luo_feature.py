from job import current_job
from pirnascope.features.blocks import save_block
from pirnascope.features.luo import compute_feature
from pirnascope.io.tables import read_table

with current_job() as job:
    dataset = read_table(job.input.dataset)
    matrix = compute_feature(dataset, job.wildcards.feature, job.params.parameters, job.threads)
    save_block(matrix, job.output[0])
