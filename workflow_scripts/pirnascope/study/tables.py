"""A study's tables, by the name that follows `samples_` in their file's."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from pirnascope.io.text import PathLike, as_cell
from pirnascope.library import signatures
from pirnascope.library.signatures import Signature
from pirnascope.study.comparisons import compare_classes, compare_levels
from pirnascope.study.counting import DRAWN_CLUSTERS, drawn_steps
from pirnascope.study.profile import POSITIONS, signature_of
from pirnascope.study.study import Study
from pirnascope.study.summary import summarise
from pirnascope.study.transposons import STRANDS

type Tables = dict[str, pd.DataFrame]
RNA_BASES = "ACGU"
PIRNAS_IN_PCA, FEWEST_FOR_PCA = 500, 3


def tabulate(study: Study, threads: int = 1) -> Tables:
    names, reads = study.pool.clusters[["cluster"]], study.in_clusters("reads")
    families = study.families.index.to_frame(index=False)
    return {
        "summary": summarise(study),
        "class_differences": compare_classes(study),
        "differences": compare_levels(study, threads),
        "classes": _beside(study.classes.index.to_frame(name="class"), study.classes),
        "clusters": _beside(_describe_clusters(study), _whole(reads)),
        "clusters_unique": _beside(names, _whole(study.in_clusters("unique_reads"))),
        "clusters_normalised": _beside(names, study.normalised(reads)),
        "cluster_coverage": _cluster_coverage(study),
        "families": _beside(
            families, _whole(study.families.reindex(columns=study.names).fillna(0))
        ),
        "families_normalised": _beside(families, study.normalised(study.families)),
        "family_ping_pong": _family_ping_pong(study),
        "family_coverage": _family_coverage(study),
        "by_length": _from_profiles(study, "by_length", ["class", "length", "reads"]),
        "first_base": _first_base(study),
        "bases": _bases(study),
        "signatures": _signatures(study),
        "pca": _pca(study),
    }


def save_table(table: pd.DataFrame, path: PathLike) -> None:
    """Any text may be the user's, and is written so that a spreadsheet does not run it."""
    cells = table.set_axis(range(table.shape[1]), axis=1).infer_objects()
    for column in cells.select_dtypes(exclude="number"):
        cells[column] = cells[column].astype(object).map(_as_text, na_action="ignore")
    header = list(map(as_cell, table.columns))
    cells.to_csv(path, sep="\t", index=False, header=header, float_format=_number)


def _as_text(cell: object) -> str:
    """A strand's lone sign is no formula."""
    return str(cell) if cell in ("+", "-") else as_cell(cell)


def _number(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 1e5 else f"{value:.5g}"


def _beside(labels: pd.DataFrame, by_sample: pd.DataFrame) -> pd.DataFrame:
    """A sample may be named like one of the labels."""
    return pd.concat([each.reset_index(drop=True) for each in (labels, by_sample)], axis=1)


def _whole(counts: pd.DataFrame) -> pd.DataFrame:
    return counts.round().astype("Int64")


def _stacked(tables: Iterable[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    tables = list(tables)
    return (
        pd.concat(tables, ignore_index=True)[columns] if tables else pd.DataFrame(columns=columns)
    )


def _describe_clusters(study: Study) -> pd.DataFrame:
    def total(measure: str) -> pd.Series:
        return study.in_clusters(measure).sum(axis=1, min_count=1).astype(float)

    clusters, reads = study.pool.clusters, total("reads")
    ping_pong = np.zeros((len(Signature._fields), len(clusters), len(signatures.OVERLAPS)))
    for sample in study.having("cluster_reads"):
        rows = study.pool.clusters_of(sample.species).index.to_numpy(int)
        ping_pong[:, rows] += study.measures[sample.name]["cluster_ping_pong"]
    return clusters.assign(
        transposon_read_share=total("transposon") / reads,
        total_reads=reads.round(1),
        unique_reads=total("unique_reads").round().astype("Int64"),
        share_1u=total("1u") / reads,
        share_10a=total("10a") / reads,
        ping_pong_z=signatures.ping_pong_z(Signature(*ping_pong)),
        ping_pong_product_z=signatures.ping_pong_product_z(Signature(*ping_pong)),
    )


def _cluster_coverage(study: Study) -> pd.DataFrame:
    tables = []
    for sample in study.having("cluster_coverage"):
        drawn = study.pool.clusters_of(sample.species).head(DRAWN_CLUSTERS)
        coverage = study.measures[sample.name]["cluster_coverage"]
        for cluster, strands in zip(drawn.itertuples(), coverage, strict=True):
            edges = drawn_steps(cluster.start, cluster.end)
            plus, minus = strands / study.factors.get(sample.name, np.nan)
            steps = pd.DataFrame(
                {"start": edges[:-1], "end": edges[1:], "plus": plus, "minus": minus}
            )
            tables.append(
                steps.assign(cluster=cluster.cluster, chrom=cluster.chrom, sample=sample.name)
            )
    return _stacked(tables, ["cluster", "chrom", "start", "end", "sample", "plus", "minus"])


def _family_ping_pong(study: Study) -> pd.DataFrame:
    tables = []
    for sample in study.having("families"):
        measures = study.measures[sample.name]
        signature = Signature(*measures["family_ping_pong"])
        columns = {
            "family": measures["families"],
            "reads": measures["family_reads"].sum(axis=1).round(1),
            "ping_pong_z": signatures.ping_pong_z(signature),
            "ping_pong_product_z": signatures.ping_pong_product_z(signature),
        }
        table = pd.DataFrame(columns).assign(species=sample.species, sample=sample.name)
        tables.append(table[table["reads"] > 0])
    scores = ["reads", "ping_pong_z", "ping_pong_product_z"]
    return _stacked(tables, ["species", "family", "sample", *scores])


def _family_coverage(study: Study) -> pd.DataFrame:
    """Stretches without reads in any sample are left out."""
    labels, by_sample = [], []
    for species, bins in study.consensus.items():
        names = [sample.name for sample in study.having("family_coverage", species)]
        for row, strand in enumerate(STRANDS):
            depths = pd.DataFrame({n: study.measures[n]["family_coverage"][row] for n in names})
            has_reads = depths.sum(axis=1) > 1e-9
            labels.append(bins[has_reads].assign(species=species, strand=strand))
            by_sample.append(study.normalised(depths[has_reads]))
    columns = ["species", "family", "consensus", "start", "end", "strand"]
    return _beside(_stacked(labels, columns), pd.concat(by_sample or [pd.DataFrame()]))


def _from_profiles(study: Study, key: str, columns: list[str]) -> pd.DataFrame:
    rows = [(name, *row) for name in study.names for row in study.profiles[name][key]]
    return pd.DataFrame(rows, columns=["sample", *columns])


def _first_base(study: Study) -> pd.DataFrame:
    table = _from_profiles(study, "by_first_base", ["base", "length", "reads"])
    return table.assign(base=[RNA_BASES[code] for code in table["base"]])


def _bases(study: Study) -> pd.DataFrame:
    table = _from_profiles(study, "pirna_bases", list(RNA_BASES))
    table.insert(1, "position", np.tile(POSITIONS, len(study.names)))
    return table


def _signatures(study: Study) -> pd.DataFrame:
    tables = []
    for name in study.names:
        profile = study.profiles[name]
        excess = profile["sequence_ping_pong"]["excess"]
        measured = {"ping_pong_sequence": (signatures.SEQUENCE_OVERLAPS, excess)}
        if "ping_pong" in profile:
            ping_pong = signature_of(profile, "ping_pong")
            measured |= {
                "ping_pong": (signatures.OVERLAPS, ping_pong.lesser[0]),
                "ping_pong_product": (signatures.OVERLAPS, ping_pong.products[0]),
                "phasing": (signatures.GAPS, signature_of(profile, "phasing").lesser[0]),
            }
        for key, (distances, values) in measured.items():
            columns = {"sample": name, "signature": key, "distance": distances, "value": values}
            tables.append(pd.DataFrame(columns))
    return _stacked(tables, ["sample", "signature", "distance", "value"])


def _pca(study: Study) -> pd.DataFrame:
    """Of the logarithms of the commonest piRNAs' normalised counts."""
    columns = ["sample", "condition", "batch", "pc1", "pc2", "pc1_share", "pc2_share"]
    samples = [sample for sample in study.samples if sample.name in study.factors]
    counts = study.pool.commonest[[sample.name for sample in samples]].head(PIRNAS_IN_PCA)
    if min(counts.shape) < FEWEST_FOR_PCA:
        return pd.DataFrame(columns=columns)
    # One read in a typical sample, so that zeros do not dominate.
    logs = np.log2(study.normalised(counts) + 1 / study.factors.median()).to_numpy(float).T
    vectors, sizes, _ = np.linalg.svd(logs - logs.mean(axis=0), full_matrices=False)
    if sizes[0] < 1e-9:
        return pd.DataFrame(columns=columns)
    shares = sizes[:2] ** 2 / np.sum(sizes**2)
    scores = vectors[:, :2] * sizes[:2] * np.where(vectors[0, :2] > 0, -1, 1)
    rows = [
        (sample.name, sample.condition, sample.batch, *point, *shares)
        for sample, point in zip(samples, scores, strict=True)
    ]
    return pd.DataFrame(rows, columns=columns)
