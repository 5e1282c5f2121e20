"""Aligned inserts as a sorted, indexed BAM."""

import pandas as pd
import pysam

from pirnascope.genome.assembly import Genome
from pirnascope.io.text import PathLike
from pirnascope.sequence.alphabet import reverse_complement

REVERSE, SECONDARY = 16, 256


def write_bam(inserts: pd.DataFrame, loci: pd.DataFrame, genome: Genome, path: PathLike) -> None:
    """A record per insert and locus, named `<id>_x<count>`.

    The tags are NH (its loci), XW (this locus's share of its count) and XC (its call).
    """
    lengths = zip(genome.names, genome.lengths.tolist(), strict=True)
    header = {
        "HD": {"VN": "1.6", "SO": "coordinate"},
        "SQ": [{"SN": n, "LN": size} for n, size in lengths],
    }
    names = (inserts["id"] + "_x" + inserts["count"].astype(str)).tolist()
    sequences, calls, n_loci = (inserts[key].tolist() for key in ("sequence", "call", "loci"))
    loci = loci.assign(flag=REVERSE * loci["reverse"] + SECONDARY * loci["row"].duplicated())
    loci = loci.sort_values("start", kind="stable")
    loci["chromosome"] = genome.chromosome_at(loci["start"].to_numpy())
    loci["start"] -= genome.starts[loci["chromosome"]]
    with pysam.AlignmentFile(str(path), "wb", header=header) as bam:
        for row, chromosome, start, flag, weight in loci[
            ["row", "chromosome", "start", "flag", "weight"]
        ].itertuples(index=False):
            record = pysam.AlignedSegment(bam.header)
            record.query_name, record.flag = names[row], flag
            record.reference_id, record.reference_start = chromosome, start
            record.query_sequence = (
                reverse_complement(sequences[row]) if flag & REVERSE else sequences[row]
            )
            record.cigarstring = f"{len(sequences[row])}M"
            # IGV hides or pales records of quality 0.
            record.mapping_quality = 60 if n_loci[row] == 1 else 1
            record.set_tags([("NH", n_loci[row]), ("XW", weight), ("XC", calls[row], "Z")])
            bam.write(record)
    pysam.index(str(path))
