"""Model files: a zip of NumPy arrays, and a JSON tree that says how they fit together.

Loading runs no code from the file. It only sets attributes on objects of the classes listed
here. Renaming a listed class, or an attribute that it keeps, needs a new format and a migration.
"""

import json
import zipfile
import zlib
from pkgutil import resolve_name
from typing import Any

import numpy as np

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike, replacing

FORMAT_VERSION = 2
_HOMES = {
    "pirnascope.papers.ipirid.kernels.cluster": ["Neighbourhood"],
    "pirnascope.papers.ipirid.kernels.context": ["LogScaler"],
    "pirnascope.papers.benchmark.evidence": ["OverlapEvidence"],
    "pirnascope.papers.ipirid.kernels.patterns": ["SelectedPatterns"],
    "pirnascope.papers.shared.pssm": ["PositionScores"],
    "pirnascope.papers.luo2016.binning": ["QuantileBinner"],
    "pirnascope.papers.benchmark.blend": ["Blend", "BlendWithNetworks"],
    "pirnascope.papers.luo2016.combination": ["DirectCombination", "WeightedEnsemble"],
    "pirnascope.papers.luo2016.forest": ["BinnedForest"],
    "pirnascope.papers.ipirid.model": ["KernelEncoder"],
    "pirnascope.papers.benchmark.kmer_weights": ["KmerWeights"],
    "pirnascope.papers.ipirid.mkl": ["MKLClassifier"],
    "pirnascope.read_model.motif": ["UpstreamMotif"],
    "pirnascope.read_model.pirna_list": ["ListPredictor"],
    "pirnascope.read_model.predictor": ["NetworkPredictor"],
    "pirnascope.papers.saved_models": ["GenomeScorer", "SequenceScorer"],
    "pirnascope.papers.benchmark.model": ["BenchmarkClassifier"],
    "pirnascope.papers.shared.svm": ["GaussianSVM"],
    "sklearn.linear_model": ["LogisticRegression"],
    "sklearn.pipeline": ["Pipeline"],
    "sklearn.preprocessing": ["StandardScaler"],
}
_CLASSES = {name: f"{module}:{name}" for module, names in _HOMES.items() for name in names}
# Format 1's classes that have changed: each one's new name, and those of its attributes.
_RENAMED_IN_FORMAT_2 = {
    "Blend": ("BlendWithNetworks", {}),
    "PirnaClassifier": ("BenchmarkClassifier", {"line_": "calibration_"}),
    "ReadScorer": (
        "NetworkPredictor",
        {"line": "calibration", "sources": "transposons", "others": "negatives"},
    ),
}


def write_model_file(contents: Any, path: PathLike) -> None:
    arrays: dict[str, Any] = {}
    tree = {"format": FORMAT_VERSION, "contents": _pack(contents, arrays)}
    with replacing(path, "wb") as file:
        np.savez_compressed(file, tree=np.frombuffer(json.dumps(tree).encode(), np.uint8), **arrays)


def read_model_file(path: PathLike) -> Any:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            tree = json.loads(arrays["tree"].tobytes())
            if (version := int(tree["format"])) <= FORMAT_VERSION:
                return _unpack(tree["contents"], arrays, version)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (
        OSError,
        EOFError,
        ValueError,
        LookupError,
        TypeError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise InputError(f"{path}: is damaged, or is not a pirnascope model") from error
    raise InputError(f"{path}: has model format {version}, which needs a newer pirnascope")


def _pack(value: Any, arrays: dict[str, np.ndarray]) -> Any:
    """Anything but a plain value becomes a pair of its kind and its contents."""
    kind = type(value).__name__
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.ndarray):
        arrays[name := f"array{len(arrays)}"] = value
        return ["array", name]
    if isinstance(value, list | tuple):
        return [
            "tuple" if isinstance(value, tuple) else "list",
            [_pack(item, arrays) for item in value],
        ]
    if isinstance(value, dict):
        return ["dict", {key: _pack(item, arrays) for key, item in value.items()}]
    if kind == "Booster":
        return [kind, value.model_to_string()]
    if kind not in _CLASSES:
        raise TypeError(f"A model file cannot hold a {kind}")
    return [kind, {key: _pack(item, arrays) for key, item in vars(value).items()}]


def _unpack(packed: Any, arrays: Any, version: int) -> Any:
    if not isinstance(packed, list):
        return packed
    kind, contents = packed
    if kind == "array":
        return arrays[contents]
    if kind in ("list", "tuple"):
        return (tuple if kind == "tuple" else list)(
            _unpack(item, arrays, version) for item in contents
        )
    if kind == "Booster":
        return resolve_name("lightgbm:Booster")(model_str=contents)
    attributes = {key: _unpack(item, arrays, version) for key, item in dict(contents).items()}
    if kind == "dict":
        return attributes
    if version == 1 and kind in _RENAMED_IN_FORMAT_2:
        kind, new_names = _RENAMED_IN_FORMAT_2[kind]
        attributes = {new_names.get(name, name): value for name, value in attributes.items()}
    instance = object.__new__(resolve_name(_CLASSES[kind]))
    vars(instance).update(attributes)
    return instance
