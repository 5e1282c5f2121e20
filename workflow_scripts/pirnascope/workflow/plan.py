"""Which studies a config asks for, and the files that each ends in."""

from pirnascope.workflow.configuration import Config, refuse
from pirnascope.workflow.papers.benchmark import BenchmarkPlan
from pirnascope.workflow.papers.ipirid import IpiridPlan
from pirnascope.workflow.papers.luo2016 import LuoPlan
from pirnascope.workflow.sources import PANEL, Catalog
from pirnascope.workflow.species import SpeciesFiles
from pirnascope.workflow.targets import (
    REVIEW,
    SAMPLES_READ,
    study_outputs,
)


class Plan(SpeciesFiles):
    def __init__(self, config: Config, catalog: Catalog) -> None:
        super().__init__(config, catalog)
        self.species: list[str] = config["species"]
        self.samples: dict[str, str] = {lane.sample: lane.species for lane in config["lanes"]}
        self.luo, self.ipirid = LuoPlan(config, catalog), IpiridPlan(config, catalog)
        self.benchmark = BenchmarkPlan(self.luo, self.ipirid)
        # The members of each study: species, or else libraries.
        self.studies = {
            "luo2016": self.luo.species,
            "ipirid": self.ipirid.species,
            "benchmark": self.benchmark.species,
            "panel": catalog.among(PANEL, *config["panel"]["libraries"]),
            "samples": list(self.samples),
        }
        for species in self.species:
            in_study = species in self.studies["luo2016"] + self.studies["ipirid"]
            in_study = in_study or species in self.samples.values()
            if "known_rnas" in config["models"] and self.known_rnas(species):
                continue
            if not (in_study or self.pirna_sources(species) or catalog.setting(species, "model")):
                refuse(f"catalog.{species} needs `positives`, `pirnas`, a `library` or a `model`")

    def target(self, study: str) -> list[str]:
        """The files that a study ends in."""
        if not self.studies[study]:
            needed = "a sheet in `samples`" if study == "samples" else "a species with its sources"
            refuse(f"the target {study} needs {needed}")
        files = list(study_outputs(study).values())
        if study == "samples":
            files.append(SAMPLES_READ)
        experiments = self.experiments(study)
        files += [REVIEW.format(part="metrics", **each) for each in experiments]
        if study == "benchmark" and any(each["protocol"] == "paper" for each in experiments):
            files += self.target("luo2016")
        if study == "benchmark" and self.studies["panel"]:
            files += self.target("panel")
        return files

    def experiments(self, only: str | None = None) -> list[dict[str, str]]:
        """Each study, species and protocol that has predictions and scores."""
        return [
            {"study": study, "species": species, "protocol": protocol}
            for study in ("luo2016", "ipirid", "benchmark")
            if only in (None, study)
            for species in self.studies[study]
            for protocol in (
                self.benchmark.protocols(species) if study == "benchmark" else ["paper"]
            )
        ]

    def source_records(self, study: str, species: str) -> dict[str, list[str]]:
        """By role, the download records of what a paper's data set is made from."""
        papers: dict[str, LuoPlan | IpiridPlan] = {"luo2016": self.luo, "ipirid": self.ipirid}
        paper = papers.get(study)
        present = self.catalog.among(species, *paper.roles(species)) if paper else []
        return {role: self.catalog.records(species, role) for role in present}

    def settings(self, study: str, key: str) -> Config:
        return {species: self.catalog.setting(species, key) for species in self.studies[study]}

    def engines(self) -> Config:
        luo, kernels = self.config["luo2016"], self.ipirid.kernels.items()
        return {
            "Luo's classifier": luo["model"]["classifier"],
            "transposon aligner": luo["aligner"],
            "LSSTE folding": luo["features"]["lsste"]["engine"],
        } | {f"{name} folding": each["engine"] for name, each in kernels if "engine" in each}
