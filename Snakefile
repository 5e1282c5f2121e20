import os
import shlex
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")
ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "workflow_scripts"))
# A job in a conda environment finds the package here.
os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [sys.path[0], os.getenv("PYTHONPATH")])))

from pirnascope.code_hash import PACKAGE
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.roles import roles_holding
from pirnascope.workflow.configuration import load_config
from pirnascope.workflow.fetched import Fetched
from pirnascope.workflow.jobs import SCRIPTS, code_of, needs, one_of, python_env, stamps_of
from pirnascope.workflow.models import model_files
from pirnascope.workflow.outcome import AUDIT, METRICS, REPORT, Run
from pirnascope.workflow.paths import SIMULATED_FILES
from pirnascope.workflow.plan import Plan
from pirnascope.workflow.sources import PANEL, Catalog
from pirnascope.workflow.targets import (
    CONTIGS_LEFT_OUT,
    REVIEW,
    SAMPLES_READ,
    SEQUENCES,
    TRACK,
    study_outputs,
)

config = load_config(config)
catalog = Catalog(config)
plan = Plan(config, catalog)
fetched = Fetched(catalog, config["mirror"], config["offline"])
this_run = Run(plan, fetched)
PYTHON_ENV = python_env()
ALL_STUDIES = [plan.target(study) for study, members in plan.studies.items() if members]


resource_scopes:
    local_mem_mb="local",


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
include: "rules/papers/panel.smk"
include: "rules/papers/tables.smk"
include: "rules/models.smk"
include: "rules/samples/calls.smk"
include: "rules/samples/study.smk"
include: "rules/report.smk"


rule all:
    default_target: True
    input:
        ALL_STUDIES,
        rules.reserve_report.output,


rule luo2016:
    input:
        lambda w: plan.target("luo2016"),


rule ipirid:
    input:
        lambda w: plan.target("ipirid"),


rule benchmark:
    input:
        lambda w: plan.target("benchmark"),


rule panel:
    input:
        lambda w: plan.target("panel"),


rule samples:
    input:
        lambda w: plan.target("samples"),


rule models:
    input:
        model_files(plan),
