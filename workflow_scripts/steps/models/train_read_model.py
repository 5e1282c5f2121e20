from pathlib import Path

from pirnascope.io.tables import read_by_name
from pirnascope.library.reading import read_library
from pirnascope.library.species_model import build_read_model
from pirnascope.read_model.card import render_card
from pirnascope.read_model.model import shipped_guard
from pirnascope.workflow.job import current_job

with current_job() as job:
    files, params = job.input, job.params
    model = build_read_model(
        read_by_name(job.params.sequences),
        read_library(files.library).insert_counts(),
        {name: read_library(path).insert_counts() for name, path in params.tests.items()},
        params.lengths,
        shipped_guard() if files.guard else None,
        params.false_call_limit,
        params.seed,
    )
    model.save(job.output.model)
    Path(job.output.card).write_text(render_card(job.wildcards.species, model.card))
