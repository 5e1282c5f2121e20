from pirnascope.io.tables import read_by_name, write_table
from pirnascope.papers.ipirid.dataset import pool_kinds
from pirnascope.workflow.job import current_job

with current_job() as job:
    kinds = read_by_name(job.params.kinds)
    write_table(pool_kinds(kinds, job.params.min_pairs), job.output[0])
