from pkgutil import resolve_name

from pirnascope.genome.assembly import Genome
from pirnascope.genome.tiles import Shard
from pirnascope.io.frames import save_frame
from pirnascope.workflow.job import current_job

with current_job() as job:
    scan, shard = (
        resolve_name(job.params.scanner),
        Shard(int(job.wildcards.shard), job.params.shards),
    )
    save_frame(scan(Genome(job.input.genome), shard, **job.params.settings), job.output[0])
