"""From the catalog's entries to the files that the download rule makes."""

import json
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pirnascope.io.source import Source, is_url
from pirnascope.roles import ROLES, roles_holding
from pirnascope.workflow.configuration import Config, built_in_species, refuse
from pirnascope.workflow.jobs import stamps_of
from pirnascope.workflow.paths import SIMULATED_FILES

DOWNLOADS = "resources/downloads"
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
TRACK_ROLES = roles_holding("track")
# Keys that map the user's own names to sources.
GROUPS = ("tracks", "decoys", "test_libraries")
RESERVED = (*ROLES, "centromere", "telomere", "pooled", "pseudo_pirnas")


class Catalog:
    """A source is named by its species and role, such as ("fly", "genome").

    Each member of its `GROUPS` is a role too, and the chain of a role is `<role>.chain`.
    """

    def __init__(self, config: Config) -> None:
        self.entries = config["catalog"]
        self.mirror, self.offline = config["mirror"], config["offline"]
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
        self._earlier_records = {name: self._read_record(name) for name in self.sources}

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

    def name(self, file_name: str) -> str:
        return ", ".join(self.names[file_name])

    def with_users_names(self, message: str) -> str:
        """The message, with each downloaded file named as the user knows it."""
        for file_name, source in self.sources.items():
            known_as = f"{source.mirror_path or source.addresses[0]} ({self.names[file_name][0]})"
            message = message.replace(f"{DOWNLOADS}/{file_name}", known_as)
        return message

    def provenance(self) -> list[dict[str, str]]:
        """Where each source that has been fetched came from, or why it could not be had."""
        return [
            {"source": self.name(file_name)}
            | {key: record[key] for key in ("address", "sha256", "failure") if key in record}
            for file_name in sorted(self.sources, key=self.name)
            if (record := self._read_record(file_name))
        ]

    def notices(self) -> list[str]:
        dropped = (row for row in self.provenance() if "failure" in row)
        return [f"Left out: {row['source']} ({row['failure']})" for row in dropped]

    def has_authors_labels(self, species: str) -> bool:
        """Whether its labelled files are, by checksum, those of the paper's species."""
        theirs = built_in_species().get(self.setting(species, "published_as"), {})
        return all(
            self.has(species, role)
            and role in theirs
            and self.sources[self._roles[species, role][0]].checksum == theirs[role]["checksum"]
            for role in ("positives", "negatives")
        )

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
        return [a for a in addresses if a in SIMULATED_FILES or Path(a).is_file()]

    def request(self, file_name: str) -> str:
        """The download's parameter. Its `revision` rises when the file must be fetched anew."""
        source, record = self.sources[file_name], self._earlier_records[file_name]
        revision = record.get("revision", 0)
        if record and self._is_outdated(source, record):
            revision += 1
        return json.dumps({"source": asdict(source), "revision": revision})

    def _is_outdated(self, source: Source, record: Config) -> bool:
        earlier, has_failed = record.get("stamps", {}), "failure" in record
        if has_failed and record["offline"] and not self.offline:
            return any(map(is_url, source.addresses))
        # A new copy of a file that has already passed its checksum has nothing new in it.
        is_pinned = source.checksum and not has_failed
        return any(
            stamp not in earlier.values() and (path in earlier or not is_pinned)
            for path, stamp in stamps_of(source.local_copies(self.mirror)).items()
        )

    def _read_record(self, file_name: str) -> Config:
        path = Path(self.record_of(file_name))
        return json.loads(path.read_text() or "{}") if path.is_file() else {}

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
