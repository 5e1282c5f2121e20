rule call_sample:
    """Set known RNAs aside and score the rest, for a species without a genome."""
    input:
        unpack(lambda w: plan.sample_inputs(w.sample)),
        lanes=lambda w: [lane.reads for lane in plan.lanes(w.sample)],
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
        adapters=lambda w: [lane.adapter or None for lane in plan.lanes(w.sample)],
        species=lambda w: plan.samples[w.sample],
        max_loci=config["sample_max_loci"],
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/samples/call_sample.py"


use rule call_sample as call_and_align_sample with:
    output:
        calls="results/samples/{sample}/calls.tsv",
        profile="results/samples/{sample}/profile.json",
        clusters="results/samples/{sample}/clusters.bed",
        bam="results/samples/{sample}/alignments.bam",
        bam_index="results/samples/{sample}/alignments.bam.bai",
    wildcard_constraints:
        sample=one_of(name for name, s in plan.samples.items() if catalog.has(s, "genome")),
    resources:
        # Room for a mammal's index, and for reads that have six loci on average.
        **needs(5000, 30, mb_per_input_mb=20, minutes_per_input_mb=0.2),


rule tabulate_samples:
    """Write the count matrix, the transposon families and each library's figures."""
    input:
        lambda w: contents.inputs("samples"),
    output:
        [report(file, category="Samples") for file in tables("samples") + figures("samples")],
    log:
        "results/logs/tabulate_samples.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=15, mb_per_input_mb=2),
    params:
        code=code_of("samples/tabulate_samples"),
        files=lambda w: contents.files["samples"],
    script:
        "../../workflow_scripts/steps/samples/tabulate_samples.py"
