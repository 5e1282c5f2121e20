from job import current_job
from pirnascope.datasets.folds import shuffled_folds
from pirnascope.evaluation.luo import predict_fold
from pirnascope.features.blocks import load_blocks
from pirnascope.io.tables import read_table, write_table

with current_job() as job:
    dataset, fold = read_table(job.input.dataset), int(job.wildcards.fold)
    is_test = shuffled_folds(len(dataset), job.params.folds, job.params.seed) == fold
    scores, subsets = predict_fold(
        dataset,
        load_blocks(job.input.features),
        is_test,
        random_state=job.params.seed,
        **job.params.model,
    )
    scores.insert(3, "fold", fold)
    write_table(scores, job.output.scores, decimals=6)
    write_table(subsets, job.output.subsets)
