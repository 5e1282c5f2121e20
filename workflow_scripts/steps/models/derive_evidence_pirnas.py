from pathlib import Path

from pirnascope.genome.reference import Reference
from pirnascope.io.tables import read_by_name, write_table
from pirnascope.library.known_rnas import KnownRNAs
from pirnascope.library.labels import pirna_candidates, with_evidence
from pirnascope.library.reading import read_library
from pirnascope.workflow.job import current_job

with current_job() as job:
    known = KnownRNAs().with_species(
        {role: table["sequence"] for role, table in read_by_name(job.params.known).items()}
    )
    inserts, params = read_library(job.input.reads).insert_counts(), job.params
    candidates = pirna_candidates(inserts, known, params.lengths)
    reference = Reference(Path(job.input.genome).parent)
    pirnas = with_evidence(candidates, reference, params.max_loci, params.seed, job.threads)
    write_table(pirnas[["id", "sequence"]], job.output[0])
