"""Which models a config asks for, and what each is trained on."""

from pirnascope.roles import CLASS_OF_ROLE
from pirnascope.workflow.plan import Plan
from pirnascope.workflow.targets import REFERENCE

KNOWN_RNAS = "results/models/known_rnas.npz"


def model_files(plan: Plan) -> list[str]:
    species_of = {"reads": list(filter(plan.pirna_sources, plan.species))}
    species_of |= dict.fromkeys(("direct", "ensemble", "pirnascope"), plan.studies["luo2016"])
    species_of |= dict.fromkeys(("ipirid", "pirnascope_genome"), plan.studies["ipirid"])
    files = [
        f"results/models/{species}/{method}.model"
        for method in plan.config["models"]
        for species in species_of.get(method, [])
    ]
    if "known_rnas" in plan.config["models"]:
        files.append(KNOWN_RNAS)
    return files


def training_sequences(plan: Plan, species: str) -> dict[str, str]:
    """By role, the tables that the model for reads learns from."""
    roles = ["pirnas", "positives", *CLASS_OF_ROLE, "negatives", "mrnas", "repeat_library"]
    roles += plan.catalog.members(species, "decoys")
    return plan.sequences(species, plan.catalog.among(species, *roles))


def training_library(plan: Plan, species: str) -> list[str]:
    if plan.catalog.has(species, "library"):
        return [plan.catalog.file(species, "library")]
    return []


def motif_reference(plan: Plan, species: str) -> list[str]:
    """The genome and its index, from which a list of piRNAs learns its upstream motif."""
    if plan.catalog.setting(species, "listed") and plan.catalog.has(species, "genome"):
        return [f"{REFERENCE.format(species=species)}/{name}" for name in ("genome.fa", "bowtie")]
    return []


def credits(plan: Plan, species: str) -> dict[str, str]:
    """By role, how the model's card names each source."""
    roles = [*training_sequences(plan, species), *held_out_libraries(plan, species)]
    roles += plan.catalog.among(species, "library", "genome")
    return {role: plan.catalog.credit(species, role) for role in roles}


def held_out_libraries(plan: Plan, species: str) -> dict[str, str]:
    names = plan.catalog.members(species, "test_libraries")
    return {name: plan.catalog.file(species, name) for name in names}
