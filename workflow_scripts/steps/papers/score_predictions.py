from pirnascope.io.tables import read_tables, write_table
from pirnascope.learning.metrics import score_predictions
from pirnascope.workflow.job import current_job

with current_job() as job:
    predictions = read_tables(job.input.folds)
    write_table(predictions, job.output.predictions, decimals=6)
    scores = score_predictions(predictions, job.params.seed).assign(**job.wildcards)
    write_table(scores, job.output.scores)
