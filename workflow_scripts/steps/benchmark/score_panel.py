from pirnascope.io.tables import read_record
from pirnascope.papers.benchmark import panel
from pirnascope.papers.benchmark.panel_tables import tabulate
from pirnascope.report.outputs import save_outputs
from pirnascope.workflow.job import current_job

with current_job() as job:
    params = job.params
    records = {name: read_record(path) for name, path in params.records.items()}
    missing = {name: record["failure"] for name, record in records.items() if "failure" in record}
    files = {name: path for name, path in params.files.items() if name not in missing}
    members, refused = panel.read_members(params.panel["libraries"], files, params.released)
    mixtures = panel.score_mixtures(members, params.panel["mixtures"], params.seed)
    outputs = tabulate(panel.score_libraries(members), mixtures, missing | refused)
    save_outputs(outputs, job.output, job.input.captions)
