"""The paths that rules share, and the tables and figures that each study ends in."""

REFERENCE = "results/reference/{species}"
TRACK = REFERENCE + "/tracks/{track}.npz"
CONTIGS_LEFT_OUT = REFERENCE + "/contigs_left_out.txt"
SEQUENCES = "results/sequences/{species}/{role}.tsv"
REVIEW = "results/reviews/{study}/{species}/{protocol}/{part}.tsv"
SECTION = "results/sections/{study}.html"
# Written only if every sample could be read.
SAMPLES_READ = "results/study/all_samples_read"
TITLES = {
    "samples": "Samples",
    "luo2016": "Luo et al. 2016",
    "ipirid": "IpiRId",
    "benchmark": "Benchmark",
    "panel": "Calls on real libraries",
}
TABLES = {
    "luo2016": [*(f"table{n}" for n in range(1, 7)), "sweeps"],
    "ipirid": [*(f"table{n}" for n in range(1, 5)), "kernels", "held_out", "tracks"],
    "benchmark": ["summary", "scores", "cross"],
    "panel": ["libraries", "summary", "mixtures"],
    "samples": [
        *("summary", "class_differences", "differences", "classes", "by_length", "first_base"),
        *("clusters", "clusters_unique", "clusters_normalised", "cluster_coverage"),
        *("families", "families_normalised", "family_ping_pong", "family_coverage"),
        *("bases", "signatures", "pca"),
    ],
}
FIGURES = {
    "luo2016": ["figure2", "figure3", "figure4", "roc"],
    "ipirid": ["figure3", "figure4", "figure5"],
    "benchmark": ["auc", "calibration"],
    "panel": ["calls"],
    "samples": ["lengths", "ping_pong", "phasing"],
}


def study_outputs(study: str) -> dict[str, str]:
    """By name: the study's tables, its figures and its `section` of the report."""
    tables = {f"{study}_{name}": f"results/tables/{study}_{name}.tsv" for name in TABLES[study]}
    figures = {f"{study}_{name}": f"results/figures/{study}_{name}.png" for name in FIGURES[study]}
    return tables | figures | {"section": SECTION.format(study=study)}
