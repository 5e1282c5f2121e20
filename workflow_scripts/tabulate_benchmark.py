from pathlib import Path

from job import current_job
from pirnascope.io.tables import read_table, read_tables
from pirnascope.report.benchmark import tabulate
from pirnascope.report.outputs import save_outputs
from pirnascope.report.published import Published

with current_job() as job:
    predictions = {
        (species, Path(path).stem): read_table(path)
        for species, files in job.params.files.items()
        for path in files["predictions"]
    }
    scores = read_tables(path for files in job.params.files.values() for path in files["scores"])
    published = Published(job.input.published, job.params.published_as)
    save_outputs(tabulate(predictions, scores, published), job.output)
