from pathlib import Path

from pirnascope.genome.reference import Reference
from pirnascope.io.tables import read_by_name
from pirnascope.library.reading import read_library
from pirnascope.library.species_model import SpeciesData, build_species_model
from pirnascope.read_model.card import render_card
from pirnascope.workflow.job import current_job

with current_job() as job:
    files, params = job.input, job.params
    tables = read_by_name(params.sequences)
    data = SpeciesData(
        title=params.title,
        sequences={role: table["sequence"].tolist() for role, table in tables.items()},
        credits=params.credits,
        library=read_library(files.library) if files.library else None,
        test_libraries={name: read_library(path) for name, path in params.tests.items()},
        reference=Reference(Path(files.reference[0]).parent) if files.reference else None,
    )
    model = build_species_model(
        data, params.listed, bool(files.known), params.false_call_limit, params.seed
    )
    model.save(job.output.model)
    Path(job.output.card).write_text(render_card(model.card))
