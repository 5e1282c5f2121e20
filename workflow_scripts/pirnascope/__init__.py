"""Find piRNAs in small-RNA sequences."""

from pkgutil import resolve_name
from typing import Any

__version__ = "0.1.0"

# Imported on first use, so that the workflow's planner and the command start quickly.
_PUBLIC = {
    "InputError": "errors:InputError",
    "PirnaClassifier": "papers.benchmark.model:BenchmarkClassifier",
    "ReadingOptions": "library.layout.options:ReadingOptions",
    "call_library": "library.calls:call_library",
    "load_model": "read_model.model:load_model",
    "read_library": "library.reading:read_library",
}
__all__ = [
    "InputError",
    "PirnaClassifier",
    "ReadingOptions",
    "call_library",
    "load_model",
    "read_library",
]


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"pirnascope.{_PUBLIC[name]}")
