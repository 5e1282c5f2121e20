"""A simulated species, for the demo and the tests. Its figures say nothing about biology."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pirnascope.sequence.alphabet import from_codes, reverse_complement, to_codes

CHROMOSOMES = ("chr1", "chr2", "chr3")
FAMILIES = {
    "Rover/1": "LINE/Jockey",
    "Drifter": "LINE/CR1",
    "Nomad": "LTR/Gypsy",
    "Pilgrim": "LTR/Copia",
    "Speck": "SINE/tRNA",
    "Hopper": "DNA/hAT",
}
# Per chromosome: how many of each, and their shortest and longest length.
GENES = {
    "tRNA": (12, 72, 76),
    "miRNA": (40, 21, 23),
    "snoRNA": (8, 70, 140),
    "rRNA": (1, 1200, 1800),
    "short exon": (80, 25, 33),
    "exon": (15, 150, 400),
}
A_MYB_SITE = "TGGCAGTTGG"


class Element(NamedTuple):
    kind: str
    name: str
    chrom: str
    start: int
    end: int
    reverse: bool
    sequence: str


@dataclass
class SimulatedSpecies:
    consensus: dict[str, str]
    chromosomes: dict[str, str] = field(default_factory=dict)
    elements: list[Element] = field(default_factory=list)
    pirnas: list[str] = field(default_factory=list)

    def of_kind(self, *kinds: str) -> list[Element]:
        return [element for element in self.elements if element.kind in kinds]


def simulate_species(seed: int) -> SimulatedSpecies:
    rng = np.random.default_rng(seed)
    species = SimulatedSpecies({family: random_dna(rng, 1500, gc=0.4) for family in FAMILIES})
    for name in CHROMOSOMES:
        _Chromosome(species, name, rng).grow()
    for cluster in species.of_kind("cluster"):
        species.pirnas += _process_precursor(cluster.sequence, rng)
    return species


def random_dna(rng: np.random.Generator, length: int | np.integer, gc: float = 0.42) -> str:
    return from_codes(rng.choice(4, length, p=np.array([1 - gc, gc, gc, 1 - gc]) / 2))


def mutate(sequence: str, rate: float, rng: np.random.Generator) -> str:
    codes = to_codes(sequence)
    return from_codes(
        (codes + (rng.random(len(codes)) < rate) * rng.integers(1, 4, len(codes))) % 4
    )


def _process_precursor(precursor: str, rng: np.random.Generator) -> list[str]:
    """Head-to-tail piRNAs that mostly start with U, and ping-pong partners for some."""
    pirnas = []
    for start in range(30, 40, 3):
        while start < len(precursor) - 60:
            ends = [end for end in range(start + 24, start + 30) if precursor[end] == "T"]
            end = rng.choice(ends) if ends else start + rng.integers(24, 30)
            pirnas.append(precursor[start:end])
            if rng.random() < 0.25:
                pirnas.append(
                    reverse_complement(precursor[start + 10 - rng.integers(24, 28) : start + 10])
                )
            start = int(end)
    return list(dict.fromkeys(pirnas))


class _Chromosome:
    def __init__(self, species: SimulatedSpecies, name: str, rng: np.random.Generator) -> None:
        self.species, self.name, self.rng = species, name, rng
        self.text = ""

    def grow(self) -> None:
        self._add("telomere", "N" * 300)
        kinds = [kind for kind, (count, _, _) in GENES.items() for _ in range(count)]
        kinds += ["lncRNA"] * 12 + ["transposon"] * 50 + ["simple", "island", "quadruplex"] * 4
        for kind in self.rng.permutation(kinds):
            self.text += random_dna(self.rng, self.rng.integers(50, 400))
            self._add_one(kind)
        self.text += random_dna(self.rng, 5000) + A_MYB_SITE
        self._add_host_of_transposons("cluster", n_copies=14, reverse=False)
        self._add("centromere", "N" * 1000)
        self.text += random_dna(self.rng, 5000)
        self._add("telomere", "N" * 300)
        self.species.chromosomes[self.name] = self.text

    def _add_one(self, kind: str) -> None:
        rng, reverse = self.rng, bool(self.rng.integers(2))
        if kind == "transposon":
            self._add_transposon(rng.choice([rng.integers(40, 100), rng.integers(100, 500)]), 0.15)
        elif kind == "lncRNA":
            self._add_host_of_transposons(kind, n_copies=1, reverse=reverse)
        elif kind == "simple":
            self._add(kind, "CA" * 20, name="(CA)n")
        elif kind == "island":
            self.text += random_dna(rng, 400, gc=0.7)
        elif kind == "quadruplex":
            self._add(kind, "GGGTTAGGGATGGGTCAGGG", reverse)
        else:
            _, shortest, longest = GENES[kind]
            sequence = random_dna(rng, rng.integers(shortest, longest + 1), gc=0.55)
            starts_with_u = kind == "miRNA" and rng.random() < 0.7
            self._add(kind, "T" + sequence[1:] if starts_with_u else sequence, reverse)

    def _add_host_of_transposons(self, kind: str, n_copies: int, reverse: bool) -> None:
        start = len(self.text)
        for _ in range(n_copies):
            self.text += random_dna(self.rng, 80)
            self._add_transposon(self.rng.integers(150, 350), 0.03)
        self._record(kind, start, reverse, "")

    def _add_transposon(self, length: int | np.integer, divergence: float) -> None:
        family = str(self.rng.choice(list(FAMILIES)))
        start = self.rng.integers(len(self.species.consensus[family]) - length)
        copy = mutate(self.species.consensus[family][start : start + length], divergence, self.rng)
        self._add("transposon", copy, bool(self.rng.integers(2)), family)

    def _add(self, kind: str, sequence: str, reverse: bool = False, name: str = "") -> None:
        self.text += reverse_complement(sequence) if reverse else sequence
        self._record(kind, len(self.text) - len(sequence), reverse, name)

    def _record(self, kind: str, start: int, reverse: bool, name: str) -> None:
        text, elements = self.text[start:], self.species.elements
        name = name or f"sim-{kind.replace(' ', '-')}-{len(elements)}"
        sequence = reverse_complement(text) if reverse else text
        elements.append(
            Element(str(kind), name, self.name, start, len(self.text), reverse, sequence)
        )
