from job import current_job
from pirnascope.evaluation.benchmark import predict_own
from pirnascope.evaluation.protocols import read_split
from pirnascope.io.tables import write_table

with current_job() as job:
    train, test = read_split(job.input.train, job.wildcards.fold, job.input.others)
    write_table(predict_own(train, test, job.params.seed), job.output[0], decimals=6)
