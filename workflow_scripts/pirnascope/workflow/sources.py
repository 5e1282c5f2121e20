"""From the catalog's entries to the files that the download rule makes."""

from collections import defaultdict
from dataclasses import asdict
from json import dumps
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pirnascope.io.source import Source, is_url
from pirnascope.workflow.configuration import Config, refuse

DOWNLOADS = "resources/downloads"
SIMULATED = "resources/simulated"
SIMULATED_FILES = """
    genome.fa.gz transposons.fa rmsk.txt.gz gap.txt.gz centromeres.txt.gz oldToNew.over.chain.gz
    H3K9me3.old.bed.gz H3K27me3.broadPeak.gz pirnas.fa.gz ncrnas.fasta.tar.gz tRNAs.fa rRNAs.fa
    snoRNAs.fa mature.fa mirnas.gff3 genes.gtf.gz gonad_lane1.fastq.gz gonad_lane2.fastq.gz
    soma.fastq.gz
""".split()  # noqa: SIM905
SEQUENCE_ROLES = (
    *("positives", "negatives", "imbalanced_negatives", "pirnas", "luo_pirnas", "ncrnas"),
    *("trnas", "mirnas", "hairpins", "rrnas", "snornas", "exons", "mrnas", "repeat_library"),
)
# The keys of a species that are not sources, with their defaults.
SETTINGS = {
    "assembly": "",
    "centromere_ends": {},
    "exon_lengths": [25, 33],
    "false_call_limit": 0.05,
    "group_overlaps": False,
    "luo_subset": ["spectrum", "pssm"],
    "min_pairs": None,
    "model": None,
    "pirna_lengths": [23, 32],
    "published_as": None,
    "repeat_finder": "blast",
    "sample_size": 5000,
    "shards": 4,
    "simulated": False,
}
# Sources that a study can do without, as it can without each of a species' `tracks`.
TRACK_ROLES = ("repeats", "gaps", "centromeres", "mirna_positions")
# Keys that map the user's own names to sources.
GROUPS = ("tracks", "decoys", "test_libraries")
RESERVED = (*TRACK_ROLES, *SEQUENCE_ROLES, "centromere", "telomere", "pooled", "pseudo_pirnas")


class Catalog:
    """A source is named by its species and role, such as ("fly", "genome").

    Each member of its `GROUPS` is a role too, and the chain of a role is `<role>.chain`.
    """

    def __init__(self, config: Config) -> None:
        self.entries = config["catalog"]
        self.defaults = SETTINGS | {"min_pairs": config["min_pairs"]}
        self.sources: dict[str, Source] = {}
        self.names: dict[str, list[str]] = defaultdict(list)
        self._roles: dict[tuple[str, str], tuple[str, Config]] = {}
        for species in config["species"]:
            entries = self.entries[species]
            for role in (key for key in entries if key not in (*SETTINGS, *GROUPS)):
                self._add(species, role, entries[role], optional=role in TRACK_ROLES)
            for group in GROUPS:
                for role, entry in entries.get(group, {}).items():
                    if role in RESERVED or self.has(species, role):
                        refuse(
                            f"catalog.{species}.{group}: the name {role!r} is taken; choose another"
                        )
                    self._add(species, role, entry, optional=group == "tracks")

    def setting(self, species: str, key: str) -> Any:
        return self.entries[species].get(key, self.defaults[key])

    def has(self, species: str, *roles: str) -> bool:
        return all((species, role) in self._roles for role in roles)

    def among(self, species: str, *roles: str) -> list[str]:
        """Those of the roles that the species has."""
        return [role for role in roles if self.has(species, role)]

    def tracks(self, species: str) -> list[str]:
        return self.among(species, *TRACK_ROLES, *self.members(species, "tracks"))

    def members(self, species: str, group: str) -> list[str]:
        return self.among(species, *self.entries[species].get(group, {}))

    def file(self, species: str, role: str) -> str:
        return f"{DOWNLOADS}/{self._roles[species, role][0]}"

    def record(self, species: str, role: str) -> str:
        return self.record_of(self._roles[species, role][0])

    def record_of(self, file_name: str) -> str:
        """Where the download rule notes the address that it used, or why none worked."""
        return f"{DOWNLOADS}/records/{file_name}.json"

    def describe(self, file_name: str) -> str:
        """A downloaded file as the user knows it."""
        source = self.sources[file_name]
        return f"{source.mirror_path or source.addresses[0]} ({self.names[file_name][0]})"

    def with_chain(self, species: str, role: str) -> list[str]:
        return self.among(species, role, f"{role}.chain")

    def files(self, species: str, role: str) -> list[str]:
        """The source's file, and then its chain's if it has one."""
        return [self.file(species, each) for each in self.with_chain(species, role)]

    def selection(self, species: str, role: str) -> str | None:
        """The pattern that picks the role's records out of its file."""
        return self._roles[species, role][1].get("select")

    def local_files(self, file_name: str) -> list[str]:
        """The download's inputs, so that editing a local file reruns what uses it."""
        addresses = self.sources[file_name].addresses
        return [a for a in addresses if a.startswith(SIMULATED) or Path(a).is_file()]

    def as_json(self, file_name: str) -> str:
        return dumps(asdict(self.sources[file_name]))

    def _add(self, species: str, role: str, entry: Any, optional: bool) -> None:
        if entry is None:
            return
        name, entry = f"{species}.{role}", entry if isinstance(entry, dict) else {"url": entry}
        addresses = tuple(
            address if is_url(address) else str(Path(address.removeprefix("file://")).expanduser())
            for key in ("path", "url")
            for address in _as_list(entry.get(key, []))
        )
        mirror_path = entry.get("mirror_path") or next(
            (f"{species}/{unquote(Path(a).name)}" for a in addresses if is_url(a)), None
        )
        if not addresses and not mirror_path:
            refuse(f"catalog.{name} needs a url or a path")
        source = Source(addresses, mirror_path, _with_algorithm(entry.get("checksum")), optional)
        self.sources[source.file_name] = source
        self.names[source.file_name].append(name)
        self._roles[species, role] = source.file_name, entry
        if not mirror_path and not self.local_files(source.file_name):
            refuse(f"catalog.{name}: there is no file {' or '.join(addresses)}")
        self._add(species, f"{role}.chain", entry.get("chain"), optional)


def _as_list(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value]


def _with_algorithm(checksum: str | None) -> str | None:
    if checksum is None or ":" in checksum:
        return checksum
    return f"{'md5' if len(checksum) == 32 else 'sha256'}:{checksum}"
