"""Drawing a run from a seed, and scoring how it is read."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from pirnascope import InputError, ReadingOptions, read_library
from raw_reads import KITS, Design, draw_inserts, fastq, sequence, unlisted_design


class Trial(NamedTuple):
    kit: str
    design: Design
    cycles: int
    depth: int
    duplicates: int
    error_rate: float
    refusal: str = ""
    layout: str = ""
    exact_share: float = 0

    @property
    def must_be_read(self):
        return self.kit in KITS and self.cycles >= 50 and self.depth >= 5000


def try_a_run(seed, path, draw=draw_inserts):
    rng = np.random.default_rng(seed)
    kit = str(rng.choice([*KITS, *["unlisted"] * 8, "trimmed", "trimmed", "adapter gone"]))
    others = {"trimmed": Design(adapter=""), "adapter gone": Design("NNNN", "NNNN", "")}
    design = (KITS | others).get(kit) or unlisted_design(rng)
    cycles = int(rng.choice([32, 36, 42, 50, 50, 51, 75, 75, 100, 150]))
    depth = int(rng.choice([100, 300, 1000, 5000, 5000, 12000]))
    duplicates, error_rate = int(rng.choice([1, 1, 3, 10])), float(rng.choice([0, 0.001, 0.004]))
    trial = Trial(kit, design, cycles, depth, duplicates, error_rate)
    reads, truths = sequence(rng, draw(rng, depth), design, cycles, duplicates, error_rate)
    path.write_text(fastq(reads))
    try:
        library = read_library(path)
    except InputError as error:
        return trial._replace(refusal=str(error))
    knowable = Counter(filter(None, truths))
    n_exact = (knowable & library.insert_counts()).total()
    # With nothing knowable, the only right answer is that the reads cannot be judged.
    share = n_exact / knowable.total() if knowable else float(bool(library.cannot_judge))
    return trial._replace(layout=library.layouts[0], exact_share=share)


def read(folder, content, **options):
    """The library of a file with this text, or of a FASTQ with these reads."""
    (folder / "reads").write_text(content if isinstance(content, str) else fastq(content))
    return read_library(folder / "reads", options=ReadingOptions(**options))
