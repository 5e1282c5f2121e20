"""One sample against the study's piRNAs and clusters: its counts, tracks and table of calls."""

from pathlib import Path

import numpy as np
import pandas as pd

from pirnascope.genome.queries import Ranges, ranges_of
from pirnascope.study import evidence, tracks
from pirnascope.study.cluster_search import FEWEST_ANCHORS
from pirnascope.study.clusters import measure_clusters, on_axis, write_bed
from pirnascope.study.sample import Alignment, SavedSample
from pirnascope.study.text_columns import letters_of
from pirnascope.study.transposons import (
    Transposons,
    consensus_bins,
    count_families,
    in_annotated_copies,
    on_consensus,
    ping_pong_by_family,
)

# How many clusters are drawn, and in how many steps.
DRAWN_CLUSTERS, DRAWN_STEPS = 6, 100
type Measures = dict[str, np.ndarray]


def count_sample(
    sample: SavedSample,
    is_pirna: np.ndarray,
    clusters: pd.DataFrame,
    copies: pd.DataFrame | None,
    calls_table: Path,
    bed: Path,
) -> Measures:
    """`is_pirna` marks the study's piRNAs. `copies` is a track of transposons, if there is one."""
    genome, consensus = sample.alignment("genome"), sample.alignment("consensus")
    sequences = sample.sequences_by_row()
    columns: dict[str, evidence.Column] = {}
    measures = {"pirnas": np.array(sample.array("counts")[is_pirna].sum())}
    in_transposon: np.ndarray = np.full(len(is_pirna), np.nan, np.float32)
    if transposons := _find_transposons(genome, consensus, copies):
        columns |= evidence.transposon_columns(transposons, len(is_pirna))
        in_transposon = np.bincount(transposons.hits["row"], minlength=len(is_pirna)) > 0
        transposons = transposons._replace(hits=_of(is_pirna, transposons.hits))
        measures |= _measure_families(transposons, consensus)
    del transposons
    if genome:
        ranges = on_axis(clusters, genome.chromosomes)
        columns |= evidence.genome_columns(genome, sequences)
        columns |= evidence.cluster_column(genome, ranges, clusters["cluster"].tolist())
        letters = letters_of(sequences.astype("S10"))
        traits = {
            "1u": letters[:, 0] == ord("T"),
            "10a": letters[:, 9] == ord("A"),
            "transposon": in_transposon,
            "called": sample.array("is_pirna"),
        }
        loci = _of(is_pirna, genome.loci)
        counted = measure_clusters(loci, ranges, traits)
        counted["coverage"] = _drawn_coverage(loci, ranges)
        measures |= {f"cluster_{name}": values for name, values in counted.items()}
        order = np.argsort(-counted["unique_reads"], kind="stable")
        write_bed(clusters.iloc[order[counted["called"][order] >= FEWEST_ANCHORS]], bed)
    evidence.append_columns(sample.calls_table, columns, calls_table)
    return measures


def write_tracks(
    sample: SavedSample, is_pirna: np.ndarray, factor: float, folder: Path, name: str
) -> None:
    """The minus strand is negative, so that a browser draws it below the axis."""
    if not (genome := sample.alignment("genome")):
        return
    loci = _of(is_pirna, genome.loci)
    folder.mkdir(parents=True)
    for prefix, chosen in (("", loci), ("unique.", loci[loci["unique"]])):
        plus, minus = tracks.by_strand(chosen)
        for strand, coverage, divisor in (("plus", plus, factor), ("minus", minus, -factor)):
            path = folder / f"{name}.{prefix}{strand}.bw"
            tracks.write_bigwig(coverage, divisor, genome.chromosomes, path)


def _of(is_pirna: np.ndarray, loci: pd.DataFrame) -> pd.DataFrame:
    return loci[is_pirna[loci["row"].to_numpy()]]


def _find_transposons(
    genome: Alignment | None, consensus: Alignment | None, copies: pd.DataFrame | None
) -> Transposons | None:
    if consensus:
        return on_consensus(consensus.loci, consensus.chromosomes)
    if genome and copies is not None:
        return in_annotated_copies(genome.loci, copies)
    return None


def _measure_families(transposons: Transposons, consensus: Alignment | None) -> Measures:
    measures = {
        "families": np.array(transposons.families, str),
        "family_reads": count_families(transposons),
        "family_ping_pong": np.array(ping_pong_by_family(transposons)),
    }
    if consensus:
        bins = ranges_of(consensus_bins(consensus.chromosomes))
        strands = tracks.by_strand(transposons.hits)
        measures["family_coverage"] = np.array([strand.means(bins) for strand in strands])
    return measures


def drawn_steps(start: int, end: int) -> np.ndarray:
    return np.linspace(start, end, DRAWN_STEPS + 1).astype(int)


def _drawn_coverage(loci: pd.DataFrame, ranges: Ranges) -> np.ndarray:
    """Of unique reads, by cluster, strand and step."""
    strands, drawn = tracks.by_strand(loci[loci["unique"]]), []
    for start, end in zip(*(edge[:DRAWN_CLUSTERS] for edge in ranges), strict=True):
        edges = drawn_steps(start, end)
        drawn.append([strand.means(Ranges(edges[:-1], edges[1:])) for strand in strands])
    return np.array(drawn)
