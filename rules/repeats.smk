rule blast_repeats:
    """Search one shard of the genome with the species' consensus library."""
    input:
        genome=GENOME,
        library=lambda w: catalog.file(w.species, "repeat_library"),
    output:
        temp("results/repeats/{species}/blast/{shard}.npz"),
    log:
        "results/logs/blast_repeats/{species}/{shard}.log",
    benchmark:
        "results/benchmarks/blast_repeats/{species}/{shard}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1000, minutes=15, minutes_per_input_mb=0.1),
    params:
        code=code_of("repeats/blast_repeats"),
        shards=lambda w: catalog.setting(w.species, "shards"),
    script:
        "../workflow_scripts/steps/repeats/blast_repeats.py"


rule cut_tiles:
    """Write one shard of the genome as FASTA, for RepeatMasker."""
    input:
        genome=GENOME,
    output:
        temp("results/repeats/{species}/repeatmasker/{shard}.fa"),
    log:
        "results/logs/cut_tiles/{species}/{shard}.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=10),
    params:
        code=code_of("repeats/cut_tiles"),
        shards=lambda w: catalog.setting(w.species, "shards"),
    script:
        "../workflow_scripts/steps/repeats/cut_tiles.py"


rule warm_up_repeatmasker:
    """Let a new RepeatMasker build its shared library once: parallel shards would race for it."""
    output:
        touch("results/repeats/repeatmasker_is_ready"),
    log:
        "results/logs/warm_up_repeatmasker.log",
    shadow:
        "minimal"
    conda:
        "../envs/repeatmasker.yaml"
    resources:
        **needs(mb=4000, minutes=60),
    shell:
        r"""
        exec >{log:q} 2>&1
        export BLAST_USAGE_REPORT=false
        printf '>any#Unknown\nGATTACAGGCTTAACGTCCATGAGTCTGCAATCGGATACCTTGAGCATGC\n' | tee library.fa >tile.fa
        RepeatMasker -engine rmblast -pa 1 -lib library.fa tile.fa
        """


rule run_repeatmasker:
    """Mask one shard with the species' consensus library."""
    input:
        tiles=rules.cut_tiles.output[0],
        ready=rules.warm_up_repeatmasker.output[0],
        library=lambda w: catalog.file(w.species, "repeat_library"),
    output:
        "results/repeats/{species}/repeatmasker/{shard}.fa.out",
    log:
        "results/logs/run_repeatmasker/{species}/{shard}.log",
    benchmark:
        "results/benchmarks/run_repeatmasker/{species}/{shard}.tsv"
    shadow:
        "minimal"
    conda:
        "../envs/repeatmasker.yaml"
    threads: 4  # RMBlast uses four for each -pa
    resources:
        **needs(mb=4000, minutes=30, minutes_per_input_mb=5),
    shell:
        """
        exec >{log:q} 2>&1
        if [ ! -s {input.tiles:q} ]; then
            touch {output:q}
            exit
        fi
        export BLAST_USAGE_REPORT=false
        gzip -dcf <{input.library:q} >library.fa
        RepeatMasker -engine rmblast -pa 1 -lib library.fa -dir "$(dirname {output:q})" {input.tiles:q}
        """


rule join_repeats:
    """Join the shards into the repeat track of a species that supplied none."""
    input:
        lambda w: expand(
            (
                rules.blast_repeats.output
                if catalog.setting(w.species, "repeat_finder") == "blast"
                else rules.run_repeatmasker.output
            ),
            species=w.species,
            shard=range(catalog.setting(w.species, "shards")),
        ),
    output:
        track=REPEATS,
        record="results/reference/{species}/tracks/repeats.json",
    log:
        "results/logs/join_repeats/{species}.log",
    wildcard_constraints:
        species=one_of(filter(plan.finds_repeats, plan.species)),
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=10, mb_per_input_mb=10),
    params:
        code=code_of("repeats/join_repeats"),
        finder=lambda w: catalog.setting(w.species, "repeat_finder"),
    script:
        "../workflow_scripts/steps/repeats/join_repeats.py"


rule extract_transposons:
    """Write every transposon copy in the genome as FASTA."""
    input:
        genome=GENOME,
        repeats=REPEATS,
    output:
        "results/repeats/{species}/transposons.fa",
    log:
        "results/logs/extract_transposons/{species}.log",
    benchmark:
        "results/benchmarks/extract_transposons/{species}.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=600, minutes=10, mb_per_input_mb=1.5),
    params:
        code=code_of("repeats/extract_transposons"),
    script:
        "../workflow_scripts/steps/repeats/extract_transposons.py"


use rule index_genome as index_transposons with:
    input:
        fasta=rules.extract_transposons.output[0],
    output:
        directory("results/repeats/{species}/bowtie"),
    log:
        "results/logs/index_transposons/{species}.log",
    benchmark:
        "results/benchmarks/index_transposons/{species}.tsv"


rule align_with_bowtie:
    """Find each sequence's closest transposon."""
    input:
        sequences=SEQUENCES,
        index=rules.index_transposons.output[0],
    output:
        "results/hits/{species}/bowtie/{role}.tsv",
    log:
        "results/logs/align_with_bowtie/{species}/{role}.log",
    benchmark:
        "results/benchmarks/align_with_bowtie/{species}/{role}.tsv"
    conda:
        PYTHON_ENV
    threads: 8
    resources:
        **needs(mb=3000, minutes=30, mb_per_input_mb=10, minutes_per_input_mb=2),
    params:
        code=code_of("repeats/align_with_bowtie"),
        mismatches=config["luo2016"]["mismatches"],
    script:
        "../workflow_scripts/steps/repeats/align_with_bowtie.py"


rule align_with_seqmap:
    """List every transposon hit of each sequence, with the paper's own aligner."""
    input:
        sequences=SEQUENCES,
        transposons=rules.extract_transposons.output[0],
    output:
        hits="results/hits/{species}/seqmap/{role}.tsv",
        probes=temp("results/hits/{species}/seqmap/{role}.fa"),
    log:
        "results/logs/align_with_seqmap/{species}/{role}.log",
    benchmark:
        "results/benchmarks/align_with_seqmap/{species}/{role}.tsv"
    conda:
        "../envs/seqmap.yaml"
    resources:
        **needs(mb=8000, minutes=60, minutes_per_input_mb=1),
    params:
        mismatches=config["luo2016"]["mismatches"],
    shell:
        r"""
        exec >{log:q} 2>&1
        awk -F '\t' 'NR > 1 {{print ">" NR "\n" $2}}' {input.sequences:q} >{output.probes:q}
        seqmap {params.mismatches} {output.probes:q} {input.transposons:q} {output.hits:q} /output_all_matches
        """


ruleorder: join_repeats > prepare_track
