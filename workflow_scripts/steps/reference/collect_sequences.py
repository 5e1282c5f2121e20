from pirnascope.genome.assembly import Genome
from pirnascope.genome.sequences import check_small_rnas, read_sequences
from pirnascope.io.tables import write_table
from pirnascope.roles import roles_holding
from pirnascope.workflow.job import current_job

with current_job() as job:
    source, *chain = job.input.files
    if job.wildcards.role not in roles_holding("small RNAs"):
        genome = Genome(job.input.genome[0]) if job.input.genome else None
        table = read_sequences(
            source, job.params.select, genome, next(iter(chain), None), job.params.lengths
        )
    else:
        table = check_small_rnas(read_sequences(source, job.params.select), source)
    write_table(table, job.output[0])
