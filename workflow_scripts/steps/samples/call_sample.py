from pathlib import Path

from pirnascope.genome.reference import Reference
from pirnascope.io.tables import read_by_name, write_record
from pirnascope.io.text import as_cell, replacing
from pirnascope.library.calls import call_library
from pirnascope.library.calls_table import write_calls
from pirnascope.library.known_rnas import shipped_known_rnas
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.library.reading import read_library
from pirnascope.read_model.model import load_model
from pirnascope.study.bam import write_bam
from pirnascope.study.sample import align_calls, as_table, profile, write_clusters
from pirnascope.workflow.job import current_job

with current_job() as job:
    files, params, loci = job.input, job.params, None
    model, folder = load_model(Path(files.model)), files.get("bowtie") and Path(files.bowtie).parent
    options = [ReadingOptions(**stated) for stated in params.reading]
    library = read_library(files.lanes, options=options, threads=job.threads, distinct=True)
    rnas = {role: table["sequence"] for role, table in read_by_name(job.params.known).items()}
    calls = call_library(
        library,
        model,
        shipped_known_rnas().with_species(rnas),
        reference=folder,
        threads=job.threads,
    )
    table = plain = as_table(library, calls)
    if folder:
        reference = Reference(folder, list(params.tracks))
        table, loci, clusters = align_calls(
            table, reference, params.max_loci, params.seed, job.threads
        )
        write_clusters(clusters, reference.genome, job.output.clusters)
        write_bam(table, loci, reference.genome, job.output.bam)
    else:
        for path in params.alignment_files:  # from a run that had a genome
            Path(path).unlink(missing_ok=True)
    extra = table.drop(columns=list(plain)).astype(object).fillna("").map(as_cell)
    with replacing(job.output.calls) as out:
        write_calls(library, calls, out, extra_columns=extra.to_dict("list"))
    figures = profile(table[~library.untrimmed], loci, calls.summary)
    figures["not_trimmed"] = int(library.counts[library.untrimmed].sum())
    figures |= {"kits": sorted(set(library.layouts)), "species": params.species}
    write_record(figures, job.output.profile)
