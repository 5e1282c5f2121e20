"""Loading and checking the config. A fault ends the run with one line, before any job starts."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any, NoReturn

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from pirnascope.errors import InputError
from pirnascope.papers.ipirid.kernels.registry import KERNEL_CLASSES
from pirnascope.read_model.shipped import SHIPPED_MODELS
from pirnascope.study.sample_sheet import Lane, read_sample_sheet
from pirnascope.workflow.paths import ROOT, SIMULATED_FILES

CONFIG_FOLDER = ROOT / "config"
# These describe other sources of their species, and go when the user replaces one of those.
BELONGS_TO = {
    "positive_hits": {"positives"},
    "negative_hits": {"negatives"},
    "imbalanced_negatives": {"negatives"},
    "published_as": {"positives", "negatives", "imbalanced_negatives"},
    "model": {"pirnas"},
}
_LITERAL = re.compile(r"true|false|-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?", re.IGNORECASE)

type Config = dict[str, Any]


def refuse(message: str) -> NoReturn:
    raise SystemExit(f"Error: {message}")


def suggestion(word: object, known: Iterable[str]) -> str:
    names = {name.lower(): name for name in sorted(known)}
    near = get_close_matches(str(word).lower(), names, n=1, cutoff=0.55)
    return (
        f"did you mean {names[near[0]]!r}?" if near else f"choose from {', '.join(names.values())}"
    )


def load_config(user: Mapping[str, Any]) -> Config:
    """The user's values over the defaults, with the built-in species in `catalog`."""
    # A heading with nothing under it arrives as None.
    given = {key: value for key, value in user.items() if value is not None}
    config = _overlay(_read(CONFIG_FOLDER / "config.yaml"), given)
    # `--config species=fly,mouse` arrives as text.
    if isinstance(config["species"], str):
        config["species"] = config["species"].replace(",", " ").split()
    _validate(config)
    config["catalog"] = _with_built_in_species(config["catalog"])
    config["panel"] = _read(CONFIG_FOLDER / "panel.yaml")
    config["lanes"] = _read_lanes(config) if config["samples"] else []
    sampled = [lane.species for lane in config["lanes"]]
    config["species"] = list(dict.fromkeys(config["species"] + sampled))
    for name in config["species"]:
        if name not in config["catalog"]:
            refuse(f"species {name!r} is not in the catalog: {suggestion(name, config['catalog'])}")
    for name in config["luo2016"]["model"]["features"]:
        if name not in (known := config["luo2016"]["features"]):
            refuse(f"luo2016.model.features has no feature {name!r}: {suggestion(name, known)}")
    kernels = config["ipirid"]["kernels"].items()
    config["ipirid"]["kernels"] = {n: _checked_kernel(n, each) for n, each in kernels if each}
    _check_tracks_and_models(config)
    if mirror := config["mirror"] or os.environ.get("PIRNASCOPE_MIRROR"):
        config["mirror"] = str(Path(mirror).expanduser())
        if not Path(config["mirror"]).is_dir():
            refuse(f"the mirror {mirror} is not a folder")
    return config


def _read(path: Path) -> Any:
    return yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _overlay(defaults: Config, user: Mapping[str, Any]) -> Config:
    merged = dict(defaults)
    for key, value in user.items():
        both_nest = isinstance(value, Mapping) and isinstance(merged.get(key), dict)
        merged[key] = _overlay(merged[key], value) if both_nest else value
    return merged


@cache
def built_in_species() -> Config:
    files = sorted((CONFIG_FOLDER / "catalog").glob("*.yaml"))
    return {name: entry for path in files for name, entry in _read(path).items()}


def _with_built_in_species(user: Config) -> Config:
    """A user's source replaces a built-in one whole, so that it inherits no checksum."""
    catalog = dict(built_in_species())
    for name, given in user.items():
        entry = catalog.get(name, {})
        replaced = {key for key in given if given[key] not in (None, entry.get(key))}
        kept = {key: entry[key] for key in entry if replaced.isdisjoint(BELONGS_TO.get(key, ()))}
        catalog[name] = kept | given
    return catalog


def _read_lanes(config: Config) -> list[Lane]:
    """The sheet's rows. A blank species is that of the sample's other rows, or the config's."""
    sheet = Path(config["samples"]).expanduser()
    bundled = CONFIG_FOLDER.parent / sheet
    try:
        found = bundled if bundled.is_file() and not sheet.exists() else sheet
        lanes = read_sample_sheet(found, SIMULATED_FILES)
    except InputError as error:
        refuse(str(error))
    known, default = {name.lower(): name for name in config["catalog"]}, set(config["species"])
    for row, lane in enumerate(lanes):
        named = {each.species for each in lanes if each.sample == lane.sample and each.species}
        species = {known.get(name.lower(), name) for name in named} or default
        if len(species) != 1:
            refuse(
                f"{sheet}: {lane.sample} needs one species, in a column `species` or in the "
                f"config, but has {' and '.join(map(repr, sorted(species)))}"
            )
        lanes[row] = lane._replace(species=next(iter(species)))
    return lanes


def _check_tracks_and_models(config: Config) -> None:
    """A misspelt track would otherwise drop its kernel as if the species lacked it."""
    tracks = {track for entry in config["catalog"].values() for track in entry.get("tracks", {})}
    tracks |= {"centromere", "telomere", "repeats"}
    for name, kernel in config["ipirid"]["kernels"].items():
        for track in set(kernel.get("tracks", [])) - tracks:
            refuse(f"ipirid.kernels.{name}: no track {track!r}: {suggestion(track, tracks)}")
    for name in config["species"]:
        model = config["catalog"][name].get("model")
        if (
            model
            and model not in SHIPPED_MODELS
            and not model.startswith("results/")
            and not Path(model).is_file()
        ):
            refuse(f"catalog.{name}.model: {model} is neither a shipped model nor a file")


def _checked_kernel(name: str, settings: Config) -> Config:
    """The kernel's settings, with its class's defaults."""
    key, kind = f"ipirid.kernels.{name}", settings["class"]
    if kind not in KERNEL_CLASSES:
        refuse(f"{key} has the unknown class {kind!r}: {suggestion(kind, KERNEL_CLASSES)}")
    known = {"class": kind} | KERNEL_CLASSES[kind].settings
    for setting, value in (known | settings).items():
        if setting not in known:
            refuse(f"unknown config key '{key}.{setting}': {suggestion(setting, known)}")
        if value is None:
            refuse(f"{key} needs {setting!r}")
    if any(isinstance(m, str) == (kind == "motifs_inside") for m in settings.get("motifs", [])):
        refuse(f"{key}.motifs: motifs_inside takes [motif, position] pairs, and promoter motifs")
    return known | settings


def _validate(config: Config) -> None:
    schema = _read(CONFIG_FOLDER / "schema.yaml")
    validator = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
    _read_literals(config, list(validator.iter_errors(config)))
    if error := best_match(validator.iter_errors(config)):
        refuse(_explain(error))


def _read_literals(config: Config, errors: Iterable[ValidationError]) -> None:
    """Numbers and booleans arrive as text when quoted, written as 1e-3, or given with --config."""
    for error in errors:
        _read_literals(config, error.context)
        text = error.instance
        if error.validator == "type" and isinstance(text, str) and _LITERAL.fullmatch(text):
            *parents, key = error.absolute_path
            holder: Any = reduce(getitem, parents, config)
            holder[key] = json.loads(text.lower())


def _explain(error: ValidationError) -> str:
    path = [str(key) for key in error.absolute_path]
    if error.validator == "additionalProperties":
        known = error.schema["properties"]
        unknown = next(key for key in error.instance if key not in known)
        return (
            f"unknown config key {'.'.join([*path, str(unknown)])!r}: {suggestion(unknown, known)}"
        )
    return f"config key {'.'.join(path)!r}: {error.message}"
