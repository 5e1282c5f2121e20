from pirnascope.io.tables import read_tables
from pirnascope.papers.luo2016.tables import LuoResults, tabulate
from pirnascope.workflow.job import current_job
from pirnascope.workflow.papers.saving import save_paper

with current_job() as job:
    results = {
        species: LuoResults(*(read_tables(files[part]) for part in LuoResults._fields))
        for species, files in job.params.files.items()
    }
    save_paper(job, tabulate, results, job.params.features)
