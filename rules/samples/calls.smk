from pirnascope.workflow import samples

sample_plan = samples.SamplePlan(plan)


rule index_consensus:
    """Prepare the transposons' consensus sequences for aligning reads to them."""
    input:
        lambda w: catalog.files(w.species, "repeat_library"),
    output:
        directory(samples.CONSENSUS),
    log:
        "results/logs/index_consensus/{species}.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=10),
    params:
        code=code_of("samples/index_consensus"),
        parts=lambda w: catalog.parts(w.species, "repeat_library"),
    script:
        "../../workflow_scripts/steps/samples/index_consensus.py"


rule call_sample:
    """Read a sample's lanes, and call its reads. A file that cannot be read is only noted here."""
    input:
        unpack(lambda w: sample_plan.inputs(w.sample)),
        shipped_known=PACKAGE / "library/known_rnas.npz",
    output:
        saved=directory(samples.SAVED),
        profile=samples.PROFILE,
    log:
        "results/logs/call_sample/{sample}.log",
    benchmark:
        "results/benchmarks/call_sample/{sample}.tsv"
    wildcard_constraints:
        sample=one_of(name for name, s in plan.samples.items() if not catalog.has(s, "genome")),
    conda:
        PYTHON_ENV
    threads: sample_plan.threads
    resources:
        **needs(mb=1500, minutes=30, mb_per_input_mb=lambda w: sample_plan.memory_per_mb(w.sample)),
    params:
        code=code_of("samples/call_sample"),
        stamps=lambda w: sample_plan.stamps(w.sample),
        known=lambda w: plan.known_rnas(plan.samples[w.sample]),
        options=lambda w: sample_plan.reading_options(w.sample),
        bam=samples.BAM,
        max_loci=config["sample_max_loci"],
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/samples/call_sample.py"


use rule call_sample as call_and_align_sample with:
    output:
        saved=directory(samples.SAVED),
        profile=samples.PROFILE,
        bam=samples.BAM,
    wildcard_constraints:
        sample=one_of(name for name, s in plan.samples.items() if catalog.has(s, "genome")),
    resources:
        # Room for the index, and as much again for loci: reads have more in a larger genome.
        **needs(
            mb=3000,
            minutes=30,
            mb_per_input_mb=lambda w: sample_plan.memory_per_mb(w.sample),
            minutes_per_input_mb=0.2,
            mb_per_folder_mb=2,
        ),
