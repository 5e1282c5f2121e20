"""The loci that an aligned BAM already has, moved to the trimmed inserts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pirnascope.genome.assembly import Chromosomes
from pirnascope.library.lane import UNTRIMMED, Lane
from pirnascope.library.tally import Tally


def stored_loci(
    lanes: Sequence[Lane], rows: Tally
) -> tuple[pd.DataFrame, Chromosomes] | tuple[None, None]:
    """Both are None unless all lanes were aligned to one genome. `rows` are the library's."""
    aligned = [(lane, lane.alignments) for lane in lanes if lane.alignments]
    genomes = {(alignments.names, alignments.lengths) for _, alignments in aligned}
    if len(aligned) < len(lanes) or len(genomes) != 1:
        return None, None
    chromosomes, row_of_key, tables = Chromosomes(*genomes.pop()), pd.Index(rows.keys), []
    for lane, alignments in aligned:
        inserts, places = lane.inserts, alignments.places
        is_usable = (inserts.tags != UNTRIMMED) & (inserts.reads.lengths > 0)
        places = places[is_usable[places["read"]]]
        read, chrom = places["read"].to_numpy(), places["chrom"].to_numpy()
        length, cut_5 = inserts.reads.lengths[read], lane.finding.layout.cuts[0]
        first, reverse = places["first"].to_numpy(), places["reverse"].to_numpy(bool)
        # An insert is laid down in one piece from its 5' end, also where it was spliced.
        start = np.where(reverse, first - cut_5 - length + 1, first + cut_5)
        origin, size = chromosomes.starts[chrom], chromosomes.lengths[chrom]
        columns = {
            "row": row_of_key.get_indexer(Tally.of(inserts.reads, inserts.counts).keys)[read],
            "start": origin + np.clip(start, 0, size - 1),
            "end": origin + np.clip(start + length, 1, size),
            "reverse": reverse,
            "n_loci": places["n_loci"].to_numpy(),
        }
        tables.append(pd.DataFrame(columns))
    loci = pd.concat(tables).groupby(["row", "start", "end", "reverse"], as_index=False).max()
    of_row = loci.groupby("row")["n_loci"]
    loci["n_loci"] = np.maximum(of_row.transform("max"), of_row.transform("size"))
    return loci, chromosomes
