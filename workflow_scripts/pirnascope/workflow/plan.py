"""Which studies each species can take part in, and with which of its sources."""

from collections.abc import Iterable

from pirnascope.papers.ipirid.kernels.registry import KERNEL_CLASSES, KernelClass
from pirnascope.roles import CLASS_OF_ROLE
from pirnascope.workflow.configuration import Config, refuse
from pirnascope.workflow.sources import PANEL, Catalog
from pirnascope.workflow.targets import (
    REFERENCE,
    REVIEW,
    SAMPLES_READ,
    SEQUENCES,
    TRACK,
    study_outputs,
)

SEQUENCES_PER_MB = 20_000
DUPLEXES_PER_SECOND = {"numba": 260_000, "rnaplex": 1600, "viennarna": 800}


class Plan:
    def __init__(self, config: Config, catalog: Catalog) -> None:
        self.config, self.catalog = config, catalog
        self.species: list[str] = config["species"]
        self.kernels = config["ipirid"]["kernels"]
        self.samples: dict[str, str] = {lane.sample: lane.species for lane in config["lanes"]}
        self.studies = {
            "luo2016": [s for s in self.species if self.is_labelled(s) or self.can_construct(s)],
            "ipirid": [s for s in self.species if self.ipirid_kinds(s)],
        }
        self.studies["benchmark"] = [s for s in self.species if self.protocols(s)]
        self.studies["panel"] = catalog.among(PANEL, *config["panel"]["libraries"])
        self.studies["samples"] = list(self.samples)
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
            for protocol in (self.protocols(species) if study == "benchmark" else ["paper"])
        ]

    def source_records(self, study: str, species: str) -> dict[str, list[str]]:
        """By role, the download records of what a paper's data set is made from."""
        if study == "ipirid":
            roles = [*self.ipirid_kinds(species), "genome", *self.catalog.tracks(species)]
        elif study == "luo2016" and self.is_constructed(species):
            roles = [self.luo_pirnas(species), "ncrnas", "genome", "repeats"]
        else:
            roles = ["positives", "negatives"] if study == "luo2016" else []
        present = self.catalog.among(species, *roles)
        return {role: self.catalog.records(species, role) for role in present}

    def settings(self, study: str, key: str) -> Config:
        return {species: self.catalog.setting(species, key) for species in self.studies[study]}

    def engines(self) -> Config:
        luo, kernels = self.config["luo2016"], self.kernels.items()
        return {
            "Luo's classifier": luo["model"]["classifier"],
            "transposon aligner": luo["aligner"],
            "LSSTE folding": luo["features"]["lsste"]["engine"],
        } | {f"{name} folding": each["engine"] for name, each in kernels if "engine" in each}

    def sequences(self, species: str, roles: Iterable[str]) -> dict[str, str]:
        return {role: SEQUENCES.format(species=species, role=role) for role in roles}

    def known_rnas(self, species: str) -> dict[str, str]:
        return self.sequences(species, self.catalog.among(species, *CLASS_OF_ROLE))

    def tracks(self, species: str, names: Iterable[str]) -> dict[str, str]:
        """The files of those of the tracks that the species has."""
        known = [*self.track_names(species), "centromere", "telomere"]
        return {name: TRACK.format(species=species, track=name) for name in names if name in known}

    def track_names(self, species: str) -> list[str]:
        """The tracks that have a record of where they came from."""
        names = self.catalog.tracks(species)
        return [*names, "repeats"] if self.finds_repeats(species) else names

    def repeat_track(self, species: str) -> dict[str, str]:
        return self.tracks(species, ["repeats"])

    def finds_repeats(self, species: str) -> bool:
        return self.catalog.among(species, "repeats", "repeat_library") == ["repeat_library"]

    def has_repeats(self, species: str) -> bool:
        return self.catalog.has(species, "genome") and "repeats" in self.track_names(species)

    def pirna_sources(self, species: str) -> list[str]:
        """The roles that the model for reads takes its piRNAs from."""
        return self.catalog.among(species, "pirnas", "positives", "library")

    def is_labelled(self, species: str) -> bool:
        return self.catalog.has(species, "positives", "negatives")

    def luo_pirnas(self, species: str) -> str:
        return "luo_pirnas" if self.catalog.has(species, "luo_pirnas") else "pirnas"

    def can_construct(self, species: str) -> bool:
        has_sequences = self.catalog.has(species, self.luo_pirnas(species), "ncrnas")
        return has_sequences and self.has_repeats(species)

    def is_constructed(self, species: str) -> bool:
        wanted = self.config["luo2016"]["dataset"] == "constructed" or not self.is_labelled(species)
        return wanted and self.can_construct(species)

    def luo_classes(self, species: str) -> list[str]:
        prefix = "constructed_" if self.is_constructed(species) else ""
        return list(self.sequences(species, [f"{prefix}positives", f"{prefix}negatives"]).values())

    def luo_hits(self, species: str) -> list[str]:
        """Tables of transposon hits. Without any, the species goes without LSSTE and Piano."""
        if self.is_constructed(species):
            roles = [self.luo_pirnas(species), "pseudo_pirnas"]
        elif self.catalog.has(species, "positive_hits", "negative_hits"):
            return [self.catalog.file(species, f"{side}_hits") for side in ("positive", "negative")]
        else:
            roles = ["positives", "negatives"] if self.has_repeats(species) else []
        return [self.hits(species, role) for role in roles]

    def hits(self, species: str, role: str) -> str:
        return f"results/hits/{species}/{self.config['luo2016']['aligner']}/{role}.tsv"

    def luo_features(self, species: str) -> dict[str, str]:
        return {
            name: f"results/features/{species}/luo2016/{name}.npz"
            for name in self.config["luo2016"]["features"]
            if name != "lsste" or self.luo_hits(species)
        }

    def ipirid_kinds(self, species: str) -> dict[str, str]:
        """By role, the sequences that IpiRId's data set is drawn from, the positives first."""
        if not self.catalog.has(species, "genome"):
            return {}
        negatives = self.catalog.among(species, "trnas", "mirnas", "exons")
        if self.catalog.among(species, "pirnas", "library") and negatives:
            return self.sequences(species, ["pirnas", *negatives])
        return self.sequences(
            species, ["positives", "negatives"] if self.is_labelled(species) else []
        )

    def kernel_class(self, kernel: str) -> KernelClass:
        return KERNEL_CLASSES[self.kernels[kernel]["class"]]

    def kernel_module(self, kernel: str) -> str:
        return "/".join(self.kernel_class(kernel).feature.split(":")[0].split(".")[1:]) + ".py"

    def scan_settings(self, kernel: str) -> Config:
        return {key: self.kernels[kernel][key] for key in self.kernel_class(kernel).scan_settings}

    def kernel_inputs(self, species: str, kernel: str) -> dict[str, str]:
        """By name, the files of the reference that the kernel reads."""
        folder, kernel_class = REFERENCE.format(species=species), self.kernel_class(kernel)
        files = self.tracks(species, self.kernels[kernel].get("tracks", []))
        if kernel_class.scanner:
            files[kernel] = f"{folder}/scans/{kernel}.npz"
        if kernel_class.needs_repeats and self.has_repeats(species):
            files |= self.repeat_track(species)
            if self.kernels[kernel]["class"] == "binding":
                files["targets"] = f"{folder}/targets.fa"
        return files

    def ipirid_features(self, species: str) -> dict[str, str]:
        folders = dict.fromkeys(self.kernels, "ipirid")
        folders |= dict.fromkeys(("sequence", "in_repeat", "in_cluster", "lsste"), "rivals")
        return {name: f"results/features/{species}/{folders[name]}/{name}.npz" for name in folders}

    def mkl_memory(self, species: str) -> int:
        """In MB: a float32 Gram matrix for each kernel, and one for their sum."""
        samples = 2 * self.catalog.setting(species, "sample_size")
        return 1200 + 4 * samples**2 * (len(self.kernels) + 1) // 10**6

    def mkl_minutes(self, species: str) -> float:
        samples = 2 * self.catalog.setting(species, "sample_size")
        return 15 + 15 * (samples / 10_000) ** 2

    def kernel_minutes_per_mb(self, kernel: str) -> float:
        """Per MB of the data set's table, on one core and with a threefold margin."""
        if self.kernels[kernel]["class"] != "binding":
            return 5
        duplexes = SEQUENCES_PER_MB * self.config["ipirid"]["targets"]["count"]
        return 3 * duplexes / DUPLEXES_PER_SECOND[self.kernels[kernel]["engine"]] / 60

    def more_negatives(self, species: str) -> list[str]:
        if self.is_constructed(species) or not self.catalog.has(species, "imbalanced_negatives"):
            return []
        return [SEQUENCES.format(species=species, role="imbalanced_negatives")]

    def other_datasets(self, species: str) -> dict[str, str]:
        others = (other for other in self.studies["luo2016"] if other != species)
        return {other: f"results/datasets/{other}/luo2016.tsv" for other in others}

    def protocols(self, species: str) -> list[str]:
        """The benchmark's protocols that the species has the data for."""
        wanted, names = self.config["benchmark"]["protocols"], []
        if species in self.studies["luo2016"]:
            names = ["paper", "imbalanced", "strict"]
            if not self.more_negatives(species):
                names.remove("imbalanced")
            names += [f"cross_{other}" for other in self.other_datasets(species)]
        chosen = [name for name in names if name.split("_")[0] in wanted]
        # A species that has both data sets gets its genome downloaded only if that is asked for.
        if species in self.studies["ipirid"] and ("genome" in wanted or not names):
            chosen.append("genome")
        return chosen

    def benchmark_folds(self, species: str, protocol: str) -> dict[str, list[str]]:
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
