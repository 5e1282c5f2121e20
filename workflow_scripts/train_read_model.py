from pathlib import Path

from job import current_job
from pirnascope.evaluation.read_models import build_read_model
from pirnascope.io.library import merge_lanes, read_library
from pirnascope.io.tables import read_by_name
from pirnascope.models.model import shipped_guard
from pirnascope.report.card import render_card

with current_job() as job:
    files, params = job.input, job.params
    model = build_read_model(
        read_by_name(files.sequences),
        merge_lanes(map(read_library, files.library)),
        {
            name: merge_lanes([read_library(path)])
            for name, path in zip(params.tests, files.tests, strict=True)
        },
        params.lengths,
        shipped_guard() if files.guard else None,
        params.false_call_limit,
        params.seed,
    )
    model.save(job.output.model)
    Path(job.output.card).write_text(render_card(job.wildcards.species, model.card))
