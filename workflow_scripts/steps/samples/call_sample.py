from pathlib import Path
from typing import Any

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Genome
from pirnascope.io.tables import read_by_name, write_record
from pirnascope.library.known_rnas import shipped_known_rnas
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.library.reading import read_library
from pirnascope.read_model.model import load_model
from pirnascope.study.calling import Species, call_sample
from pirnascope.study.sample import Aligner, SavedSample
from pirnascope.study.transposons import MISMATCHES
from pirnascope.workflow.job import current_job


def species_of(job: Any) -> Species:
    files, params = job.input, job.params

    def aligner(folder: Path, mismatches: int) -> Aligner:
        settings = params.max_loci, params.seed, job.threads, mismatches
        return Aligner(Genome(folder / "genome.fa"), folder / "bowtie", *settings)

    rnas = {role: table["sequence"] for role, table in read_by_name(params.known).items()}
    reference = Path(files.bowtie).parent if files.get("bowtie") else None
    return Species(
        shipped_known_rnas().with_species(rnas),
        load_model(Path(files.model)) if files.get("model") else None,
        reference,
        aligner(reference, 1) if reference else None,
        aligner(Path(files.consensus), MISMATCHES) if files.get("consensus") else None,
    )


with current_job() as job:
    saved, bam = SavedSample(job.output.saved), Path(job.params.bam)
    saved.folder.mkdir(parents=True)
    for earlier in bam.parent.glob(f"{bam.name}*"):
        earlier.unlink()
    options = [ReadingOptions(**lane) for lane in job.params.options]
    try:
        library = read_library(
            list(job.input.lanes), options=options, threads=job.threads, distinct=True
        )
    except InputError as error:
        profile = {"failure": str(error)}
        if job.output.get("bam"):
            bam.touch()
    else:
        profile = call_sample(library, species_of(job), saved, bam, job.threads)
    write_record(profile, job.output.profile)
