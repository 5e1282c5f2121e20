import shutil
from pathlib import Path
from typing import Any

import numpy as np

from pirnascope.study.counting import count_sample, write_tracks
from pirnascope.study.pool import SavedPool
from pirnascope.study.sample import SavedSample
from pirnascope.workflow.job import current_job

with current_job() as job:
    name, species, pool = job.wildcards.sample, job.params.species, SavedPool(job.input.pool)
    calls, bed, tracks = Path(job.output.calls), Path(job.params.bed), Path(job.params.tracks)
    # Only a sample with coordinates has these, so Snakemake does not know of them.
    bed.unlink(missing_ok=True)
    shutil.rmtree(tracks, ignore_errors=True)
    # Snakemake has dated the BAM after its index, and samtools would warn of that.
    for index in calls.parent.glob("*.bam.*"):
        index.touch()
    measures: dict[str, Any] = {}
    if name in pool.samples:
        sample, is_pirna = SavedSample(job.input.saved, pool.axis(species)), pool.is_pirna(name)
        clusters, copies = pool.clusters_of(species), pool.copies(species)
        measures = count_sample(sample, is_pirna, clusters, copies, calls, bed)
        if factor := pool.scaling.factors.get(name):
            write_tracks(sample, is_pirna, factor, tracks, name)
    else:
        calls.touch()
    np.savez(job.output.measures, **measures)
