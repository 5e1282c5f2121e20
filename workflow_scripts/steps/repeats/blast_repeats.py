from pirnascope.genome.assembly import Genome
from pirnascope.genome.repeats import search_library
from pirnascope.genome.tiles import Shard
from pirnascope.io.frames import save_frame
from pirnascope.workflow.job import current_job

with current_job() as job:
    shard = Shard(int(job.wildcards.shard), job.params.shards)
    save_frame(search_library(Genome(job.input.genome), job.input.library, shard), job.output[0])
