BENCHMARK = config["benchmark"]
SAMPLES = "results/datasets/{species}/benchmark_{protocol}.tsv"


rule apply_protocol:
    """Make a protocol's data set and folds."""
    input:
        dataset=LUO_DATASET,
        more_negatives=lambda w: (
            plan.benchmark.more_negatives(w.species) if w.protocol != "paper" else []
        ),
    output:
        SAMPLES,
    log:
        "results/logs/apply_protocol/{species}/{protocol}.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=5, mb_per_input_mb=50),
    params:
        code=code_of("benchmark/apply_protocol"),
        folds=LUO["folds"],
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/benchmark/apply_protocol.py"


rule predict_own_fold:
    """Train our model and the plain rules on one fold, or on one species for the others."""
    input:
        train=lambda w: SAMPLES.format(**w) if w.fold != "all" else LUO_DATASET.format(**w),
        others=lambda w: (
            plan.benchmark.other_datasets(w.species).values() if w.fold == "all" else []
        ),
    output:
        "results/folds/benchmark/{species}/{protocol}/own_{fold}.tsv",
    log:
        "results/logs/predict_own_fold/{species}/{protocol}/{fold}.log",
    benchmark:
        "results/benchmarks/predict_own_fold/{species}/{protocol}/{fold}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=10, mb_per_input_mb=700),
    params:
        code=code_of("benchmark/predict_own_fold"),
        others=lambda w: plan.benchmark.other_datasets(w.species) if w.fold == "all" else {},
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/benchmark/predict_own_fold.py"


rule predict_rival_fold:
    """The same for Luo's two models, on a fixed subset of features, and piRNApredictor."""
    input:
        train=lambda w: SAMPLES.format(**w) if w.fold != "all" else LUO_DATASET.format(**w),
        others=lambda w: (
            plan.benchmark.other_datasets(w.species).values() if w.fold == "all" else []
        ),
    output:
        "results/folds/benchmark/{species}/{protocol}/rivals_{fold}.tsv",
    log:
        "results/logs/predict_rival_fold/{species}/{protocol}/{fold}.log",
    benchmark:
        "results/benchmarks/predict_rival_fold/{species}/{protocol}/{fold}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=15, mb_per_input_mb=700),
    params:
        code=code_of("benchmark/predict_rival_fold"),
        others=lambda w: plan.benchmark.other_datasets(w.species) if w.fold == "all" else {},
        subset=lambda w: catalog.setting(w.species, "luo_subset"),
        features=LUO["features"],
        model=LUO["model"] | {"trees": BENCHMARK["trees"], "random_state": config["seed"]},
    script:
        "../../workflow_scripts/steps/benchmark/predict_rival_fold.py"


rule predict_with_genome:
    """Cross-validate our model on IpiRId's folds, with the kernels' features."""
    input:
        dataset=IPIRID_DATASET,
        loci=IPIRID_LOCI,
        genome=GENOME,
        features=lambda w: plan.ipirid.features(w.species).values(),
    output:
        "results/folds/benchmark/{species}/genome/own.tsv",
    log:
        "results/logs/predict_with_genome/{species}.log",
    benchmark:
        "results/benchmarks/predict_with_genome/{species}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=20, mb_per_input_mb=0.5),
    params:
        code=code_of(
            "benchmark/predict_with_genome", *map(plan.ipirid.kernel_module, plan.ipirid.kernels)
        ),
        features=lambda w: plan.ipirid.features(w.species),
        kernels=plan.ipirid.kernels,
        folds=IPIRID["folds"],
        group_overlaps=lambda w: catalog.setting(w.species, "group_overlaps"),
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/benchmark/predict_with_genome.py"


rule score_benchmark:
    """Set our predictions beside the rivals', and measure each method and its lead."""
    input:
        unpack(lambda w: plan.benchmark.folds(w.species, w.protocol)),
    output:
        predictions="results/predictions/benchmark/{species}/{protocol}.tsv",
        scores="results/scores/benchmark/{species}/{protocol}.tsv",
    log:
        "results/logs/score_benchmark/{species}/{protocol}.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=10, mb_per_input_mb=150),
    params:
        code=code_of("benchmark/score_benchmark"),
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/benchmark/score_benchmark.py"
