from pirnascope.io.tables import read_by_name, write_table
from pirnascope.library.known_rnas import pirna_candidates
from pirnascope.library.reading import read_library
from pirnascope.workflow.job import current_job

with current_job() as job:
    inserts = read_library(job.input.reads).insert_counts()
    pirnas = pirna_candidates(inserts, read_by_name(job.input.known), job.params.lengths)
    write_table(pirnas[["id", "sequence"]], job.output[0])
