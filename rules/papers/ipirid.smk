IPIRID = config["ipirid"]
SCAN = "results/reference/{species}/scans/{kernel}.npz"
KERNEL = "results/features/{species}/ipirid/{kernel}.npz"
PLAIN_RULE_TRACKS = ("repeats", "pirna_clusters")


rule draw_targets:
    """Choose the transposons that the TE-binding kernel folds each sequence against."""
    input:
        genome=GENOME,
        repeats=REPEATS,
    output:
        fasta="results/reference/{species}/targets.fa",
        record="results/reference/{species}/targets.json",
    log:
        "results/logs/draw_targets/{species}.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=600, minutes=5, mb_per_input_mb=0.5),
    params:
        code=code_of("ipirid/draw_targets"),
        targets=config["ipirid"]["targets"],
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/ipirid/draw_targets.py"


rule scan_genome:
    """Annotate one shard of the genome with what a kernel looks for in its windows."""
    input:
        genome=GENOME,
    output:
        temp("results/scans/{species}/{kernel}/{shard}.npz"),
    log:
        "results/logs/scan_genome/{species}/{kernel}/{shard}.log",
    benchmark:
        "results/benchmarks/scan_genome/{species}/{kernel}/{shard}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=800, minutes=10, minutes_per_input_mb=0.02),
    params:
        code=code_of("ipirid/scan_genome", "papers/ipirid/scans.py"),
        scanner=lambda w: plan.ipirid.kernel_class(w.kernel).scanner,
        settings=lambda w: plan.ipirid.scan_settings(w.kernel),
        shards=lambda w: catalog.setting(w.species, "shards"),
    script:
        "../../workflow_scripts/steps/ipirid/scan_genome.py"


rule join_scan:
    """Join the shards of a scan into one sorted track."""
    input:
        lambda w: expand(
            rules.scan_genome.output, shard=range(catalog.setting(w.species, "shards")), **w
        ),
    output:
        SCAN,
    log:
        "results/logs/join_scan/{species}/{kernel}.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=10, mb_per_input_mb=4),
    params:
        code=code_of("ipirid/join_scan"),
    script:
        "../../workflow_scripts/steps/ipirid/join_scan.py"


rule compute_kernel:
    """Cache the part of a kernel's feature that no fold changes."""
    input:
        dataset=IPIRID_DATASET,
        loci=IPIRID_LOCI,
        genome=GENOME,
        annotations=lambda w: plan.ipirid.kernel_inputs(w.species, w.kernel).values(),
    output:
        KERNEL,
    log:
        "results/logs/compute_kernel/{species}/{kernel}.log",
    benchmark:
        "results/benchmarks/compute_kernel/{species}/{kernel}.tsv"
    conda:
        lambda w: python_env(plan.ipirid.kernels[w.kernel].get("engine"))
    threads: lambda w: 8 if plan.ipirid.kernels[w.kernel]["class"] == "binding" else 1
    resources:
        **needs(
            mb=800,
            minutes=20,
            mb_per_input_mb=1.2,
            minutes_per_input_mb=lambda w: plan.ipirid.kernel_minutes_per_mb(w.kernel),
            timed_by="dataset",
        ),
    params:
        code=lambda w: code_of("ipirid/compute_kernel", plan.ipirid.kernel_module(w.kernel)),
        annotations=lambda w: plan.ipirid.kernel_inputs(w.species, w.kernel),
        settings=lambda w: plan.ipirid.kernels[w.kernel],
    script:
        "../../workflow_scripts/steps/ipirid/compute_kernel.py"


rule compute_rival_features:
    """Cache what the rivals and the plain rules need."""
    input:
        dataset=IPIRID_DATASET,
        loci=IPIRID_LOCI,
        genome=GENOME,
        annotations=lambda w: plan.tracks(w.species, PLAIN_RULE_TRACKS).values(),
        hits=lambda w: [plan.hits(w.species, "pooled")] if plan.has_repeats(w.species) else [],
    output:
        sequence="results/features/{species}/rivals/sequence.npz",
        in_repeat="results/features/{species}/rivals/in_repeat.npz",
        in_cluster="results/features/{species}/rivals/in_cluster.npz",
        lsste="results/features/{species}/rivals/lsste.npz",
    log:
        "results/logs/compute_rival_features/{species}.log",
    benchmark:
        "results/benchmarks/compute_rival_features/{species}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=800, minutes=20, mb_per_input_mb=1),
    params:
        code=code_of("ipirid/compute_rival_features"),
        annotations=lambda w: plan.tracks(w.species, PLAIN_RULE_TRACKS),
    script:
        "../../workflow_scripts/steps/ipirid/compute_rival_features.py"


rule predict_ipirid_fold:
    """Train IpiRId, its rivals and each kernel alone on one fold, or for the held-out test."""
    input:
        dataset=IPIRID_DATASET,
        loci=IPIRID_LOCI,
        genome=GENOME,
        features=lambda w: plan.ipirid.features(w.species).values(),
    output:
        scores="results/folds/ipirid/{species}/paper/{fold}.tsv",
        weights="results/folds/ipirid/{species}/weights/{fold}.tsv",
    log:
        "results/logs/predict_ipirid_fold/{species}/{fold}.log",
    benchmark:
        "results/benchmarks/predict_ipirid_fold/{species}/{fold}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(
            mb=lambda w: plan.ipirid.mkl_memory(w.species),
            minutes=lambda w: plan.ipirid.mkl_minutes(w.species),
        ),
    params:
        code=code_of(
            "ipirid/predict_ipirid_fold", *map(plan.ipirid.kernel_module, plan.ipirid.kernels)
        ),
        features=lambda w: plan.ipirid.features(w.species),
        kernels=plan.ipirid.kernels,
        mkl=IPIRID["mkl"],
        folds=IPIRID["folds"],
        group_overlaps=lambda w: catalog.setting(w.species, "group_overlaps"),
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/ipirid/predict_ipirid_fold.py"
