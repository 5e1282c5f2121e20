"""The list of IpiRId's kernel classes, by the names that the config uses.

The workflow reads this list to plan its jobs, so the classes are imported only when asked for.
"""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, NamedTuple


class KernelClass(NamedTuple):
    """`settings` has the defaults, with None where the config must give a value.

    `scanner` annotates the genome once, and takes those of the settings in `scan_settings`.
    """

    feature: str
    settings: dict[str, Any]
    scanner: str | None = None
    scan_settings: tuple[str, ...] = ()
    needs_repeats: bool = False


_FEATURES, _SCANS = "pirnascope.papers.ipirid.kernels", "pirnascope.papers.ipirid.scans"
KERNEL_CLASSES = {
    "motifs_inside": KernelClass(f"{_FEATURES}.patterns:MotifsInside", {"motifs": None}),
    "kmer_frequencies": KernelClass(f"{_FEATURES}.patterns:KmerFrequencies", {"n": 32}),
    "kmer_positions": KernelClass(f"{_FEATURES}.patterns:KmerPositions", {"n": 32}),
    "binding": KernelClass(
        f"{_FEATURES}.binding:TargetBinding", {"engine": "numba"}, needs_repeats=True
    ),
    "positions": KernelClass(f"{_FEATURES}.positions:SpecificPositions", {"tracks": None}),
    "cluster": KernelClass(f"{_FEATURES}.cluster:Cluster", {"neighbours": 4}),
    "promoter": KernelClass(
        f"{_FEATURES}.windows:Promoter",
        {"motifs": None, "window": 40_000},
        f"{_SCANS}:scan_motifs",
        ("motifs",),
    ),
    "quadruplex": KernelClass(
        f"{_FEATURES}.windows:Quadruplexes", {"window": 40_000}, f"{_SCANS}:scan_quadruplexes"
    ),
    "cpg_islands": KernelClass(
        f"{_FEATURES}.windows:CpGIslands",
        {"min_length": 100, "window": 20_000},
        f"{_SCANS}:scan_cpg_islands",
        ("min_length",),
    ),
    "transposons": KernelClass(
        f"{_FEATURES}.windows:Transposons", {"weights": None, "window": 40_000}, needs_repeats=True
    ),
    "inverted_repeats": KernelClass(
        f"{_FEATURES}.windows:InvertedRepeats",
        {"window": 40_000},
        f"{_SCANS}:scan_inverted_repeats",
        ("window",),
    ),
}


def build_kernel(name: str, settings: Mapping[str, Any]) -> Any:
    """The feature of one kernel in the config. A scan is stored under its kernel's name."""
    parameters = dict(settings)
    kernel_class = KERNEL_CLASSES[parameters.pop("class")]
    if kernel_class.scanner:
        parameters["scan"] = name
    return resolve_name(kernel_class.feature)(**kernel_class.settings | parameters)
