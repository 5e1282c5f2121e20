"""Planning the benchmark: the protocols of each species, on the papers' data sets."""

from pirnascope.workflow.papers.ipirid import IpiridPlan
from pirnascope.workflow.papers.luo2016 import LuoPlan
from pirnascope.workflow.targets import SEQUENCES


class BenchmarkPlan:
    def __init__(self, luo: LuoPlan, ipirid: IpiridPlan) -> None:
        self.luo, self.ipirid, self.config, self.catalog = luo, ipirid, luo.config, luo.catalog
        self.species = list(filter(self.protocols, self.config["species"]))

    def more_negatives(self, species: str) -> list[str]:
        if self.luo.is_constructed(species) or not self.catalog.has(
            species, "imbalanced_negatives"
        ):
            return []
        return [SEQUENCES.format(species=species, role="imbalanced_negatives")]

    def other_datasets(self, species: str) -> dict[str, str]:
        others = (other for other in self.luo.species if other != species)
        return {other: f"results/datasets/{other}/luo2016.tsv" for other in others}

    def protocols(self, species: str) -> list[str]:
        """The benchmark's protocols that the species has the data for."""
        wanted, names = self.config["benchmark"]["protocols"], []
        if species in self.luo.species:
            names = ["paper", "imbalanced", "strict"]
            if not self.more_negatives(species):
                names.remove("imbalanced")
            names += [f"cross_{other}" for other in self.other_datasets(species)]
        chosen = [name for name in names if name.split("_")[0] in wanted]
        # A species that has both data sets gets its genome downloaded only if that is asked for.
        if species in self.ipirid.species and ("genome" in wanted or not names):
            chosen.append("genome")
        return chosen

    def folds(self, species: str, protocol: str) -> dict[str, list[str]]:
        """The files with our predictions and with the rivals'."""
        folder = f"results/folds/benchmark/{species}/{protocol}"
        if protocol == "genome":
            rivals = f"results/predictions/ipirid/{species}/paper.tsv"
            return {"own": [f"{folder}/own.tsv"], "rivals": [rivals]}
        folds = list(map(str, range(self.config["luo2016"]["folds"])))
        if protocol.startswith("cross_"):
            folder = f"results/folds/benchmark/{protocol.removeprefix('cross_')}/cross"
            folds = ["all"]
        files = {side: [f"{folder}/{side}_{n}.tsv" for n in folds] for side in ("own", "rivals")}
        if protocol == "paper":
            files["rivals"] = [f"results/predictions/luo2016/{species}/paper.tsv"]
        return files
