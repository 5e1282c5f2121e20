"""One sample, from its library to everything that needs no other sample."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pirnascope.genome.alignment import with_weights
from pirnascope.io.text import PathLike, replacing
from pirnascope.library.calls import call_library
from pirnascope.library.calls_table import write_calls
from pirnascope.library.known_rnas import KnownRNAs
from pirnascope.library.reading import Library
from pirnascope.read_model.model import Model
from pirnascope.roles import CLASS_OF_ROLE
from pirnascope.study.profile import Profile, profile_loci, profile_reads
from pirnascope.study.sample import Aligner, SavedSample, is_small_rna, own_alignment


@dataclass(frozen=True)
class Species:
    """Whatever is known of the animal. `reference` is the folder of its genome."""

    known: KnownRNAs
    model: Model | None = None
    reference: PathLike | None = None
    genome: Aligner | None = None
    consensus: Aligner | None = None


def call_sample(
    library: Library, species: Species, saved: SavedSample, bam: Path, threads: int
) -> Profile:
    """With a genome, even aligned reads are aligned anew, and `bam` is written."""
    rows = np.flatnonzero(is_small_rna(library))
    alignment = species.genome.align(library, rows) if species.genome else own_alignment(library)
    calls = call_library(
        library,
        species.model,
        species.known,
        alignment.loci if alignment else None,
        species.genome.chromosomes if species.genome else None,
        species.reference,
        threads,
    )
    with replacing(saved.calls_table) as table:
        write_calls(library, calls, table)
    saved.save_reads(library, calls)
    profile = profile_reads(library, calls)
    if species.consensus:
        unknown = rows[~np.isin(calls.rna_class[rows], list(CLASS_OF_ROLE.values()))]
        saved.save_alignment("consensus", species.consensus.align(library, unknown))
    if alignment is None:
        return profile
    saved.save_alignment("genome", alignment)
    if species.genome:
        # Only a sample with a genome needs this module compiled.
        from pirnascope.study.bam import write_bam

        write_bam(library, calls.call, alignment, species.genome.seed, bam)
    loci, n_loci = alignment.loci, alignment.n_loci
    del alignment
    loci = loci[(calls.call == "piRNA")[loci["row"].to_numpy()]]
    loci = with_weights(loci, library.counts, n_loci)
    saved.save_bins(loci)
    return profile | profile_loci(library.counts, n_loci, loci)
