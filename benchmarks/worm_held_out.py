"""How well piRNAs that are not on the worm model's list are found in a library, with the genome.

python benchmarks/worm_held_out.py READS [REFERENCE]

Each fifth of the list is left out in turn, by similarity. REFERENCE is a folder with ce10 and its
index, as `make models` leaves it.
"""

import sys
from itertools import compress

import numpy as np

from harness import MIRROR, PROJECT, record
from pirnascope.genome.alignment import find_loci
from pirnascope.genome.reference import Reference
from pirnascope.io.fasta import read_fasta
from pirnascope.learning.folds import grouped_folds, similarity_groups
from pirnascope.library.calls import call_library
from pirnascope.library.reading import read_library
from pirnascope.read_model.list_training import train_list_model
from pirnascope.read_model.pirna_list import ListPredictor

PARTS, MOST_LOCI, SEED = 5, 20, 1


def worm_held_out(reads_file, reference):
    """The shares of reads that are called, beside those that a rule of 21 nt and 1U calls."""
    listed = sorted({sequence for _, sequence in read_fasta(MIRROR / "worm/piRNA_WS275.fa")})
    library, genome = read_library(reads_file), reference.genome
    reads, counts = list(library.sequences), library.counts

    def loci_of(sequences):
        rows = np.flatnonzero([len(sequence) >= 18 for sequence in sequences])
        long_enough = [sequences[row] for row in rows]
        loci, totals = find_loci(long_enough, genome, reference.index, MOST_LOCI, SEED, 1)
        return loci.assign(row=rows[loci["row"]], n_loci=totals[loci["row"]])

    listed_loci, loci = loci_of(listed), loci_of(reads)
    folds = grouped_folds(np.zeros(len(listed)), similarity_groups(listed), PARTS, SEED)
    fold_of_pirna = dict(zip(listed, folds, strict=True))
    fold_of_read = np.array([fold_of_pirna.get(read, -1) for read in reads])
    is_variant = ListPredictor.of(listed).score(library.encoded) > 0.5
    calls = {"with the genome": [], "without it": []}
    for fold in range(PARTS):
        is_kept = folds != fold
        kept_loci = listed_loci[is_kept[listed_loci["row"]]]
        model = train_list_model(list(compress(listed, is_kept)), kept_loci, genome, SEED)
        calls["with the genome"].append(call_library(library, model, loci=loci, genome=genome).call)
        calls["without it"].append(call_library(library, model).call)
    is_called = {method: np.array(each) == "piRNA" for method, each in calls.items()}
    by_rule = [len(read) == 21 and read[0] == "T" for read in reads]
    is_called["21 nt and 1U"] = np.tile(by_rule, (PARTS, 1))
    classes = {
        "held out of the list": fold_of_read == np.arange(PARTS)[:, None],
        "on no list": np.tile(fold_of_read < 0, (PARTS, 1)),
        "on no list, even trimmed or tailed": np.tile(~is_variant, (PARTS, 1)),
    }
    return [
        {"reads": kind, "method": method, "called": np.average(called, weights=rows * counts)}
        for kind, rows in classes.items()
        for method, called in is_called.items()
    ]


if __name__ == "__main__":
    folder = sys.argv[2] if len(sys.argv) > 2 else PROJECT / "results/reference/shipped_worm"
    for row in worm_held_out(sys.argv[1], Reference(folder)):
        record("worm", **row)
