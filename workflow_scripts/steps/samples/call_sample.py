from pathlib import Path

from pirnascope.genome.reference import Reference
from pirnascope.io.tables import read_by_name, read_record, read_table, write_record, write_table
from pirnascope.read_model.model import load_model
from pirnascope.study.bam import write_bam
from pirnascope.study.sample import align_calls, call_inserts, profile, write_clusters
from pirnascope.workflow.job import current_job

with current_job() as job:
    files, params, loci = job.input, job.params, None
    model, folder = load_model(Path(files.model)), files.get("bowtie") and Path(files.bowtie).parent
    calls = call_inserts(
        read_table(files.inserts), model, read_by_name(files.known), folder, job.threads
    )
    if folder:
        reference = Reference(folder, [Path(track).stem for track in files.tracks])
        calls, loci, clusters = align_calls(
            calls, reference, params.max_loci, params.seed, job.threads
        )
        write_clusters(clusters, reference.genome, job.output.clusters)
        write_bam(calls, loci, reference.genome, job.output.bam)
    write_table(calls, job.output.calls, decimals=4)
    figures = profile(calls, loci, model.card) | read_record(files.trimming)
    write_record(figures | {"species": params.species}, job.output.profile)
