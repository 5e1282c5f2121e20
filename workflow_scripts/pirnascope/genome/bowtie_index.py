"""Building Bowtie's index. It takes hours, so this file holds nothing else that could change."""

from pathlib import Path

from pirnascope.genome.programs import run


def bowtie_build(fasta: str | Path, folder: str | Path, threads: int) -> None:
    """An empty FASTA gives an empty folder, in which nothing aligns."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    if Path(fasta).stat().st_size:
        run("bowtie-build", "--quiet", "--threads", threads, fasta, Path(folder, "index"))
