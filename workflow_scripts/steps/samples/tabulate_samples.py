from pirnascope.io.tables import read_record, read_table
from pirnascope.report.outputs import save_outputs
from pirnascope.study.tables import count_matrix, tabulate
from pirnascope.workflow.job import current_job

with current_job() as job:
    samples = job.params.files.items()
    outputs = tabulate({name: read_record(files["profile"]) for name, files in samples})
    counts = count_matrix((name, read_table(files["calls"])) for name, files in samples)
    save_outputs(outputs | {"samples_counts": counts}, job.output, job.input.captions)
