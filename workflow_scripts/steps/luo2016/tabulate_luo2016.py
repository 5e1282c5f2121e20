from pirnascope.io.tables import read_tables
from pirnascope.papers.luo2016.tables import LuoResults, tabulate
from pirnascope.papers.shared.published import Published
from pirnascope.papers.shared.stand_ins import with_stand_ins
from pirnascope.report.outputs import save_outputs
from pirnascope.workflow.job import current_job

with current_job() as job:
    results = {
        species: LuoResults(*(read_tables(files[part]) for part in LuoResults._fields))
        for species, files in job.params.files.items()
    }
    scores = read_tables(files["scores"][0] for files in job.params.files.values())
    published = Published(job.input.published, job.params.published_as)
    outputs = with_stand_ins(
        tabulate(results, scores, job.params.features, published), job.params.records
    )
    save_outputs(outputs, job.output, job.input.captions)
