from pirnascope.genome.seqmap import read_closest_targets
from pirnascope.io.tables import read_table, write_table
from pirnascope.papers.luo2016.dataset import match_classes
from pirnascope.workflow.job import current_job

with current_job() as job:
    tables = match_classes(
        read_table(job.input.pirnas),
        read_table(job.input.pseudo),
        set(read_closest_targets(*job.input.hits)),
        job.params.min_pairs,
        job.params.seed,
    )
    for table, name in zip(tables, ("positives", "negatives", "counts"), strict=True):
        write_table(table, job.output[name])
