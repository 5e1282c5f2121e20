PUBLISHED = str(ROOT / "resources" / "published")
PREDICTIONS = "results/predictions/{study}/{species}/{protocol}.tsv"
SCORES = "results/scores/{study}/{species}/{protocol}.tsv"
LUO_RESULTS = {
    species: {
        "scores": [f"results/scores/luo2016/{species}/paper.tsv"],
        "predictions": [f"results/predictions/luo2016/{species}/paper.tsv"],
        "subsets": [
            f"results/folds/luo2016/{species}/subsets/{n}.tsv" for n in range(LUO["folds"])
        ],
        "sweeps": [f"results/sweeps/{species}/{name}.tsv" for name in ("delta", "lambda")],
    }
    for species in plan.studies["luo2016"]
}
IPIRID_RESULTS = {
    species: {
        "scores": [f"results/scores/ipirid/{species}/paper.tsv"],
        "counts": [f"results/datasets/{species}/ipirid_counts.tsv"],
        "targets": (
            [f"results/reference/{species}/targets.json"] if plan.has_repeats(species) else []
        ),
        "weights": [
            f"results/folds/ipirid/{species}/weights/{n}.tsv" for n in range(IPIRID["folds"])
        ],
        "held_out": [f"results/folds/ipirid/{species}/paper/held_out.tsv"],
    }
    for species in plan.studies["ipirid"]
}
TRACK_RECORDS = {
    species: {
        name: f"results/reference/{species}/tracks/{name}.json"
        for name in plan.track_names(species)
    }
    for species in plan.studies["ipirid"]
}
SOURCE_RECORDS = {
    study: {species: plan.source_records(study, species) for species in plan.studies[study]}
    for study in ("luo2016", "ipirid")
}


rule score_predictions:
    """Join the folds' predictions, and measure every method with bootstrap intervals."""
    input:
        folds=lambda w: expand(
            "results/folds/{study}/{species}/{protocol}/{fold}.tsv",
            fold=range(config[w.study]["folds"]),
            **w,
        ),
    output:
        predictions=PREDICTIONS,
        scores=SCORES,
    log:
        "results/logs/score_predictions/{study}/{species}/{protocol}.log",
    wildcard_constraints:
        study="luo2016|ipirid",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=10),
    params:
        code=code_of("papers/score_predictions"),
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/papers/score_predictions.py"


rule review_predictions:
    """Set the published figures beside one experiment's, and audit its data set for shortcuts."""
    input:
        predictions=PREDICTIONS,
        scores=SCORES,
        records=lambda w: flatten(plan.source_records(w.study, w.species).values()),
        published=PUBLISHED,
    output:
        metrics=REVIEW.replace("{part}", "metrics"),
        audit=REVIEW.replace("{part}", "audit"),
    log:
        "results/logs/review_predictions/{study}/{species}/{protocol}.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=5),
    params:
        code=code_of("papers/review_predictions"),
        records=lambda w: plan.source_records(w.study, w.species),
        published_as=lambda w: catalog.setting(w.species, "published_as"),
        authors_data=lambda w: (
            w.study != "ipirid"
            and catalog.has_authors_labels(w.species)
            and not plan.luo.is_constructed(w.species)
        ),
    script:
        "../../workflow_scripts/steps/papers/review_predictions.py"


rule tabulate_luo2016:
    """Write the paper's tables and figures."""
    input:
        [files.values() for files in LUO_RESULTS.values()],
        [files.values() for files in SOURCE_RECORDS["luo2016"].values()],
        published=PUBLISHED,
        captions=PACKAGE / "papers/luo2016/captions.yaml",
    output:
        **{
            name: report(file, category="Luo et al. 2016")
            for name, file in study_outputs("luo2016").items()
        },
    log:
        "results/logs/tabulate_luo2016.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=5),
    params:
        code=code_of("luo2016/tabulate_luo2016"),
        files=LUO_RESULTS,
        records=SOURCE_RECORDS["luo2016"],
        published_as=plan.settings("luo2016", "published_as"),
        features=LUO["features"],
    script:
        "../../workflow_scripts/steps/luo2016/tabulate_luo2016.py"


rule tabulate_ipirid:
    """Write the paper's tables and figures."""
    input:
        [files.values() for files in IPIRID_RESULTS.values()],
        [files.values() for files in SOURCE_RECORDS["ipirid"].values()],
        [files.values() for files in TRACK_RECORDS.values()],
        published=PUBLISHED,
        captions=PACKAGE / "papers/ipirid/captions.yaml",
    output:
        **{name: report(file, category="IpiRId") for name, file in study_outputs("ipirid").items()},
    log:
        "results/logs/tabulate_ipirid.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=5),
    params:
        code=code_of("ipirid/tabulate_ipirid"),
        files=IPIRID_RESULTS,
        records=SOURCE_RECORDS["ipirid"],
        tracks=TRACK_RECORDS,
        published_as=plan.settings("ipirid", "published_as"),
        assemblies=plan.settings("ipirid", "assembly"),
        rule_derived=[s for s in IPIRID_RESULTS if not catalog.among(s, "pirnas", "positives")],
        kernels=plan.ipirid.kernels,
    script:
        "../../workflow_scripts/steps/ipirid/tabulate_ipirid.py"


rule tabulate_benchmark:
    """Write the benchmark's tables and figures."""
    input:
        predictions=[PREDICTIONS.format(**each) for each in plan.experiments("benchmark")],
        scores=[SCORES.format(**each) for each in plan.experiments("benchmark")],
        published=PUBLISHED,
        captions=PACKAGE / "papers/benchmark/captions.yaml",
    output:
        **{
            name: report(file, category="Benchmark")
            for name, file in study_outputs("benchmark").items()
        },
    log:
        "results/logs/tabulate_benchmark.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=5),
    params:
        code=code_of("benchmark/tabulate_benchmark"),
        experiments=plan.experiments("benchmark"),
        published_as=plan.settings("benchmark", "published_as"),
    script:
        "../../workflow_scripts/steps/benchmark/tabulate_benchmark.py"
