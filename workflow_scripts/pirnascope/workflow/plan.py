"""Which studies each species can take part in, and with which of its sources."""

from pirnascope.papers.ipirid.kernels.registry import KERNEL_CLASSES, KernelClass
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.study.sample_sheet import Lane
from pirnascope.workflow.configuration import Config, refuse
from pirnascope.workflow.sources import Catalog

REFERENCE = "results/reference/{species}"
SEQUENCES = "results/sequences/{species}/{role}.tsv"
KNOWN_RNAS = ("mirnas", "hairpins", "trnas", "rrnas", "snornas")
NEGATIVE_KINDS = ("trnas", "mirnas", "exons")


class Plan:
    def __init__(self, config: Config, catalog: Catalog) -> None:
        self.config, self.catalog = config, catalog
        self.species: list[str] = config["species"]
        self.kernels = config["ipirid"]["kernels"]
        self.studies = {
            "luo2016": [s for s in self.species if self.is_labelled(s) or self.can_construct(s)],
            "ipirid": [s for s in self.species if self.ipirid_kinds(s)],
        }
        self.studies["benchmark"] = [s for s in self.species if self.protocols(s)]
        self.samples: dict[str, str] = {lane.sample: lane.species for lane in config["lanes"]}
        self.studies["samples"] = list(self.samples)
        for species in self.species:
            in_study = species in self.studies["luo2016"] + self.studies["ipirid"]
            if not (in_study or self.pirna_sources(species) or catalog.setting(species, "model")):
                refuse(f"catalog.{species} needs `positives`, `pirnas`, a `library` or a `model`")

    def is_labelled(self, species: str) -> bool:
        return self.catalog.has(species, "positives", "negatives")

    def finds_repeats(self, species: str) -> bool:
        return self.catalog.among(species, "repeats", "repeat_library") == ["repeat_library"]

    def has_repeats(self, species: str) -> bool:
        sources = self.catalog.among(species, "repeats", "repeat_library")
        return bool(sources) and self.catalog.has(species, "genome")

    def luo_pirnas(self, species: str) -> str | None:
        return next(iter(self.catalog.among(species, "luo_pirnas", "pirnas")), None)

    def can_construct(self, species: str) -> bool:
        has_sequences = self.luo_pirnas(species) and self.catalog.has(species, "ncrnas")
        return bool(has_sequences) and self.has_repeats(species)

    def is_constructed(self, species: str) -> bool:
        wanted = self.config["luo2016"]["dataset"] == "constructed" or not self.is_labelled(species)
        return wanted and self.can_construct(species)

    def luo_classes(self, species: str) -> list[str]:
        roles = ["positives", "negatives"]
        roles = [f"constructed_{role}" for role in roles] if self.is_constructed(species) else roles
        return [SEQUENCES.format(species=species, role=role) for role in roles]

    def luo_hits(self, species: str) -> list[str]:
        """Tables of transposon hits. Without any, the species goes without LSSTE and Piano."""
        if self.is_constructed(species):
            roles = [self.luo_pirnas(species), "pseudo_pirnas"]
        elif self.catalog.has(species, "positive_hits", "negative_hits"):
            return [self.catalog.file(species, f"{side}_hits") for side in ("positive", "negative")]
        else:
            roles = ["positives", "negatives"] if self.has_repeats(species) else []
        return [self.hits(species, str(role)) for role in roles]

    def hits(self, species: str, role: str) -> str:
        return f"results/hits/{species}/{self.config['luo2016']['aligner']}/{role}.tsv"

    def luo_features(self, species: str) -> list[str]:
        features = self.config["luo2016"]["features"]
        return [name for name in features if name != "lsste" or self.luo_hits(species)]

    def ipirid_kinds(self, species: str) -> list[str]:
        """The roles that IpiRId's data set is drawn from, the positives first."""
        if not self.catalog.has(species, "genome"):
            return []
        negatives = self.catalog.among(species, *NEGATIVE_KINDS)
        if self.catalog.among(species, "pirnas", "library") and negatives:
            return ["pirnas", *negatives]
        return ["positives", "negatives"] if self.is_labelled(species) else []

    def known_rnas(self, species: str) -> list[str]:
        roles = self.catalog.among(species, *KNOWN_RNAS)
        return [SEQUENCES.format(species=species, role=role) for role in roles]

    def track(self, species: str, name: str) -> str:
        return f"{REFERENCE.format(species=species)}/tracks/{name}.npz"

    def track_names(self, species: str) -> list[str]:
        """The tracks that have a record of where they came from."""
        return self.catalog.tracks(species) + ["repeats"] * self.finds_repeats(species)

    def kernel_class(self, kernel: str) -> KernelClass:
        return KERNEL_CLASSES[self.kernels[kernel]["class"]]

    def kernel_module(self, kernel: str) -> str:
        return "/".join(self.kernel_class(kernel).feature.split(":")[0].split(".")[1:]) + ".py"

    def scan_settings(self, kernel: str) -> Config:
        return {key: self.kernels[kernel][key] for key in self.kernel_class(kernel).scan_settings}

    def kernel_inputs(self, species: str, kernel: str) -> list[str]:
        """The files of the reference that the kernel reads, of those that the species has."""
        folder, kernel_class = REFERENCE.format(species=species), self.kernel_class(kernel)
        known = [*self.track_names(species), "centromere", "telomere"]
        files = [
            self.track(species, t) for t in self.kernels[kernel].get("tracks", []) if t in known
        ]
        if kernel_class.scanner:
            files.append(f"{folder}/scans/{kernel}.npz")
        if kernel_class.needs_repeats and self.has_repeats(species):
            files.append(self.track(species, "repeats"))
            files += [f"{folder}/targets.fa"] * (self.kernels[kernel]["class"] == "binding")
        return files

    def ipirid_features(self, species: str) -> list[str]:
        names = [f"ipirid/{kernel}" for kernel in self.kernels]
        names += ["rivals/sequence", "rivals/in_repeat", "rivals/lsste"]
        return [f"results/features/{species}/{name}.npz" for name in names]

    def mkl_memory(self, species: str) -> int:
        """In MB: a float32 Gram matrix for each kernel, and one for their sum."""
        samples = 2 * self.catalog.setting(species, "sample_size")
        return 1200 + 4 * samples**2 * (len(self.kernels) + 1) // 10**6

    def more_negatives(self, species: str) -> list[str]:
        roles = [] if self.is_constructed(species) else ["imbalanced_negatives"]
        return [
            SEQUENCES.format(species=species, role=r) for r in self.catalog.among(species, *roles)
        ]

    def others(self, species: str) -> list[str]:
        return [other for other in self.studies["luo2016"] if other != species]

    def protocols(self, species: str) -> list[str]:
        """The benchmark's protocols that the species has the data for."""
        wanted, names = self.config["benchmark"]["protocols"], []
        if species in self.studies["luo2016"]:
            names += ["paper", *["imbalanced"] * bool(self.more_negatives(species)), "strict"]
            names += [f"cross_{other}" for other in self.others(species)]
        # A species that has both data sets gets its genome downloaded only if that is asked for.
        has_genome = species in self.studies["ipirid"] and ("genome" in wanted or not names)
        return [name for name in names if name.split("_")[0] in wanted] + ["genome"] * has_genome

    def benchmark_folds(self, species: str, protocol: str) -> dict[str, list[str]]:
        """The files with our predictions and with the rivals'."""
        folder, folds = (
            f"results/folds/benchmark/{species}/{protocol}",
            self.config["luo2016"]["folds"],
        )
        if protocol == "genome":
            return {
                "own": [f"{folder}/own.tsv"],
                "rivals": [f"results/predictions/ipirid/{species}/paper.tsv"],
            }
        names = list(map(str, range(folds)))
        if protocol.startswith("cross_"):
            folder, names = (
                f"results/folds/benchmark/{protocol.removeprefix('cross_')}/cross",
                ["all"],
            )
        files = {
            side: [f"{folder}/{side}_{name}.tsv" for name in names] for side in ("own", "rivals")
        }
        if protocol == "paper":
            files["rivals"] = [f"results/predictions/luo2016/{species}/paper.tsv"]
        return files

    def pirna_sources(self, species: str) -> list[str]:
        """The roles that the model for real libraries takes its piRNAs from."""
        known = self.catalog.among(species, "pirnas", "positives")
        if not known and self.catalog.has(species, "library", "genome"):
            return ["evidence_pirnas"]
        return known + self.catalog.among(species, "library")

    def read_model_inputs(self, species: str) -> dict[str, list[str]]:
        catalog, pirnas = self.catalog, self.pirna_sources(species)
        others = (
            *KNOWN_RNAS,
            "negatives",
            "mrnas",
            "repeat_library",
            *catalog.members(species, "decoys"),
        )
        roles = [role for role in pirnas if role != "library"] + catalog.among(species, *others)
        return {
            "sequences": [SEQUENCES.format(species=species, role=role) for role in roles],
            "library": [catalog.file(species, "library")] if "library" in pirnas else [],
            "tests": [
                catalog.file(species, name) for name in catalog.members(species, "test_libraries")
            ],
            "guard": list(map(str, SHIPPED_MODELS.values()))
            if self.config["shipped_guard"]
            else [],
        }

    def models(self) -> list[str]:
        """The files of the target `models`."""
        methods = {"reads": list(filter(self.pirna_sources, self.species))}
        methods |= dict.fromkeys(("direct", "ensemble", "pirnascope"), self.studies["luo2016"])
        methods |= dict.fromkeys(("ipirid", "pirnascope_genome"), self.studies["ipirid"])
        return [
            f"results/models/{s}/{method}.model"
            for method in self.config["models"]
            for s in methods[method]
        ]

    def lanes(self, sample: str) -> list[Lane]:
        return [lane for lane in self.config["lanes"] if lane.sample == sample and lane.reads]

    def sample_inputs(self, sample: str) -> dict[str, str | list[str]]:
        species = self.samples[sample]
        model = self.catalog.setting(species, "model") or f"results/models/{species}/reads.model"
        files: dict[str, str | list[str]] = {"model": str(SHIPPED_MODELS.get(model, model))}
        if self.catalog.has(species, "genome"):
            files["bowtie"] = REFERENCE.format(species=species) + "/bowtie"
            files["tracks"] = [self.track(species, "repeats")] * self.has_repeats(species)
        return files | {"known": self.known_rnas(species)}
