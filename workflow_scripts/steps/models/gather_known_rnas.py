from pirnascope.io.tables import read_by_name
from pirnascope.library.known_rnas import KnownRNAs
from pirnascope.workflow.job import current_job

with current_job() as job:
    known = KnownRNAs()
    for files in job.params.known:
        tables = read_by_name(files)
        known = known.with_species({role: table["sequence"] for role, table in tables.items()})
    known.save(job.output[0])
