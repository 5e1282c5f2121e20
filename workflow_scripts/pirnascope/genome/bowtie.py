"""Running Bowtie."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from pirnascope.genome.programs import numbered_fasta, output_of
from pirnascope.io.text import PathLike

HITS_PER_CHUNK = 1_000_000


def bowtie(
    sequences: Sequence[str], index: PathLike, threads: int, *options: object
) -> Iterator[pd.DataFrame]:
    """Chunks of hits: `row` in `sequences`, `strand`, `chrom`, 0-based `start`, `mismatches`."""
    if not len(sequences) or not any(Path(index).glob("index*")):
        return
    options += ("-f", "--suppress", "5,6,7", "-p", threads, "-x", Path(index, "index"))
    with numbered_fasta(sequences) as fasta, output_of("bowtie", *options, fasta) as output:
        yield from pd.read_csv(
            output,
            sep="\t",
            names=["row", "strand", "chrom", "start", "mismatches"],
            dtype={
                "row": int,
                "strand": "category",
                "chrom": "category",
                "start": int,
                "mismatches": object,
            },
            na_filter=False,
            chunksize=HITS_PER_CHUNK,
        )
