GENOME = "results/reference/{species}/genome.fa"
TRACK = "results/reference/{species}/tracks/{track}.npz"
REPEATS = "results/reference/{species}/tracks/repeats.npz"
CHECKED = "results/reference/{species}/checked"


rule prepare_genome:
    """Write the genome as plain, indexed FASTA."""
    input:
        lambda w: catalog.file(w.species, "genome"),
    output:
        fasta=GENOME,
        index="results/reference/{species}/genome.fa.fai",
    log:
        "results/logs/prepare_genome/{species}.log",
    benchmark:
        "results/benchmarks/prepare_genome/{species}.tsv"
    priority: 10
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=10, mb_per_input_mb=3),
    params:
        code=code_of("reference/prepare_genome"),
    script:
        "../workflow_scripts/steps/reference/prepare_genome.py"


rule prepare_track:
    """Read an annotation file, lift it if it has a chain, and check it against the genome."""
    input:
        genome=GENOME,
        files=lambda w: catalog.files(w.species, w.track),
        records=lambda w: [
            catalog.record(w.species, role) for role in catalog.with_chain(w.species, w.track)
        ],
    output:
        track=TRACK,
        record="results/reference/{species}/tracks/{track}.json",
    log:
        "results/logs/prepare_track/{species}/{track}.log",
    benchmark:
        "results/benchmarks/prepare_track/{species}/{track}.tsv"
    priority: 10
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=15, mb_per_input_mb=1),
    params:
        code=code_of("reference/prepare_track"),
        select=lambda w: catalog.selection(w.species, w.track),
    script:
        "../workflow_scripts/steps/reference/prepare_track.py"


rule find_landmarks:
    """Make the centromere and telomere tracks."""
    input:
        genome=GENOME,
        tables=lambda w: [
            plan.track(w.species, role) for role in catalog.among(w.species, "gaps", "centromeres")
        ],
    output:
        centromere="results/reference/{species}/tracks/centromere.npz",
        telomere="results/reference/{species}/tracks/telomere.npz",
    log:
        "results/logs/find_landmarks/{species}.log",
    priority: 10
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=5),
    params:
        code=code_of("reference/find_landmarks"),
        centromere_ends=lambda w: catalog.setting(w.species, "centromere_ends"),
    script:
        "../workflow_scripts/steps/reference/find_landmarks.py"


rule check_inputs:
    """Hold back a species' first long jobs until all its files have been read without fault."""
    input:
        lambda w: [plan.track(w.species, name) for name in catalog.tracks(w.species)],
        rules.find_landmarks.output,
        lambda w: contents.checked_first(w.species),
    output:
        CHECKED,
    log:
        "results/logs/check_inputs/{species}.log",
    # Once written, the file has no rule, so a new track does not rebuild the index. ancient() is no
    # substitute: Snakemake then skips downstream jobs that are due for reasons of their own.
    wildcard_constraints:
        species=one_of(s for s in plan.species if not Path(CHECKED.format(species=s)).exists()),
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=100, minutes=1),
    shell:
        "touch {output:q} 2>{log:q}"


rule index_genome:
    """Build Bowtie's index."""
    input:
        fasta=GENOME,
        checked=CHECKED,
    output:
        directory("results/reference/{species}/bowtie"),
    log:
        "results/logs/index_genome/{species}.log",
    benchmark:
        "results/benchmarks/index_genome/{species}.tsv"
    conda:
        PYTHON_ENV
    threads: 8
    resources:
        **needs(mb=1000, minutes=10, mb_per_input_mb=3, minutes_per_input_mb=0.06),
    params:
        code=code_of("reference/build_index"),
    script:
        "../workflow_scripts/steps/reference/build_index.py"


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
        "../workflow_scripts/steps/ipirid/draw_targets.py"


ruleorder: find_landmarks > prepare_track
