rule pool_samples:
    """Settle the scaling, the piRNAs and the clusters of the whole study."""
    input:
        saved=sample_plan.files(samples.SAVED).values(),
        profiles=sample_plan.files(samples.PROFILE).values(),
        annotations=sample_plan.annotation_files(),
    output:
        pool=directory("results/study/pool"),
        counts="results/tables/samples_counts.tsv",
        normalised="results/tables/samples_counts_normalised.tsv",
        bed="results/tables/samples_clusters.bed",
    log:
        "results/logs/pool_samples.log",
    benchmark:
        "results/benchmarks/pool_samples.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=3000, minutes=15 + len(plan.samples)),
    params:
        code=code_of("samples/pool_samples"),
        saved=sample_plan.files(samples.SAVED),
        profiles=sample_plan.files(samples.PROFILE),
        species=plan.samples,
        size_factors={sample.name: sample.size_factor for sample in sample_plan.samples},
        annotations=sample_plan.annotations(),
        scale=config["sample_scale"],
        tested=config["sample_tested_pirnas"],
    script:
        "../../workflow_scripts/steps/samples/pool_samples.py"


rule count_sample:
    """Count a sample's piRNAs in clusters and transposons, and write its calls and tracks."""
    input:
        saved=samples.SAVED,
        pool=rules.pool_samples.output.pool,
    output:
        calls=samples.CALLS,
        measures=samples.MEASURES,
    log:
        "results/logs/count_sample/{sample}.log",
    benchmark:
        "results/benchmarks/count_sample/{sample}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=3500, minutes=20, mb_per_folder_mb=2),
    params:
        code=code_of("samples/count_sample"),
        species=lambda w: plan.samples[w.sample],
        bed=samples.BED,
        tracks=samples.TRACKS,
    script:
        "../../workflow_scripts/steps/samples/count_sample.py"


rule tabulate_samples:
    """Compare the conditions, and write the study's tables, its figures and its page."""
    input:
        measures=sample_plan.files(samples.MEASURES).values(),
        calls=sample_plan.files(samples.CALLS).values(),
        profiles=sample_plan.files(samples.PROFILE).values(),
        saved=sample_plan.files(samples.SAVED).values(),
        pooled=rules.pool_samples.output,
        pool=rules.pool_samples.output.pool,
        template=PACKAGE / "study/page/section.html",
    output:
        **{
            name: report(file, category="Samples")
            for name, file in study_outputs("samples").items()
        },
        multiqc=directory("results/multiqc"),
    log:
        "results/logs/tabulate_samples.log",
    benchmark:
        "results/benchmarks/tabulate_samples.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1500, minutes=30),
    params:
        code=code_of("samples/tabulate_samples"),
        samples=[sample._asdict() for sample in sample_plan.samples],
        measures=sample_plan.files(samples.MEASURES),
        profiles=sample_plan.files(samples.PROFILE),
        saved=sample_plan.files(samples.SAVED),
        figures=lambda w, output: str(Path(output.samples_lengths).parent),
    script:
        "../../workflow_scripts/steps/samples/tabulate_samples.py"


rule check_samples:
    """Fail the run, now that the rest is done, if a sample could not be read."""
    input:
        profiles=sample_plan.files(samples.PROFILE).values(),
        section=rules.tabulate_samples.output.section,
    output:
        touch(SAMPLES_READ),
    log:
        "results/logs/check_samples.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=200, minutes=5),
    params:
        code=code_of("samples/check_samples"),
        placeholders=lambda w: [samples.CALLS, samples.BAM],
        profiles=sample_plan.files(samples.PROFILE),
    script:
        "../../workflow_scripts/steps/samples/check_samples.py"
