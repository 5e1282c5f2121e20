import pandas as pd

from pirnascope.io.tables import write_record, write_table
from pirnascope.library.reading import read_library
from pirnascope.workflow.job import current_job

with current_job() as job:
    library = read_library(job.input, job.params.adapters)
    inserts = pd.DataFrame(library.insert_counts().most_common(), columns=["sequence", "count"])
    inserts.insert(0, "id", [f"insert_{row + 1}" for row in inserts.index])
    write_table(inserts, job.output.inserts)
    record = {
        "not_trimmed": int(library.counts[library.untrimmed].sum()),
        "kits": sorted(set(library.layouts)),
    }
    write_record(record, job.output.record)
