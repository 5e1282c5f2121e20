"""A sample's alignments, and the folder that keeps its reads and loci for the later steps."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.genome.alignment import find_loci, with_weights
from pirnascope.genome.assembly import Chromosomes, Genome
from pirnascope.io.frames import load_frame, save_frame
from pirnascope.io.tables import read_record, write_record
from pirnascope.io.text import PathLike
from pirnascope.library.calls import Calls
from pirnascope.library.reading import Library
from pirnascope.study.cluster_search import BIN, bin_reads
from pirnascope.study.text_columns import sequence_column

# Shorter reads align by chance, and longer ones are no small RNAs.
SHORTEST_ALIGNED, LONGEST_ALIGNED = 18, 40
# Bounds the memory that sorting the hits takes.
READS_PER_BATCH = 1_000_000
NOT_ALIGNED = -1


class Alignment(NamedTuple):
    """`n_loci` has a row per read. It counts the loci that were not kept, too."""

    chromosomes: Chromosomes
    loci: pd.DataFrame
    n_loci: np.ndarray

    def sorted(self) -> Alignment:
        """By position, which makes every later sort and search several times as quick."""
        order = np.argsort(self.loci["start"].to_numpy(), kind="stable")
        columns = {name: column.to_numpy()[order] for name, column in self.loci.items()}
        return self._replace(loci=pd.DataFrame(columns, copy=False))


@dataclass(frozen=True)
class Aligner:
    chromosomes: Genome
    index: PathLike
    most_loci: int
    seed: int
    threads: int
    mismatches: int = 1

    def align(self, library: Library, rows: np.ndarray) -> Alignment:
        n_loci, parts = np.full(len(library.counts), NOT_ALIGNED, np.int32), []
        for batch in np.array_split(rows.astype(np.int32), len(rows) // READS_PER_BATCH + 1):
            sequences = sequence_column(library.encoded, batch).astype(str).tolist()
            settings = self.most_loci, self.seed, self.threads, self.mismatches
            loci, n_loci[batch] = find_loci(sequences, self.chromosomes, self.index, *settings)
            parts.append(loci.assign(row=batch[loci["row"]]))
        return Alignment(self.chromosomes, pd.concat(parts, ignore_index=True), n_loci).sorted()


def is_small_rna(library: Library) -> np.ndarray:
    lengths = library.encoded.lengths
    return ~library.untrimmed & (lengths >= SHORTEST_ALIGNED) & (lengths <= LONGEST_ALIGNED)


def own_alignment(library: Library) -> Alignment | None:
    """The coordinates that an aligned BAM came with."""
    if library.loci is None or library.chromosomes is None:
        return None
    is_aligned = is_small_rna(library)
    loci = library.loci[is_aligned[library.loci["row"]]]
    n_loci = np.where(is_aligned, 0, NOT_ALIGNED).astype(np.int32)
    n_loci[loci["row"]] = loci["n_loci"]
    return Alignment(library.chromosomes, loci.drop(columns="n_loci"), n_loci).sorted()


class SavedSample:
    """What the later steps of a study need of a sample, in a folder.

    BAM files may list their chromosomes differently. With `axis`, genomic positions are on that.
    """

    def __init__(self, folder: PathLike, axis: Chromosomes | None = None) -> None:
        self.folder, self.axis = Path(folder), axis
        self.calls_table = self.folder / "calls.tsv"

    def save_reads(self, library: Library, calls: Calls) -> None:
        """The small RNAs in alphabetical order, so that samples can be merged piece by piece."""
        is_pirna = calls.call == "piRNA"
        rows = np.flatnonzero(is_small_rna(library) | is_pirna)
        sequences = sequence_column(library.encoded, rows)
        order = _alphabetical_order(sequences)
        np.save(self.folder / "sequences.npy", sequences[order])
        np.save(self.folder / "rows.npy", rows[order])
        np.save(self.folder / "counts.npy", library.counts)
        np.save(self.folder / "is_pirna.npy", is_pirna)

    def save_alignment(self, name: str, alignment: Alignment) -> None:
        chromosomes, loci, n_loci = alignment
        save_frame(loci[["row", "start", "end", "reverse"]], self.folder / f"{name}_loci.npz")
        np.save(self.folder / f"{name}_n_loci.npy", n_loci)
        save_chromosomes(chromosomes, self.folder / f"{name}_sizes.json")

    def save_bins(self, pirna_loci: pd.DataFrame) -> None:
        save_frame(bin_reads(pirna_loci), self.folder / "bins.npz")

    def array(self, name: str) -> np.ndarray:
        """`counts` and `is_pirna` by row, or `sequences` and their `rows`. Read only as needed."""
        return np.load(self.folder / f"{name}.npy", mmap_mode="r")

    def sequences_by_row(self) -> np.ndarray:
        """Empty for reads that are not of a small RNA's length."""
        sequences = np.zeros(len(self.array("counts")), self.array("sequences").dtype)
        sequences[self.array("rows")] = self.array("sequences")
        return sequences

    def chromosomes(self, name: str) -> Chromosomes | None:
        """`name` is "genome" or "consensus"."""
        return load_chromosomes(self.folder / f"{name}_sizes.json")

    def alignment(self, name: str) -> Alignment | None:
        if (chromosomes := self.chromosomes(name)) is None:
            return None
        n_loci, loci = self.array(f"{name}_n_loci"), load_frame(self.folder / f"{name}_loci.npz")
        if name == "genome" and self.axis:
            chromosomes, loci = self.axis, _moved(loci, chromosomes, self.axis)
        return Alignment(chromosomes, with_weights(loci, self.array("counts"), n_loci), n_loci)

    def bins(self) -> pd.DataFrame | None:
        if (own := self.chromosomes("genome")) is None:
            return None
        bins = _moved(load_frame(self.folder / "bins.npz"), own, self.axis or own)
        return bins.set_axis(bins["start"].to_numpy() // BIN)


def save_chromosomes(chromosomes: Chromosomes, path: Path) -> None:
    write_record(chromosomes.lengths_by_name(), path)


def load_chromosomes(path: Path) -> Chromosomes | None:
    sizes = read_record(path) if path.is_file() else None
    return Chromosomes(list(sizes), list(sizes.values())) if sizes else None


def _moved(table: pd.DataFrame, own: Chromosomes, axis: Chromosomes) -> pd.DataFrame:
    shifts = axis.starts[axis.find_chromosomes(pd.Series(own.names))] - own.starts
    if not shifts.any():
        return table
    shift = shifts[own.chromosome_at(table["start"].to_numpy())]
    return table.assign(start=table["start"] + shift, end=table["end"] + shift)


def _alphabetical_order(sequences: np.ndarray) -> np.ndarray:
    """Numbers sort far faster than text, and text that is nearly in order sorts quickly."""
    rough = np.argsort(sequences.astype("S8").view(">u8"))
    return rough[np.argsort(sequences[rough], kind="stable")]
