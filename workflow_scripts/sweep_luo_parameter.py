from job import current_job
from pirnascope.datasets.folds import shuffled_folds
from pirnascope.evaluation.luo import sweep_parameter
from pirnascope.io.tables import read_table, write_table

with current_job() as job:
    dataset, params = read_table(job.input.dataset), job.params
    folds = shuffled_folds(len(dataset), params.folds, params.seed)
    parameter = job.wildcards.parameter
    aucs = sweep_parameter(dataset, folds, parameter, params.grid, params.trees, params.seed)
    write_table(aucs, job.output[0], decimals=4)
