LUO_DATASET = "results/datasets/{species}/luo2016.tsv"
IPIRID_DATASET = "results/datasets/{species}/ipirid.tsv"
IPIRID_LOCI = "results/datasets/{species}/ipirid_loci.tsv"


rule cut_pseudo_pirnas:
    """Cut other ncRNAs into pieces as long as the piRNAs that match a transposon."""
    input:
        ncrnas="results/sequences/{species}/ncrnas.tsv",
        hits=lambda w: plan.hits(w.species, plan.luo.pirna_role(w.species)),
        repeats="results/reference/{species}/tracks/repeats.json",
    output:
        "results/sequences/{species}/pseudo_pirnas.tsv",
    log:
        "results/logs/cut_pseudo_pirnas/{species}.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=1500, minutes=10, mb_per_input_mb=5),
    params:
        code=code_of("luo2016/cut_pseudo_pirnas"),
        per_pirna=config["luo2016"]["candidates_per_pirna"],
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/luo2016/cut_pseudo_pirnas.py"


rule match_classes:
    """Keep equally many aligned piRNAs and pseudo piRNAs at each length."""
    input:
        pirnas=lambda w: SEQUENCES.format(species=w.species, role=plan.luo.pirna_role(w.species)),
        pseudo=rules.cut_pseudo_pirnas.output[0],
        hits=lambda w: plan.luo.hit_tables(w.species),
    output:
        positives="results/sequences/{species}/constructed_positives.tsv",
        negatives="results/sequences/{species}/constructed_negatives.tsv",
        counts="results/datasets/{species}/luo2016_lengths.tsv",
    log:
        "results/logs/match_classes/{species}.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=10, mb_per_input_mb=10),
    params:
        code=code_of("luo2016/match_classes"),
        min_pairs=lambda w: catalog.setting(w.species, "min_pairs"),
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/luo2016/match_classes.py"


rule assemble_luo_dataset:
    """Label the two classes, and add each sequence's transposon target."""
    input:
        classes=lambda w: plan.luo.classes(w.species),
        hits=lambda w: plan.luo.hit_tables(w.species),
    output:
        LUO_DATASET,
    log:
        "results/logs/assemble_luo_dataset/{species}.log",
    priority: 10
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=5, mb_per_input_mb=20),
    params:
        code=code_of("luo2016/assemble_luo_dataset"),
        min_pairs=lambda w: catalog.setting(w.species, "min_pairs"),
    script:
        "../../workflow_scripts/steps/luo2016/assemble_luo_dataset.py"


rule pool_ipirid_sequences:
    """Pool the piRNAs and each kind of negative, without repeats."""
    input:
        lambda w: plan.ipirid.kinds(w.species).values(),
    output:
        "results/sequences/{species}/pooled.tsv",
    log:
        "results/logs/pool_ipirid_sequences/{species}.log",
    priority: 10
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=500, minutes=5, mb_per_input_mb=20),
    params:
        code=code_of("ipirid/pool_ipirid_sequences"),
        kinds=lambda w: plan.ipirid.kinds(w.species),
        min_pairs=lambda w: catalog.setting(w.species, "min_pairs"),
    script:
        "../../workflow_scripts/steps/ipirid/pool_ipirid_sequences.py"


rule assemble_ipirid_dataset:
    """Align the pool to the genome, hold some of each class out, and draw a balanced sample."""
    input:
        pooled=rules.pool_ipirid_sequences.output[0],
        kinds=lambda w: plan.ipirid.kinds(w.species).values(),
        genome=GENOME,
        index=rules.index_genome.output[0],
        mirna_positions=lambda w: plan.tracks(w.species, ["mirna_positions"]).values(),
    output:
        dataset=IPIRID_DATASET,
        loci=IPIRID_LOCI,
        counts="results/datasets/{species}/ipirid_counts.tsv",
    log:
        "results/logs/assemble_ipirid_dataset/{species}.log",
    benchmark:
        "results/benchmarks/assemble_ipirid_dataset/{species}.tsv"
    conda:
        PYTHON_ENV
    threads: 8
    resources:
        **needs(mb=1000, minutes=20, mb_per_input_mb=2.5),
    params:
        code=code_of("ipirid/assemble_ipirid_dataset"),
        kinds=lambda w: plan.ipirid.kinds(w.species),
        max_loci=config["ipirid"]["max_loci"],
        held_out_share=config["ipirid"]["held_out_share"],
        sample_size=lambda w: catalog.setting(w.species, "sample_size"),
        min_pairs=lambda w: catalog.setting(w.species, "min_pairs"),
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/ipirid/assemble_ipirid_dataset.py"


rule derive_pirnas:
    """Take as piRNAs a library's reads of the right length that match no known RNA."""
    input:
        reads=lambda w: catalog.file(w.species, "library"),
        known=lambda w: plan.known_rnas(w.species).values(),
    output:
        "results/sequences/{species}/pirnas.tsv",
    log:
        "results/logs/derive_pirnas/{species}.log",
    wildcard_constraints:
        species=one_of(s for s in plan.species if not catalog.has(s, "pirnas")),
    priority: 10
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=800, minutes=10, mb_per_input_mb=5),
    params:
        code=code_of("ipirid/derive_pirnas"),
        known=lambda w: plan.known_rnas(w.species),
        lengths=lambda w: catalog.setting(w.species, "pirna_lengths"),
    script:
        "../../workflow_scripts/steps/ipirid/derive_pirnas.py"


ruleorder: derive_pirnas > collect_sequences
