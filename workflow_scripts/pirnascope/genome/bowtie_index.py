"""Building Bowtie's index. It takes hours, so this file holds nothing else that could change."""

from pathlib import Path

from pirnascope.genome.programs import run

# Below this many bytes, every fourth position is stored and not every 32nd. The index is then
# 2.4 times as large, and reads with several loci align twice as fast, with the same result.
SMALL_GENOME = 500_000_000


def bowtie_build(fasta: str | Path, folder: str | Path, threads: int) -> None:
    """An empty FASTA gives an empty folder, in which nothing aligns."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    if size := Path(fasta).stat().st_size:
        options = "--quiet", "--threads", threads, "--offrate", 2 if size < SMALL_GENOME else 5
        run("bowtie-build", *options, fasta, Path(folder, "index"))
