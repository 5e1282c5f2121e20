"""Running RNAplex and newcpgreport."""

from collections.abc import Sequence

from pirnascope.genome.programs import numbered_fasta, run
from pirnascope.io.rnaplex import NO_DUPLEX, Duplex, read_duplexes


def rnaplex(pairs: Sequence[tuple[str, str]]) -> list[Duplex]:
    """The best duplex of each (query, target) pair."""
    with numbered_fasta(text for query, target in pairs for text in (target, query)) as fasta:
        output = run("RNAplex", stdin=fasta)
    found = {query: duplex for _, query, duplex in read_duplexes(output.splitlines())}
    return [found.get(str(2 * pair + 1), NO_DUPLEX) for pair in range(len(pairs))]


def newcpgreport(sequences: Sequence[str], min_length: int) -> str:
    options = f"-window 100 -shift 1 -minlen {min_length} -minoe 0.6 -minpc 50 -auto -stdout"
    with numbered_fasta(sequences) as fasta:
        return run("newcpgreport", "-sequence", fasta, "-sformat", "pearson", *options.split())
