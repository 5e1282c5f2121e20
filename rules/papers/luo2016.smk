LUO = config["luo2016"]


rule compute_luo_feature:
    """Cache one feature's matrix."""
    input:
        dataset=LUO_DATASET,
    output:
        "results/features/{species}/luo2016/{feature}.npz",
    log:
        "results/logs/compute_luo_feature/{species}/{feature}.log",
    benchmark:
        "results/benchmarks/compute_luo_feature/{species}/{feature}.tsv"
    conda:
        lambda w: python_env(LUO["features"][w.feature].get("engine"))
    threads: lambda w: 4 if w.feature == "lsste" else 1
    resources:
        **needs(mb=1000, minutes=10, mb_per_input_mb=200),
    params:
        code=code_of("luo2016/compute_luo_feature"),
        parameters=lambda w: LUO["features"][w.feature],
    script:
        "../../workflow_scripts/steps/luo2016/compute_luo_feature.py"


rule predict_luo_fold:
    """Train every method on one outer fold, subset searches included, and score its test rows."""
    input:
        dataset=LUO_DATASET,
        features=lambda w: plan.luo.features(w.species).values(),
    output:
        scores="results/folds/luo2016/{species}/paper/{fold}.tsv",
        subsets="results/folds/luo2016/{species}/subsets/{fold}.tsv",
    log:
        "results/logs/predict_luo_fold/{species}/{fold}.log",
    benchmark:
        "results/benchmarks/predict_luo_fold/{species}/{fold}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=10, mb_per_input_mb=4, minutes_per_input_mb=0.03),
    params:
        code=code_of("luo2016/predict_luo_fold"),
        features=lambda w: plan.luo.features(w.species),
        folds=LUO["folds"],
        model=LUO["model"],
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/luo2016/predict_luo_fold.py"


rule sweep_luo_parameter:
    """Cross-validate the subsequence profile over delta, or PseDNC over lambda."""
    input:
        dataset=LUO_DATASET,
    output:
        "results/sweeps/{species}/{parameter}.tsv",
    log:
        "results/logs/sweep_luo_parameter/{species}/{parameter}.log",
    benchmark:
        "results/benchmarks/sweep_luo_parameter/{species}/{parameter}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=600, minutes=10, mb_per_input_mb=250, minutes_per_input_mb=5),
    params:
        code=code_of("luo2016/sweep_luo_parameter"),
        grid=lambda w: LUO["sweep"][w.parameter],
        trees=LUO["sweep"]["trees"],
        folds=LUO["folds"],
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/luo2016/sweep_luo_parameter.py"
