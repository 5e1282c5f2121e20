import pandas as pd

from pirnascope.genome.assembly import Genome
from pirnascope.genome.sequences import check_small_rnas, read_sequences
from pirnascope.io.tables import write_table
from pirnascope.roles import roles_holding
from pirnascope.workflow.job import current_job

with current_job() as job:
    genome = Genome(job.input.genome[0]) if job.input.genome else None
    tables = []
    for part in job.params.parts:
        table = read_sequences(
            part["file"], part["select"], genome, part["chain"], job.params.lengths, part["format"]
        )
        if job.wildcards.role in roles_holding("small RNAs"):
            check_small_rnas(table, part["file"])
        tables.append(table)
    write_table(pd.concat(tables), job.output[0])
