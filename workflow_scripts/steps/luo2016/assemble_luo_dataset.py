from pirnascope.genome.seqmap import read_closest_targets
from pirnascope.io.tables import read_table, write_table
from pirnascope.papers.shared.labelled import label
from pirnascope.workflow.job import current_job

with current_job() as job:
    positives, negatives = map(read_table, job.input.classes)
    dataset = label(positives, negatives, job.params.min_pairs)
    dataset["target"] = dataset["sequence"].map(read_closest_targets(*job.input.hits))
    write_table(dataset, job.output[0])
