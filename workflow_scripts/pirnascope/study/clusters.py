"""One set of clusters for a whole study, and what each sample has in them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.genome.assembly import Chromosomes
from pirnascope.genome.queries import Ranges, bases_covered, ranges_of, sum_within
from pirnascope.io.text import PathLike
from pirnascope.library.signatures import ping_pong_signature
from pirnascope.study.cluster_search import find_clusters, pool_bins, strand_of
from pirnascope.study.sample import SavedSample

COLUMNS = ["cluster", "chrom", "start", "end", "strand", "kind", "species", "repeat_share"]


def shared_chromosomes(samples: Mapping[str, SavedSample]) -> Chromosomes | None:
    """Every chromosome that any of the samples was aligned to."""
    sizes: dict[str, tuple[int, str]] = {}
    for name, sample in samples.items():
        if (own := sample.chromosomes("genome")) is None:
            continue
        known = _axis(sizes)
        found = (
            known.find_chromosomes(pd.Series(own.names)) if sizes else -np.ones_like(own.lengths)
        )
        for chromosome, length, at in zip(own.names, own.lengths, found, strict=True):
            size, other = sizes.setdefault(
                known.names[at] if at >= 0 else chromosome, (length, name)
            )
            if size != length:
                raise InputError(
                    f"{other} and {name} were aligned to different assemblies ({chromosome} has "
                    f"{size:,} and {length:,} bases): give a genome, to align them anew"
                )
    return _axis(sizes) if sizes else None


def _axis(sizes: Mapping[str, tuple[int, str]]) -> Chromosomes:
    return Chromosomes(list(sizes), [size for size, _ in sizes.values()])


def study_clusters(
    samples: Mapping[str, SavedSample],
    chromosomes: Chromosomes,
    regions: pd.DataFrame | None,
    transposons: pd.DataFrame | None,
) -> pd.DataFrame:
    """From the most unique reads down. `regions` is the user's own track, to be taken as it is."""
    binned = (SavedSample(each.folder, chromosomes).bins() for each in samples.values())
    bins = pool_bins(each for each in binned if each is not None)
    clusters = find_clusters(bins, chromosomes) if regions is None else regions
    plus, minus = (
        sum_within(bins["start"].to_numpy(), bins[strand].to_numpy(), ranges_of(clusters))
        for strand in ("plus", "minus")
    )
    clusters = clusters.assign(repeat_share=_covered_share(transposons, ranges_of(clusters)))
    table = chromosomes.to_chromosomes(clusters)
    if regions is None:
        table["cluster"] = ""
    else:
        table = table.assign(cluster=_region_names(table), **_region_strands(plus, minus))
    return table.iloc[np.argsort(-(plus + minus), kind="stable")].reindex(columns=COLUMNS)


def number_clusters(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The clusters of each species as one table, in which no name stands twice."""
    parts = [table.assign(species=species) for species, table in tables.items()]
    table = pd.concat(parts or [pd.DataFrame(columns=COLUMNS)], ignore_index=True)
    names = pd.Series(
        [name or f"cluster_{n}" for n, name in enumerate(table["cluster"], 1)], dtype=object
    )
    while (is_taken := names.duplicated()).any():
        names[is_taken] += "." + (names.groupby(names).cumcount()[is_taken] + 1).astype(str)
    return table.assign(cluster=names)


def on_axis(table: pd.DataFrame, chromosomes: Chromosomes) -> Ranges:
    shift = chromosomes.starts[chromosomes.find_chromosomes(table["chrom"])]
    return Ranges(*(edge.astype(int) + shift for edge in ranges_of(table)))


def _covered_share(track: pd.DataFrame | None, ranges: Ranges) -> np.ndarray:
    if track is None:
        return np.full(len(ranges.start), np.nan)
    # Where copies overlap, a base counts once.
    reach = track["end"].cummax()
    flat = pd.DataFrame(
        {"start": np.maximum(track["start"], reach.shift(fill_value=0)), "end": reach}
    )
    return bases_covered(flat, ranges) / np.maximum(ranges.end - ranges.start, 1)


def _region_names(table: pd.DataFrame) -> list[str]:
    rows = table[["name", "chrom", "start", "end"]].itertuples(index=False)
    return [f"{c}:{start + 1}-{end}" if name in ("", ".") else name for name, c, start, end in rows]


def _region_strands(plus: np.ndarray, minus: np.ndarray) -> dict[str, np.ndarray]:
    strands = np.array([strand_of(*reads) for reads in zip(plus, minus, strict=True)], object)
    kinds = np.where(strands == "both", "both strands", "one strand")
    is_empty = plus + minus == 0
    return {
        "strand": np.where(is_empty, ".", strands),
        "kind": np.where(is_empty, "no unique reads", kinds),
    }


def measure_clusters(
    loci: pd.DataFrame, ranges: Ranges, traits: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """Weighted `reads`, `unique_reads`, the reads with each trait, and `ping_pong`, by range.

    A trait has a value for each row of the library. A read is where its middle is.
    """
    middles = ((loci["start"] + loci["end"]) // 2).to_numpy()
    order = np.argsort(middles, kind="stable")
    middles = middles[order]
    rows, weights, unique = (loci[key].to_numpy()[order] for key in ("row", "weight", "unique"))
    measures = {
        "reads": sum_within(middles, weights, ranges),
        "unique_reads": sum_within(middles, weights * unique, ranges),
        "ping_pong": np.array(ping_pong_signature(loci, ranges)),
    }
    for name, trait in traits.items():
        measures[name] = sum_within(middles, weights * trait[rows], ranges)
    return measures


def write_bed(clusters: pd.DataFrame, path: PathLike) -> None:
    """BED6, in the table's order."""
    rows = clusters[["chrom", "start", "end", "cluster", "strand"]].itertuples(index=False)
    with Path(path).open("w") as bed:
        for chrom, start, end, name, strand in rows:
            one_word, sign = "_".join(name.split()), "." if strand == "both" else strand
            print(chrom, start, end, one_word, 0, sign, sep="\t", file=bed)
