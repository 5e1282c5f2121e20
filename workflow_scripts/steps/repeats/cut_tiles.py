from pirnascope.genome.assembly import Genome
from pirnascope.genome.repeats import write_tiles
from pirnascope.genome.tiles import Shard
from pirnascope.workflow.job import current_job

with current_job() as job:
    shard = Shard(int(job.wildcards.shard), job.params.shards)
    write_tiles(Genome(job.input.genome), shard, job.output[0])
