GENOME = "results/reference/{species}/genome.fa"
REPEATS = "results/reference/{species}/tracks/repeats.npz"


rule collect_sequences:
    """Read one source's sequences. Exons and ncRNAs may be positions in the genome."""
    input:
        files=lambda w: catalog.files(w.species, w.role),
        genome=lambda w: (
            [GENOME]
            if w.role in roles_holding("genes") and catalog.has(w.species, "genome")
            else []
        ),
    output:
        SEQUENCES,
    log:
        "results/logs/collect_sequences/{species}/{role}.log",
    wildcard_constraints:
        role=one_of(
            [
                *roles_holding("small RNAs", "RNAs", "genes"),
                *(r for s in plan.species for r in catalog.members(s, "decoys")),
            ]
        ),
    priority: 10
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=15, mb_per_input_mb=1),
    params:
        code=code_of("reference/collect_sequences"),
        parts=lambda w: catalog.parts(w.species, w.role),
        lengths=lambda w: catalog.setting(w.species, "exon_lengths") if w.role == "exons" else None,
    script:
        "../workflow_scripts/steps/reference/collect_sequences.py"


rule prepare_genome:
    """Write the genome as plain, indexed FASTA, without its alternative contigs."""
    input:
        lambda w: catalog.files(w.species, "genome"),
    output:
        fasta=GENOME,
        index="results/reference/{species}/genome.fa.fai",
        left_out=CONTIGS_LEFT_OUT,
    log:
        "results/logs/prepare_genome/{species}.log",
    benchmark:
        "results/benchmarks/prepare_genome/{species}.tsv"
    priority: 10
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=10, mb_per_input_mb=5, minutes_per_input_mb=0.02),
    params:
        code=code_of("reference/prepare_genome"),
        parts=lambda w: catalog.parts(w.species, "genome"),
        skip=lambda w: catalog.setting(w.species, "skip_contigs"),
    script:
        "../workflow_scripts/steps/reference/prepare_genome.py"


rule prepare_track:
    """Read an annotation file, lift it if it has a chain, and check it against the genome."""
    input:
        genome=GENOME,
        files=lambda w: catalog.files(w.species, w.track),
        records=lambda w: catalog.records(w.species, w.track),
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
        parts=lambda w: catalog.parts(w.species, w.track),
    script:
        "../workflow_scripts/steps/reference/prepare_track.py"


rule find_landmarks:
    """Make the centromere and telomere tracks."""
    input:
        genome=GENOME,
        tables=lambda w: plan.tracks(w.species, ["gaps", "centromeres"]).values(),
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
        tables=lambda w: plan.tracks(w.species, ["gaps", "centromeres"]),
        centromere_ends=lambda w: catalog.setting(w.species, "centromere_ends"),
    script:
        "../workflow_scripts/steps/reference/find_landmarks.py"


rule index_genome:
    """Build Bowtie's index."""
    input:
        fasta=GENOME,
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


ruleorder: find_landmarks > prepare_track
