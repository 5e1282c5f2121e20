"""Every comparison of a study: of whole classes of RNA, and of families, clusters and piRNAs."""

import pandas as pd
from scipy.stats import false_discovery_control

from pirnascope.study.design import Design, designs_of
from pirnascope.study.differences import compare_features, compare_totals, median_of_ratios
from pirnascope.study.scaling import STRUCTURAL
from pirnascope.study.study import Study

STUDY_SCALE, ALL_READS, STRUCTURAL_READS = "the study's scale", "all reads", "structural RNAs"
CLASS_COLUMNS = [
    *("species", "condition", "baseline", "class", "per"),
    *("fold_change", "ci_low", "ci_high", "p", "adjusted_p"),
]
FEATURE_COLUMNS = [
    *("species", "condition", "baseline", "level", "name", "mean", "log2_fold_change", "p"),
    *("adjusted_p", "relative_log2_fold_change", "relative_adjusted_p"),
]
# A class with fewer reads than this in the average sample is not compared.
FEWEST_READS = 10


def compare_classes(study: Study) -> pd.DataFrame:
    """piRNAs on the study's scale, each class as a share, and a check of the miRNAs as a scale."""
    names = ["miRNA", "siRNA-sized", *STRUCTURAL]
    classes = study.classes.reindex(["piRNA", *names], fill_value=0)
    classes.loc["piRNA"] = study.pirnas
    measures = [
        (STUDY_SCALE, study.factors, ["piRNA"]),
        (ALL_READS, study.classes.sum(), classes.index),
        (STRUCTURAL_READS, classes.loc[list(STRUCTURAL)].sum(), ["piRNA", "miRNA"]),
    ]
    tables = [
        compare_totals(classes.loc[name], scale, design).assign(
            species=species, per=per, **{"class": name}
        )
        for species, design in designs_of(study.listed).items()
        for per, scale, compared in measures
        for name in compared
        if classes.loc[name].reindex(design.names).mean() >= FEWEST_READS
    ]
    table = _joined(tables, CLASS_COLUMNS)
    tested = table.dropna(subset="p").groupby(["species", "condition", "baseline", "per"])
    return table.assign(adjusted_p=tested["p"].transform(false_discovery_control))


def compare_levels(study: Study, threads: int) -> pd.DataFrame:
    """The most significant first, within each comparison and level."""
    tables = []
    for species, design in designs_of(study.listed).items():
        for level, counts in _counts_by_level(study, species).items():
            counts = counts.dropna(axis=1).round().astype(int)
            table = compare_features(counts, study.factors, design, threads)
            if level != "piRNA" and len(table):
                table = _with_relative_changes(table, counts, design, threads)
            table = table.assign(species=species, level=level)
            for _, rows in table.groupby(["condition", "baseline"], sort=False):
                tables.append(rows.sort_values(["p", "mean"], ascending=[True, False]))
    return _joined(tables, FEATURE_COLUMNS)


def _counts_by_level(study: Study, species: str) -> dict[str, pd.DataFrame]:
    families = study.families[study.families.index.get_level_values("species") == species]
    clusters = study.pool.clusters_of(species)["cluster"]
    return {
        "family": families.groupby("family", sort=False).sum(min_count=1),
        "cluster": study.in_clusters("reads").loc[clusters.index].set_axis(clusters),
        "piRNA": study.pool.commonest,
    }


def _with_relative_changes(
    table: pd.DataFrame, counts: pd.DataFrame, design: Design, threads: int
) -> pd.DataFrame:
    """When all piRNAs change, or the scale does, this still shows which features stand out."""
    factors = median_of_ratios(counts[design.among(counts).names])
    keys, kept = ["condition", "baseline", "name"], ["log2_fold_change", "adjusted_p"]
    relative = compare_features(counts, factors, design, threads).set_index(keys)[kept]
    return table.join(relative.add_prefix("relative_"), on=keys) if len(relative) else table


def _joined(tables: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    filled = [table for table in tables if len(table)]
    joined = pd.concat(filled, ignore_index=True) if filled else pd.DataFrame()
    return joined.reindex(columns=columns)
