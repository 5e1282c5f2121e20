from pirnascope.io.tables import read_by_name, write_table
from pirnascope.library.known_rnas import KnownRNAs
from pirnascope.library.labels import pirna_candidates
from pirnascope.library.reading import read_library
from pirnascope.workflow.job import current_job

with current_job() as job:
    known = KnownRNAs().with_species(
        {role: table["sequence"] for role, table in read_by_name(job.params.known).items()}
    )
    inserts = read_library(job.input.reads).insert_counts()
    pirnas = pirna_candidates(inserts, known, job.params.lengths)
    write_table(pirnas[["id", "sequence"]], job.output[0])
