from pathlib import Path

from pirnascope.io.tables import read_table, read_tables
from pirnascope.papers.benchmark.tables import tabulate
from pirnascope.papers.shared.published import Published
from pirnascope.report.outputs import save_outputs
from pirnascope.workflow.job import current_job

with current_job() as job:
    predictions = {
        (species, Path(path).stem): read_table(path)
        for species, files in job.params.files.items()
        for path in files["predictions"]
    }
    scores = read_tables(path for files in job.params.files.values() for path in files["scores"])
    published = Published(job.input.published, job.params.published_as)
    save_outputs(tabulate(predictions, scores, published), job.output)
