from pkgutil import resolve_name

from job import current_job
from pirnascope.genome.assembly import Genome
from pirnascope.genome.tiles import Shard
from pirnascope.io.frames import save_frame

with current_job() as job:
    scan, shard = (
        resolve_name(job.params.scanner),
        Shard(int(job.wildcards.shard), job.params.shards),
    )
    save_frame(scan(Genome(job.input.genome), shard, **job.params.settings), job.output[0])
