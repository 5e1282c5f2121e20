"""What a user can state about a file of reads. All that is left open is inferred."""

import re
from dataclasses import dataclass, replace

from pirnascope.errors import InputError
from pirnascope.io.text import as_dna
from pirnascope.library.layout.kits import KITS

LONGEST_CUT = 200
NAME_MODES = ("auto", "counts", "plain")


@dataclass(frozen=True)
class ReadingOptions:
    """The options of `pirnascope predict` under the same names. docs/inputs.md explains them."""

    kit: str | None = None
    adapter: str | None = None
    cut_5: int | None = None
    cut_3: int | None = None
    trimmed: bool = False
    umi: bool = False
    names: str = "auto"

    def checked(self) -> ReadingOptions:
        """In their standard spelling. Raises `InputError` for what cannot be meant."""
        adapter = as_dna(self.adapter) if self.adapter else None
        if adapter and not re.fullmatch("[ACGT]{6,}", adapter):
            raise InputError(f"The adapter must be at least six of A, C, G and T, not {adapter!r}")
        if adapter and self.trimmed:
            raise InputError("Reads that are already trimmed have no adapter: state only one")
        if any(cut is not None and not 0 <= cut <= LONGEST_CUT for cut in (self.cut_5, self.cut_3)):
            raise InputError(f"The number of bases to cut must be from 0 to {LONGEST_CUT}")
        if self.names.lower() not in NAME_MODES:
            raise InputError(f"names must be one of {', '.join(NAME_MODES)}, not {self.names!r}")
        kit = _kit_named(self.kit) if self.kit else None
        return replace(self, kit=kit, adapter=adapter, names=self.names.lower())


def _kit_named(text: str) -> str:
    def letters_of(name: str) -> str:
        return re.sub(r"[\W_]", "", name.lower())

    for name, kit in KITS.items():
        if letters_of(text) in (letters_of(name), letters_of(kit.title)):
            return name
    raise InputError(f"There is no kit {text!r}: choose from {', '.join(KITS)}")
