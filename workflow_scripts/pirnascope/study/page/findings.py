"""What a study found, in sentences."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.study.comparisons import ALL_READS, STRUCTURAL_READS, STUDY_SCALE
from pirnascope.study.design import designs_of
from pirnascope.study.differences import SIGNIFICANT
from pirnascope.study.study import Study
from pirnascope.study.tables import Tables

PLURALS = {"family": "transposon families", "cluster": "clusters", "piRNA": "piRNA sequences"}
MOST_NAMED = 5
# Without replicates, changes of at least this size are named. It is also the size at which a
# change of the miRNAs is said to spoil them as a scale.
LARGE_FOLD = 2
# A smaller change is called none, however significant.
LEAST_FOLD = 1.05
# Fold changes of features with fewer reads in the average sample are mostly counting noise.
FEWEST_TO_NAME = 20
SCALE_HAS_MOVED = (
    "The miRNAs, which are the scale, have changed themselves. The scaled tables and the pictures "
    "below show their change in every piRNA, family and cluster, so only those that stand out from "
    "the typical one are named here. For this comparison, all reads may be the better scale."
)


class Finding(NamedTuple):
    title: str
    sentences: list[str]
    cautions: list[str]


def describe_scaling(study: Study) -> tuple[str, str]:
    """How the counts were scaled, and a caution if that hides a change of all piRNAs."""
    scaling = study.pool.scaling
    if scaling.method == "size_factors":
        return "Counts are divided by your own size factors, from the sample sheet.", ""
    said = f"Counts are scaled to {scaling.unit}"
    if scaling.method == "mirnas":
        return f"{said}, so a loss of all piRNAs shows as a loss.", ""
    if scaling.method == "known_rnas":
        return f"{said}. These vary between preparations more than miRNAs alone do.", ""
    share = study.pirnas.sum() / max(study.classes.to_numpy().sum(), 1)
    return f"{said}.", (
        f"Scaled to all reads, of which piRNAs make {share:.0%}, this study cannot see a global "
        "change of the piRNAs in full, or at all if the files hold nothing else. To see one, give "
        "each sample a size_factor in the sheet, from spike-ins or from the whole library's miRNAs."
    )


def describe_comparisons(study: Study, tables: Tables) -> list[Finding]:
    findings, designs = [], designs_of(study.listed)
    for species, listed in designs.items():
        design = listed.among(study.factors.index)
        for comparison in listed.comparisons:
            sizes = [len(design.members(name)) for name in comparison]
            title = "{} against {} ({} and {} samples)".format(*comparison, *sizes)
            title = f"{species}: {title}" if len(designs) > 1 else title
            if all(sizes):
                keys = {"species": species, **comparison._asdict()}
                findings.append(_finding(study, tables, keys, title, design.can_test(comparison)))
            else:
                findings.append(Finding(title, [], ["One side has no usable sample."]))
    return findings


def _finding(
    study: Study, tables: Tables, keys: dict[str, str], title: str, is_tested: bool
) -> Finding:
    classes, features = (
        table[(table[list(keys)] == tuple(keys.values())).all(axis=1)]
        for table in (tables["class_differences"], tables["differences"])
    )
    moved = _describe_moved_scale(study, classes, is_tested)
    sentences = moved or _describe_all_pirnas(study, classes, is_tested)
    cautions = [SCALE_HAS_MOVED] if moved else []
    sentences += _describe_shares(classes, is_tested)
    is_unclear = (classes.loc[classes["per"] == STUDY_SCALE, "p"] >= SIGNIFICANT).any()
    for level, rows in features.groupby("level", sort=False):
        n_changed = (rows["adjusted_p"] < SIGNIFICANT).sum()
        if not moved and is_unclear and n_changed > len(rows) / 2:
            # DESeq2 takes noise that all features share for many separate findings.
            said = f"Most {PLURALS[level]} move with the piRNAs as a whole, which is as unclear."
            sentences.append(f"{said} {_describe_outstanding(level, rows)}".strip())
        elif not moved:
            sentences.append(_describe_level(study, level, rows))
        elif outstanding := _describe_outstanding(level, rows):
            sentences.append(outstanding)
    if not is_tested:
        cautions.append("There are too few replicates for p-values: these are fold changes only.")
    return Finding(title, sentences or ["There are too few reads to compare."], cautions)


def fold(change: float) -> str:
    size = max(change, 1 / change)
    if size < LEAST_FOLD:
        return "about the same"
    return f"{size:.{1 if size < 100 else 0}f}-fold {'higher' if change > 1 else 'lower'}"


def _with_test(row: pd.Series) -> str:
    if pd.isna(row["p"]):
        return fold(row["fold_change"])
    interval = f"{row['ci_low']:.3g} to {row['ci_high']:.3g}"
    return f"{fold(row['fold_change'])} (ratio {interval} at 95%, p = {row['p']:.1g})"


def _describe_all_pirnas(study: Study, classes: pd.DataFrame, is_tested: bool) -> list[str]:
    rows = classes[classes["per"] == STUDY_SCALE]
    if rows.empty or study.pool.scaling.method == "reads":
        return []
    if is_tested and rows["p"].iloc[0] >= SIGNIFICANT:
        return [f"piRNAs as a whole do not differ clearly: {_with_test(rows.iloc[0])}."]
    return [f"piRNAs as a whole are {_with_test(rows.iloc[0])}."]


def _describe_moved_scale(study: Study, classes: pd.DataFrame, is_tested: bool) -> list[str]:
    """Speaks only if piRNAs and structural RNAs agree best, and the miRNAs are the odd one out."""
    rows = classes[classes["per"] == STRUCTURAL_READS].set_index("class")
    if study.pool.scaling.method != "mirnas" or len(rows) < 2:
        return []
    mirnas, pirnas = np.log(rows.loc[["miRNA", "piRNA"], "fold_change"].to_numpy(float))
    apart = min(abs(mirnas), abs(mirnas - pirnas))
    is_odd = apart >= np.log(LARGE_FOLD) and apart > abs(pirnas)
    # Without replicates, this looks the same as a loss of piRNAs in a cleaner preparation.
    if not (is_odd and is_tested and rows.loc["miRNA", "p"] < SIGNIFICANT):
        return []
    scaled = classes.loc[classes["per"] == STUDY_SCALE, "fold_change"].iloc[0]
    return [
        f"miRNAs are {_with_test(rows.loc['miRNA'])} against the pieces of rRNA, tRNA, snRNA and "
        "snoRNA.",
        f"piRNAs as a whole are {_with_test(rows.loc['piRNA'])} against those pieces, and "
        f"{fold(scaled)} against the miRNAs.",
    ]


def _describe_shares(classes: pd.DataFrame, is_tested: bool) -> list[str]:
    shares = classes[classes["per"] == ALL_READS]
    is_visible = np.log(shares["fold_change"].astype(float)).abs() >= np.log(LEAST_FOLD)
    changed = shares[_stands_out(shares, is_tested) & is_visible]
    if len(changed):
        parts = [f"{row['class']} is {fold(row['fold_change'])}" for _, row in changed.iterrows()]
        return [f"As a share of all reads, {_listing(parts)}."]
    how = "differs clearly" if is_tested else f"changes {LARGE_FOLD}-fold"
    return [f"As a share of all reads, no class of RNA {how}."] if len(shares) else []


def _stands_out(rows: pd.DataFrame, is_tested: bool) -> pd.Series:
    return rows["adjusted_p"] < SIGNIFICANT if is_tested else _is_large(rows["fold_change"])


def _is_large(changes: pd.Series) -> pd.Series:
    return (changes >= LARGE_FOLD) | (changes <= 1 / LARGE_FOLD)


def _describe_level(study: Study, level: str, rows: pd.DataFrame) -> str:
    total = f"{len(rows):,} {PLURALS[level]}"
    if level == "piRNA" and len(study.pool.commonest) < study.pool.n_sequences:
        total = f"the {len(rows):,} commonest {PLURALS[level]}"
    is_tested = rows["p"].notna().any()
    if is_tested:
        changed = rows[rows["adjusted_p"] < SIGNIFICANT]
    else:
        has_enough = rows["mean"] * study.factors.mean() >= FEWEST_TO_NAME
        changed = rows[has_enough & _is_large(2 ** rows["log2_fold_change"])]
    n_up = (changed["log2_fold_change"] > 0).sum()
    size = "" if is_tested else f" by {LARGE_FOLD}-fold or more"
    if changed.empty:
        said = f"Of {total}, none differs{size or ' clearly'} on this scale"
    else:
        said = f"Of {total}, {n_up:,} rose and {len(changed) - n_up:,} fell{size}"
    if level == "piRNA":
        return f"{said}."
    if len(changed):
        said += f": {_named(changed, 'log2_fold_change')}"
    outstanding = rows[rows["relative_adjusted_p"] < SIGNIFICANT]
    if set(outstanding["name"]) == set(changed["name"]):
        return f"{said}."
    return f"{said}. {_describe_outstanding(level, rows)}".strip()


def _describe_outstanding(level: str, rows: pd.DataFrame) -> str:
    if rows["relative_adjusted_p"].isna().all():
        return ""
    chosen = rows[rows["relative_adjusted_p"] < SIGNIFICANT].sort_values("relative_adjusted_p")
    said = f"Against the typical one of the {len(rows):,} {PLURALS[level]}"
    if chosen.empty:
        return f"{said}, none stands out."
    verb = "stands" if len(chosen) == 1 else "stand"
    return f"{said}, {len(chosen)} {verb} out: {_named(chosen, 'relative_log2_fold_change')}."


def _named(rows: pd.DataFrame, column: str) -> str:
    shown = rows.head(MOST_NAMED)
    parts = [f"{name} ({fold(2**change)})" for name, change in shown[["name", column]].to_numpy()]
    if len(rows) > MOST_NAMED:
        parts.append(f"{len(rows) - MOST_NAMED:,} more")
    return _listing(parts)


def _listing(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
