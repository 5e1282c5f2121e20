from pirnascope.io.tables import read_tables, write_table
from pirnascope.learning.metrics import score_against_baseline
from pirnascope.papers.benchmark.protocols import baseline_of, join_rivals
from pirnascope.workflow.job import current_job

with current_job() as job:
    species, protocol = job.wildcards.species, job.wildcards.protocol
    predictions = join_rivals(read_tables(job.input.own), read_tables(job.input.rivals), species)
    write_table(predictions, job.output.predictions, decimals=6)
    scores = score_against_baseline(predictions, baseline_of(predictions), job.params.seed)
    write_table(
        scores.assign(study="benchmark", species=species, protocol=protocol), job.output.scores
    )
