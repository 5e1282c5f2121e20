"""From what `pirnascope analyse` is given to the sheet and the config that the workflow reads."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from pirnascope.errors import InputError
from pirnascope.io.source import is_url
from pirnascope.library.layout.options import ReadingOptions
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.study.sample_sheet import TAKEN_NAMES, Lane
from pirnascope.workflow.configuration import Config, built_in_species, suggestion
from pirnascope.workflow.sources import GROUPS, SETTINGS

UNNAMED_SPECIES = "unnamed"
_ENDINGS = re.compile(r"(\.(f(ast|n)?[aq]|[bs]am|cram|[ct]sv|txt))?(\.(gz|bz2|xz|zst))?$", re.I)
# How Illumina's software ends a file's name. The lanes of a sample differ only in this.
_LANE = re.compile(r"_L\d{3}(_R[12])?(_\d{3})?$")


def lanes_of_files(paths: Sequence[str]) -> list[Lane]:
    """Each file is a sample, named after it, unless the names say that they are lanes of one."""
    files = [Path(path).absolute() for path in paths]
    for file, times in Counter(file.resolve() for file in files).items():
        if times > 1:
            raise InputError(f"{file}: is given twice")
    stems = [_ENDINGS.sub("", file.name, count=1) for file in files]
    if len(set(stems)) < len(stems):
        stems = [f"{file.parent.name}_{stem}" for file, stem in zip(files, stems, strict=True)]
    stems = [_as_name(stem) for stem in stems]
    for stem, times in Counter(stems).items():
        if times > 1:
            raise InputError(f"{times} files would all be the sample {stem}: name them in a sheet")
    return [Lane(_LANE.sub("", stem), str(file)) for stem, file in zip(stems, files, strict=True)]


def _as_name(text: str) -> str:
    name = re.sub(r"^\W|[^\w .+()-]", "_", unicodedata.normalize("NFC", text).strip())
    return f"{name}_" if name in ("", *TAKEN_NAMES) else name


def with_defaults(
    lanes: Sequence[Lane], species: str | None, options: ReadingOptions
) -> list[Lane]:
    """The command's options fill what a row of the sheet leaves open."""
    known = {name.lower(): name for name in built_in_species()}
    if species and species.lower() not in known:
        hint = suggestion(species, SHIPPED_MODELS)
        raise InputError(f"There is no model for {species!r}: leave --species out, or {hint}")
    named = {lane.sample: lane.species for lane in lanes if lane.species}
    unstated, filled = asdict(ReadingOptions()), []
    for lane in lanes:
        name = lane.species or named.get(lane.sample) or species or UNNAMED_SPECIES
        name = known.get(name.lower()) or re.sub(r"[^\w.-]+", "_", name, flags=re.ASCII).strip(
            "_.-"
        )
        stated = {
            key: value for key, value in asdict(lane.options).items() if value != unstated[key]
        }
        own = replace(options, **stated).checked()
        reads = lane.reads and str(Path(lane.reads).absolute())
        filled.append(lane._replace(species=name or UNNAMED_SPECIES, reads=reads, options=own))
    return filled


def write_sheet(lanes: Sequence[Lane], path: Path) -> None:
    rows = [lane._asdict() | asdict(lane.options) for lane in lanes]
    columns = [column for column in rows[0] if column != "options"]
    with path.open("w", newline="", encoding="utf-8") as sheet:
        writer = csv.DictWriter(
            sheet, columns, extrasaction="ignore", delimiter="\t", lineterminator="\n"
        )
        writer.writeheader()
        writer.writerows(rows)


def catalog_of(lanes: Sequence[Lane], given: Mapping[str, str | None]) -> Config:
    """`given` has the user's files by their key in the catalog.

    A species with a shipped model brings only that: its genome is not downloaded unasked.
    """
    species = list(dict.fromkeys(lane.species for lane in lanes))
    files = {
        key: path if is_url(path) else str(Path(path).absolute())
        for key, path in given.items()
        if path
    }
    if files and len(species) > 1:
        raise InputError(
            f"The sheet has several species ({', '.join(species)}), but the files that you gave "
            "can be of one only: analyse them apart, or use a config file"
        )
    catalog: Config = {}
    for name in species:
        entry: Config = {}
        if name in SHIPPED_MODELS:
            sources = (key for key in built_in_species().get(name, {}) if key not in SETTINGS)
            entry = {key: {} if key in GROUPS else None for key in sources} | {"model": name}
        catalog[name] = entry | files
    return catalog
