from pathlib import Path

from pirnascope.io.tables import read_record, read_table
from pirnascope.report.page import render_page
from pirnascope.workflow.job import current_job

with current_job() as job:
    records = {name: Path(path) for name, path in job.params.records.items()}
    page = render_page(
        job.input.contents,
        read_table(job.input.metrics),
        set(map(tuple, job.params.on_own_data)),
        job.params.simulated,
        job.params.missing,
        {name: read_record(path) for name, path in records.items() if path.is_file()},
        job.params.settings,
    )
    Path(job.output[0]).write_text(page, encoding="utf-8")
