"""What `analyse` finds in real libraries, and in the same libraries with planted changes.

python benchmarks/study_checks.py [clusters] [embryos] [worm]
"""

import sys

import numpy as np
import pandas as pd

from harness import MIRROR, WORK, command, record
from pirnascope.io.annotations import read_annotations
from pirnascope.io.fasta import write_fasta
from pirnascope.io.tables import read_table
from pirnascope.study.design import Design, Sample
from pirnascope.study.differences import SIGNIFICANT, compare_features, median_of_ratios

CONSENSUS = "--transposons", MIRROR / "fly/D_mel_transposon_sequence_set.fa"
N_SHUFFLES = 40


def analyse(name, rows, *options):
    """`rows` are those of the sheet. Returns a function that reads the study's tables."""
    pd.DataFrame(rows).to_csv(sheet := WORK / f"{name}.csv", index=False)
    command("analyse", sheet, "-o", name, *options)
    return lambda table: read_table(WORK / name / f"results/tables/samples_{table}.tsv")


def alone(folder, path, species):
    """One folder for each genome, so that it is indexed once."""
    return analyse(folder, [{"sample": "it", "reads": MIRROR / path}], "--species", species)


def against_brennecke(found):
    known = read_annotations(MIRROR / "fly/dm6.piRNA_clusters.bed.gz")
    known = known[known["chrom"].isin(["chr2L", "chr2R", "chr4"])]
    pairs = known.astype({"chrom": str}).merge(found, on="chrom", suffixes=("", "_found"))
    shared = np.minimum(pairs["end"], pairs["end_found"]) - np.maximum(
        pairs["start"], pairs["start_found"]
    )
    touching = pairs[shared > 0]
    bases = sum((each["end"] - each["start"]).sum() for each in (known, found))
    record(
        "ovary",
        clusters=len(found),
        touched=touching["name"].nunique(),
        f1=2 * shared[shared > 0].sum() / bases,
        strands_of_42ab=" ".join(touching.query("name == '42AB'")["strand"]),
    )


def clusters():
    table = alone("fly_arms_study", "fly/ovary.fastq.gz", "fly_arms")
    against_brennecke(table("clusters"))
    record("ovary", **table("summary").filter(like="_z").iloc[0])
    found = alone("mouse_study", "libraries/mouse_testis.fa.gz", "mouse_chr17")("clusters")
    for row in found.query("chrom == 'chr17' and 27e6 < start < 28e6").itertuples():
        record("mouse testis", start=row.start, end=row.end, strand=row.strand, kind=row.kind)
    for folder, path, species in (
        ("mouse_study", "libraries/mouse_somatic.fastq.gz", "mouse_chr17"),
        ("mouse_study", "libraries/mouse_qiaseq.fastq.gz", "mouse_chr17"),
        ("fly_arms_study", "libraries/fly_ago2_s2.bam", "fly_arms"),
        ("fly_arms_study", "fly/sperm.fastq.gz", "fly_arms"),
    ):
        record(path, clusters=len(alone(folder, path, species)("clusters")))


def as_sample(name, calls, counts, **cells):
    kept = zip(calls["sequence"][counts > 0], counts[counts > 0], strict=True)
    write_fasta(
        ((f"s{n}_x{count}", read) for n, (read, count) in enumerate(kept)), WORK / f"{name}.fa"
    )
    return {"sample": name, "reads": WORK / f"{name}.fa", "trimmed": "yes", **cells}


def embryos():
    rng, files = np.random.default_rng(0), sorted(MIRROR.glob("studies/fly_embryos/*"))
    names = [path.name.removesuffix(".fastq.gz") for path in files]
    rows = [
        {"sample": name, "reads": path, "condition": name[:6], "batch": name[7:]}
        for name, path in zip(names, files, strict=True)
    ]
    table = analyse("embryos", rows, *CONSENSUS)
    record("embryos", layouts=table("summary")["kits"].nunique())
    mirnas = table("class_differences").query("`class` == 'miRNA' and per == 'all reads'")
    for row in mirnas.itertuples():
        record(f"miRNAs, {row.condition} over {row.baseline}", fold=row.fold_change, p=row.p)
    families = table("families").groupby("family")[names].sum()
    shuffle(families, table("summary").set_index("sample")["size_factor"], rng)
    calls = {name: read_table(WORK / f"embryos/results/samples/{name}/calls.tsv") for name in names}
    calls = {name: each[each["reason"] != "not trimmed"] for name, each in calls.items()}
    planted = rng.choice(families.sum(axis=1).nlargest(30).index, 5, replace=False)
    thin_families(calls, set(planted), rng)
    thin_all_pirnas(calls, rng)


def shuffle(families, factors, rng):
    scales = {"miRNAs": factors, "the typical family": median_of_ratios(families)}
    orders = [rng.permutation(list("aaaabbbbb")) for _ in range(N_SHUFFLES)]
    for name, scale in scales.items():
        found = []
        for order in orders:
            design = Design([Sample(n, "fly", c) for n, c in zip(families, order, strict=True)])
            found.append(
                (compare_features(families, scale, design)["adjusted_p"] < SIGNIFICANT).sum()
            )
        figures = {"with_none": found.count(0), "median": np.median(found), "most": max(found)}
        record(f"{N_SHUFFLES} shuffles, against {name}", **figures)


def thin_families(calls, planted, rng):
    """Different embryos on the two sides, so the noise is real. The stage is the batch."""
    rows = []
    for number, (name, own) in enumerate(calls.items()):
        is_thinned = number % 2 == 1
        shares = np.where(own["transposon"].isin(planted) & is_thinned, 0.25, 1)
        cells = {"condition": "thinned" if is_thinned else "control", "batch": name[:6]}
        rows.append(as_sample(f"five_{name}", own, rng.binomial(own["count"], shares), **cells))
    table = analyse("five_families", rows, *CONSENSUS)("differences").query("level == 'family'")
    for column in ("adjusted_p", "relative_adjusted_p"):
        found = set(table["name"][table[column] < SIGNIFICANT])
        record(f"five families, {column}", found=len(found & planted), others=len(found - planted))


def thin_all_pirnas(calls, rng):
    """Each stage-1 embryo is split in two. What is thinned goes by length, and not by our calls."""
    rows = []
    for name, own in list(calls.items())[:3]:
        half = rng.binomial(own["count"], 0.5)
        is_unknown = own["class"].isin(["piRNA", "siRNA-sized", "other"])
        shares = np.where(is_unknown & own["sequence"].str.len().between(23, 30), 0.1, 1)
        thinned = rng.binomial(own["count"] - half, shares)
        rows.append(as_sample(f"whole_{name}", own, half, condition="control"))
        rows.append(as_sample(f"tenth_{name}", own, thinned, condition="thinned"))
    table = analyse("tenth", rows)("class_differences").query("`class` == 'piRNA'")
    for row in table.itertuples():
        record(f"a tenth, per {row.per}", fold=row.fold_change, low=row.ci_low, high=row.ci_high)


def worm():
    """The files hold piRNAs alone. Equal size factors take their counts as they were published."""
    rows = []
    for path in sorted(MIRROR.glob("studies/worm/*")):
        strain, condition = (name := path.name.removesuffix(".fa.gz")).split("_")
        rows.append({"sample": name, "reads": path, "condition": condition, "batch": strain})
    for factor in (None, 1):
        table = analyse(
            "worm", [row | {"size_factor": factor} for row in rows], "--species", "worm"
        )
        change = table("class_differences").iloc[0]
        warns = "cannot see a global change" in (WORK / "worm/results/report.html").read_text()
        record(
            f"worm, size factor {factor}", fold=change["fold_change"], p=change["p"], warns=warns
        )


for part in (clusters, embryos, worm):
    if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
        part()
