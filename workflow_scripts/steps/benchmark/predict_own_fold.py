from pirnascope.io.tables import write_table
from pirnascope.papers.benchmark.experiments import predict_own
from pirnascope.papers.benchmark.protocols import read_split
from pirnascope.papers.benchmark.read_model_folds import PROTOCOLS, predict_with_read_model
from pirnascope.workflow.job import current_job

with current_job() as job:
    train, test = read_split(job.input.train, job.wildcards.fold, job.params.others)
    scores = predict_own(train, test, job.params.seed)
    if job.wildcards.protocol in PROTOCOLS:
        scores = predict_with_read_model(train, scores, job.params.seed)
    write_table(scores, job.output[0], decimals=6)
