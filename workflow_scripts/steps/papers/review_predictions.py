import pandas as pd

from pirnascope.io.tables import read_table, write_table
from pirnascope.papers.benchmark.audit import audit
from pirnascope.papers.shared.published import Published
from pirnascope.papers.shared.stand_ins import describe_stand_ins
from pirnascope.workflow.job import current_job

with current_job() as job:
    published = Published(job.input.published, {job.wildcards.species: job.params.published_as})
    metrics = published.metrics(read_table(job.input.scores))
    metrics["authors_data"] = job.params.authors_data
    metrics["stand_ins"] = describe_stand_ins(job.params.records)
    write_table(metrics, job.output.metrics)
    findings = dict(job.wildcards.items()) | audit(read_table(job.input.predictions))
    write_table(pd.DataFrame([findings]), job.output.audit)
