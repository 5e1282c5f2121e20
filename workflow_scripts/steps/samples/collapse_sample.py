import pandas as pd

from pirnascope.io.tables import write_record, write_table
from pirnascope.library.reading import merge_lanes, read_library
from pirnascope.workflow.job import current_job

with current_job() as job:
    lanes = list(map(read_library, job.input, job.params.adapters))
    inserts = pd.DataFrame(merge_lanes(lanes).most_common(), columns=["sequence", "count"])
    inserts.insert(0, "id", [f"insert_{row + 1}" for row in inserts.index])
    write_table(inserts, job.output.inserts)
    record = {
        "not_trimmed": sum(int(lane.counts[lane.untrimmed].sum()) for lane in lanes),
        "kits": sorted({str(lane.kit or "already trimmed") for lane in lanes}),
    }
    write_record(record, job.output.record)
