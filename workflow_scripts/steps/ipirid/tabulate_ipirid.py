from pirnascope.io.tables import read_record, read_tables
from pirnascope.papers.ipirid.tables import IpiridResults, tabulate
from pirnascope.papers.shared.published import Published
from pirnascope.papers.shared.stand_ins import with_stand_ins
from pirnascope.report.outputs import save_outputs
from pirnascope.workflow.job import current_job

with current_job() as job:
    results = {
        species: IpiridResults(
            assembly=job.params.assemblies[species],
            is_rule_derived=species in job.params.rule_derived,
            tracks={name: read_record(path) for name, path in job.params.tracks[species].items()},
            transposons=sum(read_record(path)["transposons"] for path in files["targets"]),
            **{part: read_tables(files[part]) for part in ("counts", "weights", "held_out")},
        )
        for species, files in job.params.files.items()
    }
    scores = read_tables(files["scores"][0] for files in job.params.files.values())
    published = Published(job.input.published, job.params.published_as)
    outputs = with_stand_ins(
        tabulate(results, scores, job.params.kernels, published), job.params.records
    )
    save_outputs(outputs, job.output, job.input.captions)
