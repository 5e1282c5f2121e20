from pirnascope.io.tables import read_table, read_tables
from pirnascope.papers.benchmark.tables import tabulate
from pirnascope.papers.shared.published import Published
from pirnascope.report.outputs import save_outputs
from pirnascope.workflow.job import current_job

with current_job() as job:
    predictions = {
        (each["species"], each["protocol"]): read_table(path)
        for each, path in zip(job.params.experiments, job.input.predictions, strict=True)
    }
    scores = read_tables(job.input.scores)
    published = Published(job.input.published, job.params.published_as)
    save_outputs(tabulate(predictions, scores, published), job.output, job.input.captions)
