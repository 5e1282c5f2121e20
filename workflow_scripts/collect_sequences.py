from job import current_job
from pirnascope.datasets.sequences import read_sequences, read_small_rnas
from pirnascope.genome.assembly import Genome
from pirnascope.io.tables import write_table

LONG_RNAS = ("ncrnas", "exons", "hairpins", "trnas", "rrnas", "snornas")

with current_job() as job:
    source, *chain = job.input.files
    if job.wildcards.role in LONG_RNAS:
        genome = Genome(job.input.genome[0]) if job.input.genome else None
        table = read_sequences(
            source, job.params.select, genome, next(iter(chain), None), job.params.lengths
        )
    else:
        table = read_small_rnas(source, job.params.select)
    write_table(table, job.output[0])
