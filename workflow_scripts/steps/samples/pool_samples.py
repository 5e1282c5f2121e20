from pathlib import Path
from typing import Any

import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Chromosomes
from pirnascope.genome.repeats import transposons_of
from pirnascope.genome.tracks import read_track_parts
from pirnascope.io.frames import load_frame
from pirnascope.io.tables import read_record
from pirnascope.study.clusters import number_clusters, shared_chromosomes, study_clusters, write_bed
from pirnascope.study.failures import describe_failures, read_failures
from pirnascope.study.pirna_counts import count_pirnas
from pirnascope.study.pool import SavedPool
from pirnascope.study.sample import SavedSample
from pirnascope.study.scaling import choose_scaling
from pirnascope.workflow.job import current_job


def track_of(source: str | list[Any] | None, axis: Chromosomes) -> pd.DataFrame | None:
    if isinstance(source, str):
        return load_frame(source)
    return read_track_parts(source, axis)[0] if source else None


with current_job() as job:
    params, pool = job.params, SavedPool(job.output.pool)
    failures = read_failures(params.profiles)
    samples = {
        name: SavedSample(path) for name, path in params.saved.items() if name not in failures
    }
    if not samples:
        raise InputError(describe_failures(failures))
    reads = {name: read_record(params.profiles[name])["by_class"] for name in samples}
    scaling = choose_scaling(reads, params.size_factors, params.scale)
    found = {}
    for species, sources in params.annotations.items():
        own = {name: each for name, each in samples.items() if params.species[name] == species}
        if axis := shared_chromosomes(own):
            repeats, regions = (
                track_of(sources.get(r), axis) for r in ("repeats", "cluster_regions")
            )
            copies = transposons_of(repeats) if repeats is not None and len(repeats) else None
            pool.save_reference(species, axis, copies)
            found[species] = study_clusters(own, axis, regions, copies)
        elif "cluster_regions" in sources and own:
            raise InputError("counting reads in your clusters needs a genome, or aligned reads")
    clusters = number_clusters(found)
    write_bed(clusters, job.output.bed)
    with (
        Path(job.output.counts).open("wb") as raw,
        Path(job.output.normalised).open("wb") as scaled,
    ):
        counted = count_pirnas(samples, scaling.factors, raw, scaled, params.tested)
    pool.save(scaling, counted, clusters)
