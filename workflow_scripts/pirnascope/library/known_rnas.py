"""Telling which reads come from a known miRNA, tRNA, rRNA, snRNA or snoRNA."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pirnascope.io.text import PathLike, replacing
from pirnascope.roles import CLASS_OF_ROLE
from pirnascope.sequence.alphabet import Encoded
from pirnascope.sequence.presence import K, Lookup, could_share_a_stretch, presence_table

SHIPPED_FILE = Path(__file__).with_name("known_rnas.npz")
# miRBase lists pieces of transposons too. A longer read that overlaps one is no miRNA.
LONGEST_MIRNA = 25
READS_PER_BATCH = 16_384
NOT_KNOWN = len(CLASS_OF_ROLE)


class Ends(NamedTuple):
    """Presence tables of the first and of the last 14 bases of some RNAs."""

    starts: np.ndarray
    ends: np.ndarray


@dataclass(frozen=True)
class KnownRNAs:
    """Presence tables by role, and the `ends` of the mature "mirnas" and "trnas"."""

    tables: Mapping[str, np.ndarray] = field(default_factory=dict)
    ends: Mapping[str, Ends] = field(default_factory=dict)

    def with_species(self, sequences: Mapping[str, Iterable[str]]) -> KnownRNAs:
        """These and some more, by role. Other roles are ignored."""
        tables, ends = dict(self.tables), dict(self.ends)
        for role in CLASS_OF_ROLE.keys() & sequences.keys():
            rnas = mature_forms(role, sequences[role])
            tables[role] = tables.get(role, 0) | presence_table(rnas)
            if role in ("mirnas", "trnas"):
                starts, stops = ends.get(role, (0, 0))
                ends[role] = Ends(
                    starts | presence_table(rna[:K] for rna in rnas),
                    stops | presence_table(rna[-K:] for rna in rnas),
                )
        return KnownRNAs(tables, ends)

    def find_roles(self, reads: Encoded, threads: int = 1) -> np.ndarray:
        """Each read's index in `CLASS_OF_ROLE`, or `NOT_KNOWN`."""
        if not self.tables:
            return np.full(len(reads.lengths), NOT_KNOWN, np.uint8)
        any_role = np.bitwise_or.reduce(list(self.tables.values()))

        def search(batch: Encoded) -> np.ndarray:
            roles = np.full(len(batch.lengths), NOT_KNOWN, np.uint8)
            rows = np.flatnonzero(could_share_a_stretch(batch, any_role))
            roles[rows] = self._find_roles(batch.take(rows))
            return roles

        with ThreadPoolExecutor(threads) as pool:
            return np.concatenate(list(pool.map(search, reads.batches(READS_PER_BATCH))))

    def classify(self, reads: Encoded) -> np.ndarray:
        """The class of RNA with which each read shares 18 nt on the same strand, or ""."""
        return np.array([*CLASS_OF_ROLE.values(), ""], object)[self.find_roles(reads)]

    def is_known(self, reads: Encoded) -> np.ndarray:
        return self.find_roles(reads) != NOT_KNOWN

    def save(self, path: PathLike) -> None:
        ends = {f"{role}_ends": np.array(ends) for role, ends in sorted(self.ends.items())}
        with replacing(path, "wb") as file:
            np.savez_compressed(
                file, allow_pickle=False, **dict(sorted(self.tables.items())), **ends
            )

    def _find_roles(self, reads: Encoded) -> np.ndarray:
        lookup, roles = Lookup(reads), np.full(len(reads.lengths), NOT_KNOWN, np.uint8)
        for index, role in enumerate(CLASS_OF_ROLE):
            if role in self.tables:
                is_piece = lookup.shares_a_stretch(self.tables[role]) & (roles == NOT_KNOWN)
                if role == "mirnas":
                    is_piece &= reads.lengths <= LONGEST_MIRNA
                roles[is_piece] = index
        return roles


def mature_forms(role: str, sequences: Iterable[str]) -> list[str]:
    """Mature tRNAs end in a CCA that their genes lack."""
    if role == "trnas":
        return [rna.removesuffix("CCA") + "CCA" for rna in sequences]
    return list(sequences)


@cache
def shipped_known_rnas() -> KnownRNAs:
    """Of many animals. Most of these RNAs are conserved, so they serve for any other too."""
    with np.load(SHIPPED_FILE) as saved:
        return KnownRNAs(
            {role: saved[role] for role in CLASS_OF_ROLE},
            {role: Ends(*saved[f"{role}_ends"]) for role in ("mirnas", "trnas")},
        )
