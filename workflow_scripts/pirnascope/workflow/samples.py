"""Which files each sample of the sheet needs."""

from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.study.sample_sheet import Lane
from pirnascope.workflow.plan import Plan
from pirnascope.workflow.targets import REFERENCE


def lanes(plan: Plan, sample: str) -> list[Lane]:
    return [lane for lane in plan.config["lanes"] if lane.sample == sample and lane.reads]


def reads(plan: Plan, sample: str) -> list[str]:
    return [lane.reads for lane in lanes(plan, sample)]


def model(plan: Plan, sample: str) -> str:
    species = plan.samples[sample]
    name = plan.catalog.setting(species, "model") or f"results/models/{species}/reads.model"
    return str(SHIPPED_MODELS.get(name, name))


def references(plan: Plan, sample: str) -> dict[str, str | list[str]]:
    """The files of the sample's species."""
    species = plan.samples[sample]
    files: dict[str, str | list[str]] = {"known": list(plan.known_rnas(species).values())}
    if plan.catalog.has(species, "genome"):
        files["bowtie"] = REFERENCE.format(species=species) + "/bowtie"
        files["tracks"] = list(plan.repeat_track(species).values())
    return files


def results(plan: Plan) -> dict[str, dict[str, str]]:
    """By sample, the files that the study's tables are made from."""
    return {
        sample: {
            "calls": f"results/samples/{sample}/calls.tsv",
            "profile": f"results/samples/{sample}/profile.json",
        }
        for sample in plan.samples
    }
