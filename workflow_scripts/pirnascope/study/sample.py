"""One sample's inserts with their calls and, given a genome, the evidence beside each."""

from typing import Any

import numpy as np
import pandas as pd

from pirnascope.genome.alignment import weighted_loci
from pirnascope.genome.assembly import Genome
from pirnascope.genome.reference import Reference
from pirnascope.io.text import PathLike
from pirnascope.library import signatures
from pirnascope.library.calls import Calls
from pirnascope.library.calls_table import row_names
from pirnascope.library.reading import Library

SHORTEST_ALIGNED = 18
# How many bases may have been left on the 5' end.
SHIFTS = range(1, 6)
FEWEST_TO_JUDGE = 200


def as_table(library: Library, calls: Calls) -> pd.DataFrame:
    columns = {"id": row_names(library), "sequence": library.sequences, "count": library.counts}
    return pd.DataFrame(columns | {"call": calls.call, "class": calls.rna_class})


def align_calls(
    calls: pd.DataFrame, reference: Reference, max_loci: int, seed: int, threads: int
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The calls with their evidence, the loci, and the clusters. Known RNAs are set aside."""
    is_aligned = calls["class"].isin(["piRNA", "other"]) & (
        calls["sequence"].str.len() >= SHORTEST_ALIGNED
    )
    loci, totals = weighted_loci(calls[is_aligned], reference, max_loci, seed, threads)
    loci["is_pirna"] = (calls["call"] == "piRNA").to_numpy()[loci["row"]]
    clusters = signatures.find_clusters(loci[loci["is_pirna"]], reference.genome)
    loci["cluster"] = _labels(clusters, "name", signatures.row_holding(clusters, loci))
    copies = signatures.row_holding(reference.transposons, loci)
    loci["transposon"] = _labels(reference.transposons, "name", copies)
    is_sense = _labels(reference.transposons, "reverse", copies) == loci["reverse"]
    loci["transposon_strand"] = is_sense.map({True: "sense", False: "antisense"}).where(copies >= 0)

    first = reference.genome.to_chromosomes(loci.drop_duplicates("row")).set_index("row")
    strands = first["reverse"].map({False: "+", True: "-"})
    where = [
        f"{c}:{s + 1}-{e}({d})"
        for c, s, e, d in zip(first["chrom"], first["start"], first["end"], strands, strict=True)
    ]
    partners = signatures.ping_pong_partners(loci)
    calls = calls.assign(
        loci=totals.astype("Int64"), first_locus=pd.Series(where, first.index, object)
    )
    for columns in (["transposon", "transposon_strand"], ["cluster"]):
        commonest = (
            loci.groupby(["row", *columns]).size().sort_values(ascending=False, kind="stable")
        )
        calls = calls.join(commonest.reset_index().drop_duplicates("row").set_index("row")[columns])
    calls["ping_pong_partner"] = pd.Series(
        calls["sequence"].to_numpy()[partners], partners.index, object
    )
    return calls, loci, clusters


def write_clusters(clusters: pd.DataFrame, genome: Genome, path: PathLike) -> None:
    """BED6 from the strongest down, with uniquely mapped and weighted reads as columns 7 and 8."""
    bed = genome.to_chromosomes(
        clusters.sort_values("unique_reads", ascending=False, kind="stable")
    )
    columns = ["chrom", "start", "end", "name", "score", "strand", "unique_reads", "reads"]
    bed.assign(score=0, strand=".").to_csv(
        path, sep="\t", columns=columns, header=False, index=False, float_format="%.1f"
    )


def _labels(track: pd.DataFrame, column: str, rows: np.ndarray) -> np.ndarray:
    return np.array([*track.get(column, []), None], object)[rows]


def profile(calls: pd.DataFrame, loci: pd.DataFrame | None, summary: Any) -> dict[str, Any]:
    """The figures of one library that the report shows."""
    counts, lengths = calls["count"].to_numpy(int), calls["sequence"].map(len).to_numpy(int)
    pirnas = calls[calls["call"] == "piRNA"]
    by_length = calls.groupby(["class", lengths])["count"].sum()
    figures: dict[str, Any] = {
        "by_call": {
            call: int(counts[calls["call"] == call].sum()) for call in ("piRNA", "other", "skipped")
        },
        "by_length": [(kind, int(length), int(n)) for (kind, length), n in by_length.items()],
        "summary": summary,
        "share_1u": _share(pirnas, 0, "T"),
        "share_10a": _share(pirnas, 9, "A"),
        "warnings": _trimming_warnings(calls),
    }
    if loci is not None:
        called = loci[loci["is_pirna"]]
        families = called.groupby(["transposon", "transposon_strand"])["weight"].sum()
        figures |= {
            "ping_pong": signatures.ping_pong_signature(called).tolist(),
            "phasing": signatures.phasing_signature(called).tolist(),
            "families": [(*key, weight) for key, weight in families.items()],
        }
    return figures


def _share(table: pd.DataFrame, position: int, base: str) -> float | None:
    has_base = [text[position : position + 1] == base for text in table["sequence"]]
    return float(np.average(has_base, weights=table["count"])) if table["count"].sum() else None


def _trimming_warnings(calls: pd.DataFrame) -> list[str]:
    """piRNAs and miRNAs both tend to start with U, so a U further in means bases were left on."""
    unstructured = calls[
        ~calls["class"].isin(["tRNA", "rRNA", "snRNA or snoRNA"]) & (calls["call"] != "skipped")
    ]
    distinct, warnings = unstructured.assign(count=1), []
    if len(distinct) >= FEWEST_TO_JUDGE:
        shares = [_share(distinct, position, "T") or 0 for position in (0, *SHIFTS)]
        if (shift := int(np.argmax(shares))) and shares[shift] > shares[0] + 0.15:
            warnings.append(
                f"trimming looks shifted: U is commonest at position {shift + 1}, not 1"
            )
    mirnas = calls[calls["class"] == "miRNA"]
    if mirnas["count"].sum() >= FEWEST_TO_JUDGE:
        peak = mirnas.groupby(mirnas["sequence"].str.len())["count"].sum().idxmax()
        if not 21 <= peak <= 23:
            warnings.append(f"trimming looks shifted: miRNA reads peak at {peak} nt, not 21-23")
    return warnings
