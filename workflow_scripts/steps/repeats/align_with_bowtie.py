from pirnascope.genome.alignment import closest_transposon_hits
from pirnascope.genome.seqmap import write_hits
from pirnascope.io.tables import read_table
from pirnascope.workflow.job import current_job

with current_job() as job:
    sequences = read_table(job.input.sequences)["sequence"].unique().tolist()
    hits = closest_transposon_hits(sequences, job.input.index, job.params.mismatches, job.threads)
    write_hits(hits, job.output[0])
