from pirnascope.io.tables import read_table, read_tables, write_table
from pirnascope.papers.benchmark.protocols import apply_protocol
from pirnascope.workflow.job import current_job

with current_job() as job:
    more = read_tables(job.input.more_negatives) if job.input.more_negatives else None
    dataset, protocol = read_table(job.input.dataset), job.wildcards.protocol
    write_table(
        apply_protocol(protocol, dataset, more, job.params.folds, job.params.seed), job.output[0]
    )
