from pirnascope.workflow import models


rule gather_known_rnas:
    """Hash every species' miRNAs and structural RNAs into one file, as the package has it."""
    input:
        [path for species in plan.species for path in plan.known_rnas(species).values()],
    output:
        models.KNOWN_RNAS,
    log:
        "results/logs/gather_known_rnas.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=5, mb_per_input_mb=50),
    params:
        code=code_of("models/gather_known_rnas"),
        known=list(map(plan.known_rnas, plan.species)),
    script:
        "../workflow_scripts/steps/models/gather_known_rnas.py"


rule train_read_model:
    """Train a species' model for real libraries, and write its card."""
    input:
        sequences=lambda w: models.training_sequences(plan, w.species).values(),
        library=lambda w: models.training_library(plan, w.species),
        tests=lambda w: models.held_out_libraries(plan, w.species).values(),
        known=PACKAGE / "library/known_rnas.npz" if config["shipped_guard"] else [],
        reference=lambda w: models.motif_reference(plan, w.species),
    output:
        model="results/models/{species}/reads.model",
        card="results/models/{species}/reads.md",
    log:
        "results/logs/train_read_model/{species}.log",
    benchmark:
        "results/benchmarks/train_read_model/{species}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=2000, minutes=15, mb_per_input_mb=10),
    params:
        code=code_of("models/train_read_model"),
        sequences=lambda w: models.training_sequences(plan, w.species),
        title=lambda w: catalog.setting(w.species, "title") or w.species,
        credits=lambda w: models.credits(plan, w.species),
        listed=lambda w: catalog.setting(w.species, "listed"),
        false_call_limit=lambda w: catalog.setting(w.species, "false_call_limit"),
        tests=lambda w: models.held_out_libraries(plan, w.species),
        seed=config["seed"],
    script:
        "../workflow_scripts/steps/models/train_read_model.py"


rule train_sequence_model:
    """Train one of Luo's two models, or our benchmark model, on the whole data set."""
    input:
        dataset=LUO_DATASET,
    output:
        "results/models/{species}/{method}.model",
    log:
        "results/logs/train_sequence_model/{species}/{method}.log",
    benchmark:
        "results/benchmarks/train_sequence_model/{species}/{method}.tsv"
    wildcard_constraints:
        method="direct|ensemble|pirnascope",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=15, mb_per_input_mb=700),
    params:
        code=code_of("models/train_sequence_model"),
        features=LUO["features"],
        model=LUO["model"],
        seed=config["seed"],
    script:
        "../workflow_scripts/steps/models/train_sequence_model.py"


rule train_genome_model:
    """Train IpiRId, or our model with its features, on the balanced sample."""
    input:
        dataset=IPIRID_DATASET,
        features=lambda w: plan.ipirid.features(w.species).values(),
    output:
        "results/models/{species}/{method}.model",
    log:
        "results/logs/train_genome_model/{species}/{method}.log",
    benchmark:
        "results/benchmarks/train_genome_model/{species}/{method}.tsv"
    wildcard_constraints:
        method="ipirid|pirnascope_genome",
    conda:
        PYTHON_ENV
    resources:
        **needs(
            mb=lambda w: plan.ipirid.mkl_memory(w.species),
            minutes=lambda w: plan.ipirid.mkl_minutes(w.species),
        ),
    params:
        code=code_of(
            "models/train_genome_model", *map(plan.ipirid.kernel_module, plan.ipirid.kernels)
        ),
        features=lambda w: plan.ipirid.features(w.species),
        kernels=plan.ipirid.kernels,
        mkl=IPIRID["mkl"],
        max_loci=IPIRID["max_loci"],
        seed=config["seed"],
    script:
        "../workflow_scripts/steps/models/train_genome_model.py"
