"""What the tables and the report hold: the studies that were asked for or are already there."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from pirnascope.workflow.configuration import Config, refuse
from pirnascope.workflow.plan import REFERENCE, Plan

Files = dict[str, list[str]]
TABLES = {
    "luo2016": [*(f"table{n}" for n in range(1, 7)), "sweeps"],
    "ipirid": [*(f"table{n}" for n in range(1, 5)), "kernels", "held_out", "tracks"],
    "benchmark": ["summary", "scores", "cross"],
    "samples": ["summary", "counts", "families"],
}
FIGURES = {
    "luo2016": ["figure2", "figure3", "figure4", "roc"],
    "ipirid": ["figure3", "figure4", "figure5"],
    "benchmark": ["auc", "calibration"],
    "samples": ["lengths", "ping_pong", "phasing"],
}


def tables(study: str) -> list[str]:
    return [f"results/tables/{study}_{name}.tsv" for name in TABLES[study]]


def figures(study: str) -> list[str]:
    return [f"results/figures/{study}_{name}.png" for name in FIGURES[study]]


class Contents:
    """`unfinished` are the files that a failed run did not bring up to date."""

    def __init__(self, plan: Plan, workflow: Any, unfinished: Collection[str] | None) -> None:
        self.plan, self.config, self.catalog = plan, plan.config, plan.catalog
        self.workflow, self.unfinished = workflow, unfinished

    @cached_property
    def files(self) -> dict[str, dict[str, Files]]:
        """By study and species. The targets are unknown until Snakemake has read the Snakefile."""
        parts = {
            study: {species: getattr(self, f"_{study}")(species) for species in members}
            for study, members in self.plan.studies.items()
        }
        present = {
            study: {
                species: files for species, files in parts[study].items() if self._is_present(files)
            }
            for study in parts
        }
        asked = self._asked(any(present.values()))
        return {study: (parts if study in asked else present)[study] for study in parts}

    def _is_present(self, files: Files) -> bool:
        paths = _flat(files)
        return bool(paths) and all(
            Path(p).exists() and p not in (self.unfinished or ()) for p in paths
        )

    def _asked(self, has_results: bool) -> set[str]:
        """The studies that the targets name, themselves or by one of their tables or figures."""
        if self.unfinished is not None:
            return set()
        studies, targets = self.plan.studies, list(map(Path, self.workflow.dag_settings.targets))
        names = {
            t.stem.split("_")[0] for t in targets if t.parent.name in ("", "tables", "figures")
        }
        for study in names & {study for study in studies if not studies[study]}:
            needed = "a sheet in `samples`" if study == "samples" else "a species with its sources"
            refuse(f"the target {study} needs {needed}")
        if "benchmark" in names and "paper" in self.config["benchmark"]["protocols"]:
            names.add("luo2016")
        is_specific = has_results or names & {*studies, "models"}
        return names if targets and "all" not in names and is_specific else set(studies)

    def checked_first(self, species: str) -> list[str]:
        """IpiRId's sequences hold back the genome's index only if nothing else waits for it."""
        is_alone = species in self.files["ipirid"] and species not in self.plan.samples.values()
        return [f"results/sequences/{species}/pooled.tsv"] * is_alone

    def inputs(self, study: str) -> list[str]:
        return [file for files in self.files[study].values() for file in _flat(files)]

    def scores(self) -> list[str]:
        parts = chain.from_iterable(study.values() for study in self.files.values())
        return [file for files in parts for file in files.get("scores", [])]

    def audited(self) -> list[str]:
        """Each distinct data set's predictions, which hold its sequences, labels and folds."""
        files = [file.replace("/scores/", "/predictions/") for file in self.scores()]
        return [
            file
            for file in files
            if not re.search(r"benchmark/.*/(paper|genome|cross_.*)\.tsv", file)
        ]

    def tables_and_figures(self) -> list[str]:
        return [file for s in self.files if self.files[s] for file in tables(s) + figures(s)]

    def setting(self, key: str, study: str | None = None) -> Config:
        """A species' setting, for each species in the study or in the config."""
        members = self.files[study] if study else self.plan.species
        return {species: self.catalog.setting(species, key) for species in members}

    def on_own_data(self) -> list[tuple[str, str]]:
        return [("luo2016", s) for s in self.files["luo2016"] if not self.plan.is_constructed(s)]

    def source_records(self) -> dict[str, str]:
        names = self.catalog.names.items()
        return dict(
            sorted((", ".join(sorted(n)), self.catalog.record_of(file)) for file, n in names)
        )

    def engines(self) -> Config:
        luo, kernels = self.config["luo2016"], self.plan.kernels.items()
        return {
            "seed": self.config["seed"],
            "Luo's classifier": luo["model"]["classifier"],
            "transposon aligner": luo["aligner"],
            "LSSTE folding": luo["features"]["lsste"]["engine"],
        } | {f"{name} folding": each["engine"] for name, each in kernels if "engine" in each}

    def _luo2016(self, species: str) -> Files:
        folds = range(self.config["luo2016"]["folds"])
        return {
            "scores": [f"results/scores/luo2016/{species}/paper.tsv"],
            "predictions": [f"results/predictions/luo2016/{species}/paper.tsv"],
            "subsets": [f"results/folds/luo2016/{species}/subsets/{fold}.tsv" for fold in folds],
            "sweeps": [f"results/sweeps/{species}/{name}.tsv" for name in ("delta", "lambda")],
        }

    def _ipirid(self, species: str) -> Files:
        folds, reference = range(self.config["ipirid"]["folds"]), REFERENCE.format(species=species)
        return {
            "scores": [f"results/scores/ipirid/{species}/paper.tsv"],
            "counts": [f"results/datasets/{species}/ipirid_counts.tsv"],
            "tracks": [
                f"{reference}/tracks/{name}.json" for name in self.plan.track_names(species)
            ],
            "targets": [f"{reference}/targets.json"] * self.plan.has_repeats(species),
            "weights": [f"results/folds/ipirid/{species}/weights/{fold}.tsv" for fold in folds],
            "held_out": [f"results/folds/ipirid/{species}/paper/held_out.tsv"],
        }

    def _benchmark(self, species: str) -> Files:
        # A dead source of another species stops only the protocols that cross with it.
        protocols = [
            protocol
            for protocol in self.plan.protocols(species)
            if f"results/scores/benchmark/{species}/{protocol}.tsv" not in (self.unfinished or ())
        ]
        return {
            kind: [f"results/{kind}/benchmark/{species}/{protocol}.tsv" for protocol in protocols]
            for kind in ("scores", "predictions")
        }

    def _samples(self, sample: str) -> Files:
        folder = f"results/samples/{sample}"
        return {"calls": [f"{folder}/calls.tsv"], "profile": [f"{folder}/profile.json"]}


def _flat(files: Files) -> list[str]:
    return list(chain.from_iterable(files.values()))
