"""What a species has, and in which files: the part of planning that the studies share."""

from collections.abc import Iterable

from pirnascope.roles import CLASS_OF_ROLE
from pirnascope.workflow.configuration import Config
from pirnascope.workflow.sources import Catalog
from pirnascope.workflow.targets import SEQUENCES, TRACK


class SpeciesFiles:
    def __init__(self, config: Config, catalog: Catalog) -> None:
        self.config, self.catalog = config, catalog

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

    def hits(self, species: str, role: str) -> str:
        return f"results/hits/{species}/{self.config['luo2016']['aligner']}/{role}.tsv"
