from pirnascope.io.tables import read_record, read_tables
from pirnascope.papers.ipirid.tables import IpiridResults, tabulate
from pirnascope.workflow.job import current_job
from pirnascope.workflow.papers.saving import save_paper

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
    save_paper(job, tabulate, results, job.params.kernels)
