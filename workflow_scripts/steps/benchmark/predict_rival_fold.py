from pirnascope.io.tables import write_table
from pirnascope.papers.benchmark.protocols import read_split
from pirnascope.papers.luo2016.experiments import predict_with_subset
from pirnascope.workflow.job import current_job

with current_job() as job:
    train, test = read_split(job.input.train, job.wildcards.fold, job.params.others)
    scores = predict_with_subset(
        train, test, job.params.subset, job.params.features, job.params.model
    )
    write_table(scores, job.output[0], decimals=6)
