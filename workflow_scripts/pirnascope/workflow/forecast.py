"""Before a run starts: what it will download, and roughly the time, memory and disk it needs."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pirnascope.io.source import is_url
from pirnascope.workflow.configuration import refuse
from pirnascope.workflow.jobs import megabytes
from pirnascope.workflow.plan import Plan

# How much larger a FASTA or FASTQ file is than its gzipped form.
UNZIPPING = 3.3
SECONDS_OF_ANY_JOB = 2
MB_OF_ANY_JOB = 500
# Of a source whose size is not stated.
USUAL_MB = 1


class Cost(NamedTuple):
    """What one job takes for each unzipped MB of a species' source, or of a sample's reads."""

    source: str
    seconds: float
    memory_mb: float = 0
    disk_mb: float = 0


# The long jobs, from the measurements in docs/speed.md. Shards divide their rule's cost.
COSTS = {
    "prepare_genome": Cost("genome", 0.03, 0.4, 1),
    "index_genome": Cost("genome", 1.2, 2.6, 1),
    "extract_transposons": Cost("genome", 0.05, 0.6, 0.5),
    "index_transposons": Cost("genome", 0.5, 1.6, 0.7),
    "scan_genome": Cost("genome", 0.3, 0, 0.05),
    "blast_repeats": Cost("genome", 3, 0, 0.05),
    "run_repeatmasker": Cost("genome", 100, 0, 1),
    "predict_luo_fold": Cost("positives", 200, 3000, 10),
    "predict_rival_fold": Cost("positives", 40, 2000, 2),
    "predict_own_fold": Cost("positives", 30, 2000, 2),
    "sweep_luo_parameter": Cost("positives", 200, 1000),
}
SAMPLE_COST = Cost("reads", 0.1, 1.5, 0.2)
MKL_RULES = ("predict_ipirid_fold", "train_genome_model")


def forecast(jobs: Sequence[Any], plan: Plan) -> str:
    """Refuses the run if its files would not fit on the disk."""
    files = [job.wildcards.file for job in jobs if job.name == "download"]
    seconds, memory_mb = float(SECONDS_OF_ANY_JOB * len(jobs)), 0.0
    disk_mb = sum(_size(plan, file) for file in files)
    counted_samples = set()
    for job in jobs:
        wildcards = dict(job.wildcards.items())
        if job.name in MKL_RULES:
            memory_mb = max(memory_mb, plan.ipirid.mkl_memory(wildcards["species"]) - MB_OF_ANY_JOB)
        if job.name in COSTS:
            cost, size = COSTS[job.name], _source_size(plan, wildcards["species"], job.name)
            if "shard" in wildcards:
                size /= plan.catalog.setting(wildcards["species"], "shards")
        elif (sample := wildcards.get("sample")) and sample not in counted_samples:
            counted_samples.add(sample)
            lanes = [lane.reads for lane in plan.config["lanes"] if lane.sample == sample]
            cost = SAMPLE_COST
            size = sum(_unzipped(megabytes([lane]), lane) for lane in lanes if lane)
        else:
            continue
        seconds += cost.seconds * size
        memory_mb = max(memory_mb, cost.memory_mb * size)
        if not all(Path(file).exists() for file in job.output):
            disk_mb += cost.disk_mb * size

    # The folder may be a link to another disk.
    folder = "results" if Path("results").is_dir() else "."
    free_mb = shutil.disk_usage(folder).free / 1e6
    if plan.config["check_disk"] and disk_mb > free_mb:
        refuse(
            f"this run needs about {_amount(disk_mb)} of disk, but {_amount(free_mb)} is free. "
            "Make room, run fewer species, or overrule this with --config check_disk=false"
        )
    time = f"{seconds / 3600:.1f} hours" if seconds > 5400 else f"{max(seconds / 60, 1):.0f} min"
    estimate = (
        f"Rough estimate for {len(jobs)} jobs: {time} of CPU time, "
        f"{_amount(memory_mb + MB_OF_ANY_JOB)} of memory for the largest, "
        f"and {_amount(disk_mb)} of disk ({_amount(free_mb)} is free)."
    )
    return "\n".join([*_downloads(plan, files), estimate])


def _downloads(plan: Plan, files: Sequence[str]) -> list[str]:
    lines = []
    for file in sorted(files, key=plan.catalog.name):
        source = plan.catalog.sources[file]
        urls = list(filter(is_url, source.addresses))
        if urls and not plan.config["offline"] and not _local_copy(plan, file):
            size = plan.catalog.stated_sizes.get(file)
            about = f" (about {_amount(size)})" if size else ""
            lines.append(f"  {plan.catalog.name(file)}: {urls[0]}{about}")
    return [f"To download ({len(lines)}):", *lines] if lines else []


def _source_size(plan: Plan, species: str, rule: str) -> float:
    catalog, role = plan.catalog, COSTS[rule].source
    if not catalog.has(species, role):
        return 0
    names = catalog.file_names(species, role)
    return sum(_unzipped(_size(plan, name), catalog.sources[name].own_name) for name in names)


def _size(plan: Plan, file: str) -> float:
    if copy := _local_copy(plan, file):
        return megabytes([copy])
    if plan.config["offline"]:
        return 0
    return plan.catalog.stated_sizes.get(file, USUAL_MB)


def _local_copy(plan: Plan, file: str) -> str | None:
    copies = plan.catalog.sources[file].local_copies(plan.config["mirror"])
    return next((copy for copy in copies if Path(copy).is_file()), None)


def _unzipped(size: float, name: str) -> float:
    return size * UNZIPPING if name.endswith((".gz", ".bz2", ".zip", ".bam")) else size


def _amount(mb: float) -> str:
    return f"{mb / 1000:.1f} GB" if mb >= 1000 else f"{max(mb, 1):.0f} MB"
