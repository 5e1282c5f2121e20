"""From the catalog's entries to the files that the download rule makes."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from pirnascope.io.source import Source, is_url
from pirnascope.roles import ROLES, roles_holding
from pirnascope.workflow.configuration import Config, built_in_species, refuse
from pirnascope.workflow.paths import SIMULATED_FILES

DOWNLOADS = "resources/downloads"
# Second copies of a region that the chromosomes have already, by their FASTA headers.
ALTERNATIVE_CONTIGS = "|".join(
    [
        r"^\S+_(alt|fix|hap\d+)(\s|$)",  # UCSC
        r"^CHR_(HSCHR|MMCHR|ALT_)|^\S+_PATCH\b| (HAP|PATCH_FIX|PATCH_NOVEL)$",  # Ensembl
        r"^\S+\.\d+ (\S+_PATCH|HSCHR(?!UN|\S*(UNLOCALIZED|RANDOM))\S+)$",  # GENCODE
        r"alternate locus group|genomic patch of type|rl:alt-scaffold|^HLA-\S+\*",  # NCBI
    ]
)
# The keys of a species that are not sources, with their defaults.
SETTINGS = {
    "assembly": "",
    "centromere_ends": {},
    "exon_lengths": [25, 33],
    "false_call_limit": 0.05,
    "group_overlaps": False,
    "listed": False,
    "luo_subset": ["spectrum", "pssm"],
    "min_pairs": None,
    "model": None,
    "pirna_lengths": [23, 32],
    "published_as": None,
    "repeat_finder": "blast",
    "sample_size": 5000,
    "shards": 4,
    "skip_contigs": ALTERNATIVE_CONTIGS,
    "simulated": False,
    "title": None,
}
# Sources that a study can do without, as it can without each of a species' `tracks`.
TRACK_ROLES = roles_holding("track")
# Keys that map the user's own names to sources.
GROUPS = ("tracks", "decoys", "test_libraries")
RESERVED = (*ROLES, "centromere", "telomere", "pooled", "pseudo_pirnas")
# The roles whose readers take a single file, and the keys that the `parts` of the others share.
ONE_FILE = ("library", "repeat_library", "positive_hits", "negative_hits")
INHERITED = ("select", "format", "chain")
# The benchmark's real libraries come with any of these species, and are kept as if they were one.
PANEL, PANEL_SPECIES = "(panel)", {"human", "mouse", "fly"}


class Part(NamedTuple):
    file_name: str
    chain: str | None
    entry: Config


class Catalog:
    """A source is named by its species and role, such as ("fly", "genome").

    Each member of its `GROUPS` is a role too.
    """

    def __init__(self, config: Config) -> None:
        self.entries = config["catalog"]
        self.defaults = SETTINGS | {"min_pairs": config["min_pairs"]}
        self.sources: dict[str, Source] = {}
        self.names: dict[str, list[str]] = defaultdict(list)
        self.stated_sizes: dict[str, float] = {}
        self._roles: dict[tuple[str, str], list[Part]] = {}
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
        if "panel" in config["benchmark"]["protocols"] and PANEL_SPECIES & set(config["species"]):
            sources = {name: each["source"] for name, each in config["panel"]["libraries"].items()}
            self.entries = self.entries | {PANEL: {"test_libraries": sources}}
            for name, entry in sources.items():
                self._add(PANEL, name, entry, optional=True)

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
        """Of a role that cannot come in parts."""
        return self.files(species, role)[0]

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

    def has_authors_labels(self, species: str) -> bool:
        """Whether its labelled files are, by checksum, those of the paper's species."""
        theirs = built_in_species().get(self.setting(species, "published_as"), {})
        return all(
            self.has(species, role)
            and role in theirs
            and self._checksums(species, role) == [theirs[role]["checksum"]]
            for role in ("positives", "negatives")
        )

    def parts(self, species: str, role: str) -> list[Config]:
        """Each `file` of a source, with its `chain`, `select` and `format`, or None for those."""
        return [
            {
                "file": f"{DOWNLOADS}/{part.file_name}",
                "chain": part.chain and f"{DOWNLOADS}/{part.chain}",
                "select": part.entry.get("select"),
                "format": part.entry.get("format"),
            }
            for part in self._roles.get((species, role), [])
        ]

    def files(self, species: str, role: str) -> list[str]:
        """The source's files and chains."""
        return [f"{DOWNLOADS}/{name}" for name in self.file_names(species, role)]

    def records(self, species: str, role: str) -> list[str]:
        return list(map(self.record_of, self.file_names(species, role)))

    def credit(self, species: str, role: str) -> str:
        """Whom the source is from, or else its file's name."""
        names = []
        for part in self._roles.get((species, role), []):
            source = self.sources[part.file_name]
            file_name = Path(source.mirror_path or source.addresses[0]).name
            names.append(part.entry.get("credit", file_name))
        return "; ".join(names)

    def local_files(self, file_name: str) -> list[str]:
        """The download's inputs, so that editing a local file reruns what uses it."""
        addresses = self.sources[file_name].addresses
        return [a for a in addresses if a in SIMULATED_FILES or Path(a).is_file()]

    def _checksums(self, species: str, role: str) -> list[str | None]:
        return [self.sources[name].checksum for name in self.file_names(species, role)]

    def file_names(self, species: str, role: str) -> list[str]:
        # Snakemake also asks for the inputs of a rule that it then passes over.
        parts = self._roles.get((species, role), [])
        return [name for part in parts for name in (part.file_name, part.chain) if name]

    def _add(self, species: str, role: str, entry: Any, optional: bool) -> None:
        if entry is None:
            return
        name, whole = f"{species}.{role}", _as_mapping(entry)
        if "parts" in whole and role in (
            *ONE_FILE,
            *self.entries[species].get("test_libraries", {}),
        ):
            refuse(f"catalog.{name} must be one file, and cannot have `parts`")
        if "parts" in whole and (extra := whole.keys() - {"parts", *INHERITED}):
            refuse(f"catalog.{name}: give {min(extra)!r} for each of the `parts`, not beside them")
        shared = {key: whole[key] for key in INHERITED if key in whole}
        parts = []
        for part in (shared | _as_mapping(each) for each in whole.get("parts", [whole])):
            chain = part.get("chain") and _as_mapping(part["chain"])
            file_name = self._add_file(species, name, part, optional)
            chain_name = (
                self._add_file(species, f"{name}.chain", chain, optional) if chain else None
            )
            parts.append(Part(file_name, chain_name, part))
        if len({part.file_name for part in parts}) < len(parts):
            refuse(f"catalog.{name} lists one file twice")
        self._roles[species, role] = parts

    def _add_file(self, species: str, name: str, entry: Config, optional: bool) -> str:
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
        if name not in self.names[source.file_name]:
            self.names[source.file_name].append(name)
        if "size_mb" in entry:
            self.stated_sizes[source.file_name] = entry["size_mb"]
        if not mirror_path and not self.local_files(source.file_name):
            refuse(f"catalog.{name}: there is no file {' or '.join(addresses)}")
        return source.file_name


def _as_mapping(entry: Any) -> Config:
    return entry if isinstance(entry, dict) else {"url": entry}


def _as_list(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value]


def _with_algorithm(checksum: str | None) -> str | None:
    if checksum is None or ":" in checksum:
        return checksum
    return f"{'md5' if len(checksum) == 32 else 'sha256'}:{checksum}"
