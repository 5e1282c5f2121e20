"""Which models a config asks for, and what each is trained on."""

from pirnascope.roles import CLASS_OF_ROLE
from pirnascope.workflow.plan import Plan


def model_files(plan: Plan) -> list[str]:
    species_of = {"reads": list(filter(plan.pirna_sources, plan.species))}
    species_of |= dict.fromkeys(("direct", "ensemble", "pirnascope"), plan.studies["luo2016"])
    species_of |= dict.fromkeys(("ipirid", "pirnascope_genome"), plan.studies["ipirid"])
    return [
        f"results/models/{species}/{method}.model"
        for method in plan.config["models"]
        for species in species_of[method]
    ]


def training_sequences(plan: Plan, species: str) -> dict[str, str]:
    """By role, the tables that the model for reads learns from."""
    others = [*CLASS_OF_ROLE, "negatives", "mrnas", "repeat_library"]
    others += plan.catalog.members(species, "decoys")
    pirnas = [role for role in plan.pirna_sources(species) if role != "library"]
    return plan.sequences(species, pirnas + plan.catalog.among(species, *others))


def training_library(plan: Plan, species: str) -> list[str]:
    if "library" in plan.pirna_sources(species):
        return [plan.catalog.file(species, "library")]
    return []


def held_out_libraries(plan: Plan, species: str) -> dict[str, str]:
    names = plan.catalog.members(species, "test_libraries")
    return {name: plan.catalog.file(species, name) for name in names}
