from pirnascope.io.tables import read_table, write_table
from pirnascope.learning.folds import shuffled_folds
from pirnascope.papers.luo2016.experiments import sweep_parameter
from pirnascope.workflow.job import current_job

with current_job() as job:
    dataset, params = read_table(job.input.dataset), job.params
    folds = shuffled_folds(len(dataset), params.folds, params.seed)
    parameter = job.wildcards.parameter
    aucs = sweep_parameter(dataset, folds, parameter, params.grid, params.trees, params.seed)
    write_table(aucs, job.output[0], decimals=4)
