"""Planning Luo et al. 2016: from a ready labelled set, or from one that is constructed."""

from pirnascope.workflow.configuration import Config
from pirnascope.workflow.sources import Catalog
from pirnascope.workflow.species import SpeciesFiles


class LuoPlan(SpeciesFiles):
    def __init__(self, config: Config, catalog: Catalog) -> None:
        super().__init__(config, catalog)
        self.species = [
            s for s in config["species"] if self.is_labelled(s) or self.can_construct(s)
        ]

    def roles(self, species: str) -> list[str]:
        """The sources that the data set is made from."""
        if self.is_constructed(species):
            return [self.pirna_role(species), "ncrnas", "genome", "repeats"]
        return ["positives", "negatives"]

    def pirna_role(self, species: str) -> str:
        return "luo_pirnas" if self.catalog.has(species, "luo_pirnas") else "pirnas"

    def can_construct(self, species: str) -> bool:
        has_sequences = self.catalog.has(species, self.pirna_role(species), "ncrnas")
        return has_sequences and self.has_repeats(species)

    def is_constructed(self, species: str) -> bool:
        wanted = self.config["luo2016"]["dataset"] == "constructed" or not self.is_labelled(species)
        return wanted and self.can_construct(species)

    def classes(self, species: str) -> list[str]:
        prefix = "constructed_" if self.is_constructed(species) else ""
        return list(self.sequences(species, [f"{prefix}positives", f"{prefix}negatives"]).values())

    def hit_tables(self, species: str) -> list[str]:
        """Tables of transposon hits. Without any, the species goes without LSSTE and Piano."""
        if self.is_constructed(species):
            roles = [self.pirna_role(species), "pseudo_pirnas"]
        elif self.catalog.has(species, "positive_hits", "negative_hits"):
            return [self.catalog.file(species, f"{side}_hits") for side in ("positive", "negative")]
        else:
            roles = ["positives", "negatives"] if self.has_repeats(species) else []
        return [self.hits(species, role) for role in roles]

    def features(self, species: str) -> dict[str, str]:
        return {
            name: f"results/features/{species}/luo2016/{name}.npz"
            for name in self.config["luo2016"]["features"]
            if name != "lsste" or self.hit_tables(species)
        }
