from pathlib import Path

import numpy as np

from pirnascope.io.tables import read_record
from pirnascope.study.design import Sample
from pirnascope.study.multiqc import write_multiqc
from pirnascope.study.page.section import draw, render_section
from pirnascope.study.pool import SavedPool
from pirnascope.study.sample import SavedSample
from pirnascope.study.study import Study
from pirnascope.study.tables import save_table, tabulate
from pirnascope.study.transposons import consensus_bins
from pirnascope.workflow.job import current_job

with current_job() as job:
    params, figures = job.params, Path(job.params.figures)
    samples, consensus = [Sample(**sample) for sample in params.samples], {}
    for sample in samples:
        axis = SavedSample(params.saved[sample.name]).chromosomes("consensus")
        if axis and sample.species not in consensus:
            consensus[sample.species] = axis.to_chromosomes(consensus_bins(axis))
    study = Study(
        samples,
        {name: read_record(path) for name, path in params.profiles.items()},
        {name: dict(np.load(path)) for name, path in params.measures.items()},
        SavedPool(job.input.pool),
        consensus,
    )
    tables = tabulate(study, job.threads)
    for name, table in tables.items():
        save_table(table, job.output[f"samples_{name}"])
    write_multiqc(tables, Path(job.output.multiqc))
    section = render_section(study, tables, draw(study, tables, figures), figures)
    Path(job.output.section).write_text(section, encoding="utf-8")
