from pathlib import Path

import pandas as pd

from pirnascope.io.tables import read_table, write_table
from pirnascope.papers.benchmark.audit import audit
from pirnascope.workflow.job import current_job

with current_job() as job:
    rows = [
        {"study": path.parts[-3], "species": path.parts[-2], "protocol": path.stem}
        | audit(read_table(path))
        for path in map(Path, job.input)
    ]
    write_table(pd.DataFrame(rows), job.output[0], decimals=4)
