from pirnascope.workflow import samples

ALIGNMENT_FILES = dict(
    clusters="results/samples/{sample}/clusters.bed",
    bam="results/samples/{sample}/alignments.bam",
    bam_index="results/samples/{sample}/alignments.bam.bai",
)


rule call_sample:
    """Set known RNAs aside and score the rest, for a species without a genome."""
    input:
        unpack(lambda w: samples.references(plan, w.sample)),
        model=lambda w: samples.model(plan, w.sample),
        lanes=lambda w: samples.reads(plan, w.sample),
    output:
        calls="results/samples/{sample}/calls.tsv",
        profile="results/samples/{sample}/profile.json",
    log:
        "results/logs/call_sample/{sample}.log",
    benchmark:
        "results/benchmarks/call_sample/{sample}.tsv"
    wildcard_constraints:
        sample=one_of(name for name, s in plan.samples.items() if not catalog.has(s, "genome")),
    conda:
        PYTHON_ENV
    threads: 4
    resources:
        **needs(mb=2000, minutes=30, mb_per_input_mb=12),
    params:
        code=code_of("samples/call_sample"),
        stamps=lambda w: stamps_of([*samples.reads(plan, w.sample), samples.model(plan, w.sample)]),
        known=lambda w: plan.known_rnas(plan.samples[w.sample]),
        tracks=lambda w: plan.repeat_track(plan.samples[w.sample]),
        alignment_files=list(ALIGNMENT_FILES.values()),
        reading=lambda w: [vars(lane.options) for lane in samples.lanes(plan, w.sample)],
        species=lambda w: plan.samples[w.sample],
        max_loci=config["sample_max_loci"],
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/samples/call_sample.py"


use rule call_sample as call_and_align_sample with:
    output:
        **ALIGNMENT_FILES,
        calls="results/samples/{sample}/calls.tsv",
        profile="results/samples/{sample}/profile.json",
    wildcard_constraints:
        sample=one_of(name for name, s in plan.samples.items() if catalog.has(s, "genome")),
    resources:
        # Room for a mammal's index, and for reads that have six loci on average.
        **needs(5000, 30, mb_per_input_mb=20, minutes_per_input_mb=0.2),


rule tabulate_samples:
    """Write the count matrix, the transposon families and each library's figures."""
    input:
        [files.values() for files in samples.results(plan).values()],
        captions=PACKAGE / "study/captions.yaml",
    output:
        **{
            name: report(file, category="Samples")
            for name, file in study_outputs("samples").items()
        },
    log:
        "results/logs/tabulate_samples.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=15, mb_per_input_mb=2),
    params:
        code=code_of("samples/tabulate_samples"),
        files=samples.results(plan),
    script:
        "../../workflow_scripts/steps/samples/tabulate_samples.py"
