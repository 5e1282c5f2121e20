from pirnascope.io.tables import write_table
from pirnascope.papers.benchmark.experiments import predict_own
from pirnascope.papers.benchmark.protocols import read_split
from pirnascope.workflow.job import current_job

with current_job() as job:
    train, test = read_split(job.input.train, job.wildcards.fold, job.params.others)
    write_table(predict_own(train, test, job.params.seed), job.output[0], decimals=6)
