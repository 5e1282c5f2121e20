import pandas as pd

from pirnascope.io.tables import read_table, write_table
from pirnascope.papers.benchmark.audit import audit
from pirnascope.papers.shared.published import Published
from pirnascope.workflow.job import current_job

with current_job() as job:
    published = Published(job.input.published, {job.wildcards.species: job.params.published_as})
    metrics = published.metrics(read_table(job.input.scores))
    write_table(metrics.assign(authors_data=job.params.authors_data), job.output.metrics)
    findings = dict(job.wildcards.items()) | audit(read_table(job.input.predictions))
    write_table(pd.DataFrame([findings]), job.output.audit)
