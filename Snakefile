import os
import shlex
import sys
import time
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")
ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "workflow_scripts"))
# A job in a conda environment finds the package here.
os.environ["PYTHONPATH"] = os.pathsep.join([sys.path[0], os.environ.get("PYTHONPATH", "")]).rstrip(
    os.pathsep
)

from pirnascope.workflow import outcome
from pirnascope.workflow.configuration import load_config
from pirnascope.workflow.contents import Contents, figures, tables
from pirnascope.workflow.jobs import SCRIPTS, code_of, needs, one_of, python_env
from pirnascope.workflow.plan import SEQUENCES, Plan
from pirnascope.workflow.sources import SEQUENCE_ROLES, SIMULATED_FILES, Catalog

config = load_config(config)
catalog = Catalog(config)
plan = Plan(config, catalog)
contents = Contents(plan, workflow, outcome.failed_run().get("unfinished"))
PYTHON_ENV = python_env()
PUBLISHED = str(ROOT / "resources" / "published")
STARTED = time.time()
if workflow.is_main_process:
    outcome.retry_dropped_tracks(catalog, config["mirror"], config["offline"])


wildcard_constraints:
    species="[^/]+",
    protocol="[^/]+",
    sample="[^/]+",
    shard=r"\d+",


include: "rules/download.smk"
include: "rules/reference.smk"
include: "rules/repeats.smk"
include: "rules/papers/datasets.smk"
include: "rules/papers/luo2016.smk"
include: "rules/papers/ipirid.smk"
include: "rules/papers/benchmark.smk"
include: "rules/models.smk"
include: "rules/samples/calls.smk"
include: "rules/report.smk"


# The report holds whichever studies the command line names, so every target ends in it.
for target in ("all", "luo2016", "ipirid", "benchmark", "samples", "report"):

    rule:
        name:
            target
        default_target: target == "all"
        input:
            lambda w: outcome.keep_going_to(rules.write_report.output, workflow),


rule models:
    input:
        lambda w: outcome.keep_going_to(plan.models(), workflow),


onsuccess:
    outcome.report_dropped_tracks(catalog)


onerror:
    outcome.report_failure(workflow, catalog, STARTED)
