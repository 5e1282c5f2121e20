"""Planning IpiRId: its data set, and what each kernel reads and needs."""

from pirnascope.papers.ipirid.kernels.registry import KERNEL_CLASSES, KernelClass
from pirnascope.workflow.configuration import Config
from pirnascope.workflow.jobs import megabytes
from pirnascope.workflow.sources import Catalog
from pirnascope.workflow.species import SpeciesFiles
from pirnascope.workflow.targets import REFERENCE

# At most, in a data set's table.
SEQUENCES_PER_MB = 25_000
DUPLEXES_PER_SECOND = {"numba": 260_000, "rnaplex": 1600, "viennarna": 800}


class IpiridPlan(SpeciesFiles):
    def __init__(self, config: Config, catalog: Catalog) -> None:
        super().__init__(config, catalog)
        self.kernels = config["ipirid"]["kernels"]
        self.species = list(filter(self.kinds, config["species"]))

    def roles(self, species: str) -> list[str]:
        """The sources that the data set and its features are made from."""
        return [*self.kinds(species), "genome", *self.catalog.tracks(species)]

    def kinds(self, species: str) -> dict[str, str]:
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

    def features(self, species: str) -> dict[str, str]:
        folders = dict.fromkeys(self.kernels, "ipirid")
        folders |= dict.fromkeys(("sequence", "in_repeat", "in_cluster", "lsste"), "rivals")
        return {name: f"results/features/{species}/{folders[name]}/{name}.npz" for name in folders}

    def mkl_memory(self, species: str) -> int:
        """In MB: a float32 Gram matrix for each kernel, one for their sum, and a quarter more."""
        samples = self._most_samples(species)
        return 1200 + 5 * samples**2 * (len(self.kernels) + 1) // 10**6

    def mkl_minutes(self, species: str) -> float:
        samples = self._most_samples(species)
        return 15 + 15 * (samples / 10_000) ** 2

    def kernel_minutes_per_mb(self, kernel: str) -> float:
        """Per MB of the data set's table, on one core and with a threefold margin."""
        if self.kernels[kernel]["class"] != "binding":
            return 5
        duplexes = SEQUENCES_PER_MB * self.config["ipirid"]["targets"]["count"]
        return 3 * duplexes / DUPLEXES_PER_SECOND[self.kernels[kernel]["engine"]] / 60

    def _most_samples(self, species: str) -> int:
        """Once the data set is written, its size may show that it has fewer than were asked for."""
        asked = 2 * self.catalog.setting(species, "sample_size")
        size = megabytes([f"results/datasets/{species}/ipirid.tsv"])
        return min(asked, int(size * SEQUENCES_PER_MB)) if size else asked
