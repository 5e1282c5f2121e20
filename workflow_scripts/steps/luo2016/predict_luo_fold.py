from pirnascope.io.tables import read_table, write_table
from pirnascope.learning.blocks import load_blocks
from pirnascope.learning.folds import shuffled_folds
from pirnascope.papers.luo2016.experiments import predict_fold
from pirnascope.workflow.job import current_job

with current_job() as job:
    dataset, fold = read_table(job.input.dataset), int(job.wildcards.fold)
    is_test = shuffled_folds(len(dataset), job.params.folds, job.params.seed) == fold
    scores, subsets = predict_fold(
        dataset,
        load_blocks(job.params.features),
        is_test,
        random_state=job.params.seed,
        **job.params.model,
    )
    scores.insert(3, "fold", fold)
    write_table(scores, job.output.scores, decimals=6)
    write_table(subsets, job.output.subsets)
