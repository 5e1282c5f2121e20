from pirnascope.io.tables import read_table
from pirnascope.learning.blocks import save_block
from pirnascope.papers.luo2016.features import compute_feature
from pirnascope.workflow.job import current_job

with current_job() as job:
    dataset = read_table(job.input.dataset)
    matrix = compute_feature(dataset, job.wildcards.feature, job.params.parameters, job.threads)
    save_block(matrix, job.output[0])
