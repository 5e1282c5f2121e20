"""Running BLAST."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from pirnascope.genome.programs import numbered_fasta, output_of, run


@contextmanager
def blast_database(sequences: Sequence[str]) -> Iterator[Path]:
    with numbered_fasta(sequences) as fasta:
        run("makeblastdb", "-dbtype", "nucl", "-in", fasta)
        yield fasta


def blast_repeats(sequences: Sequence[str], database: Path) -> pd.DataFrame:
    """Gapped hits, scored to find old, diverged copies. Coordinates are BLAST's own."""
    scoring = "-word_size 9 -reward 1 -penalty -1 -gapopen 2 -gapextend 1 -evalue 1e-5"
    # A fixed search space keeps E-values independent of how the genome was tiled.
    limits = "-searchsp 1000000000000 -max_target_seqs 1000000"
    columns = ["qseqid", "sseqid", "qstart", "qend", "sstart", "send", "pident", "bitscore"]
    with numbered_fasta(sequences) as query:
        return _blastn(columns, *scoring.split(), *limits.split(), "-query", query, "-db", database)


def blast_against_own_reverse(
    sequence: str, search_space: int, least_identity: float, shortest: int
) -> pd.DataFrame:
    """Gapless hits with the scoring of the old bl2seq. Coordinates are BLAST's own."""
    # Most of the time goes into reporting hits, so those too poor to count are dropped first.
    options = f"-reward 1 -penalty -3 -ungapped -strand minus -searchsp {search_space}"
    options += f" -perc_identity {100 * least_identity}"
    # BLAST adds a half to a hit's percentage of the query, for rounding, before it compares.
    options += f" -qcov_hsp_perc {min(0.5 + 100 * (shortest - 1) / len(sequence), 50)}"
    columns = ["qstart", "qend", "sstart", "send", "score"]
    with numbered_fasta([sequence]) as fasta:
        hits = _blastn(columns, *options.split(), "-query", fasta, "-subject", fasta)
    # Asked for these two, BLAST would fetch both sequences again for each hit.
    lengths = hits["qend"] - hits["qstart"] + 1
    return hits.assign(length=lengths, nident=(hits["score"] + 3 * lengths) // 4)


def _blastn(columns: list[str], *options: object) -> pd.DataFrame:
    table_format = " ".join(["6", *columns])
    with output_of("blastn", "-task", "blastn", *options, "-outfmt", table_format) as output:
        return pd.read_csv(output, sep="\t", names=columns)
