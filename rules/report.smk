rule score_predictions:
    """Join the folds' predictions, and measure every method with bootstrap intervals."""
    input:
        folds=lambda w: expand(
            "results/folds/{study}/{species}/{protocol}/{fold}.tsv",
            fold=range(config[w.study]["folds"]),
            **w,
        ),
    output:
        predictions="results/predictions/{study}/{species}/{protocol}.tsv",
        scores="results/scores/{study}/{species}/{protocol}.tsv",
    log:
        "results/logs/score_predictions/{study}/{species}/{protocol}.log",
    wildcard_constraints:
        study="luo2016|ipirid",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=10),
    params:
        code=code_of("report/score_predictions"),
        seed=config["seed"],
    script:
        "../workflow_scripts/steps/report/score_predictions.py"


rule tabulate_luo2016:
    """Write the paper's tables and figures."""
    input:
        lambda w: contents.inputs("luo2016"),
        published=PUBLISHED,
    output:
        [
            report(file, category="Luo et al. 2016")
            for file in tables("luo2016") + figures("luo2016")
        ],
    log:
        "results/logs/tabulate_luo2016.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=5),
    params:
        code=code_of("luo2016/tabulate_luo2016"),
        files=lambda w: contents.files["luo2016"],
        published_as=lambda w: contents.setting("published_as", "luo2016"),
        features=LUO["features"],
    script:
        "../workflow_scripts/steps/luo2016/tabulate_luo2016.py"


rule tabulate_ipirid:
    """Write the paper's tables and figures."""
    input:
        lambda w: contents.inputs("ipirid"),
        published=PUBLISHED,
    output:
        [report(file, category="IpiRId") for file in tables("ipirid") + figures("ipirid")],
    log:
        "results/logs/tabulate_ipirid.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=5),
    params:
        code=code_of("ipirid/tabulate_ipirid"),
        files=lambda w: contents.files["ipirid"],
        published_as=lambda w: contents.setting("published_as", "ipirid"),
        assemblies=lambda w: contents.setting("assembly", "ipirid"),
        rule_derived=lambda w: [
            s for s in contents.files["ipirid"] if not catalog.among(s, "pirnas", "positives")
        ],
        kernels=plan.kernels,
    script:
        "../workflow_scripts/steps/ipirid/tabulate_ipirid.py"


rule tabulate_benchmark:
    """Write the benchmark's tables and figures."""
    input:
        lambda w: contents.inputs("benchmark"),
        published=PUBLISHED,
    output:
        [report(file, category="Benchmark") for file in tables("benchmark") + figures("benchmark")],
    log:
        "results/logs/tabulate_benchmark.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=5),
    params:
        code=code_of("benchmark/tabulate_benchmark"),
        files=lambda w: contents.files["benchmark"],
        published_as=lambda w: contents.setting("published_as", "benchmark"),
    script:
        "../workflow_scripts/steps/benchmark/tabulate_benchmark.py"


rule audit_datasets:
    """Look in every data set for repeats, conflicts, similarity across folds and shortcuts."""
    input:
        lambda w: contents.audited(),
    output:
        report("results/tables/audit.tsv", category="Audit"),
    log:
        "results/logs/audit_datasets.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=700, minutes=5),
    params:
        code=code_of("report/audit_datasets"),
    script:
        "../workflow_scripts/steps/report/audit_datasets.py"


rule gather_metrics:
    """Write every figure of every study as one long table."""
    input:
        scores=lambda w: contents.scores(),
        published=PUBLISHED,
    output:
        report("results/tables/metrics.tsv", category="All metrics"),
    log:
        "results/logs/gather_metrics.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=300, minutes=5),
    params:
        code=code_of("report/gather_metrics"),
        published_as=lambda w: contents.setting("published_as"),
    script:
        "../workflow_scripts/steps/report/gather_metrics.py"


rule write_report:
    """Put the answer, the tables, the figures and their provenance on one page."""
    input:
        metrics=rules.gather_metrics.output[0],
        contents=lambda w: contents.tables_and_figures()
        + (rules.audit_datasets.output if contents.audited() else []),
    output:
        "results/report.html",
    log:
        "results/logs/write_report.log",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=300, minutes=5),
    params:
        code=code_of("report/write_report", "report/page.html", "report/contents.yaml"),
        on_own_data=lambda w: contents.on_own_data(),
        simulated=lambda w: [name for name, flag in contents.setting("simulated").items() if flag],
        missing=outcome.failed_run().get("missing", []),
        records=lambda w: contents.source_records(),
        settings=lambda w: contents.engines(),
    script:
        "../workflow_scripts/steps/report/write_report.py"
