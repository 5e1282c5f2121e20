import pandas as pd

from pirnascope.io.tables import read_tables, write_table
from pirnascope.papers.shared.published import METRIC_COLUMNS, Published
from pirnascope.workflow.job import current_job

with current_job() as job:
    metrics = pd.DataFrame(columns=METRIC_COLUMNS)
    if job.input.scores:
        published = Published(job.input.published, job.params.published_as)
        metrics = published.metrics(read_tables(job.input.scores))
    write_table(metrics, job.output[0], decimals=4)
