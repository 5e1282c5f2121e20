from pirnascope.io.tables import read_table
from pirnascope.papers.saved_models import train_benchmark_model, train_luo_model
from pirnascope.workflow.job import current_job

with current_job() as job:
    dataset, method, params = read_table(job.input.dataset), job.wildcards.method, job.params
    if method == "pirnascope":
        model = train_benchmark_model(dataset, params.seed, job.threads)
    else:
        model = train_luo_model(dataset, method, params.features, params.model, params.seed)
    model.save(job.output[0])
