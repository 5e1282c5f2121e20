PANEL_FILES = {name: catalog.file(PANEL, name) for name in plan.studies["panel"]}
PANEL_RECORDS = {name: catalog.records(PANEL, name)[0] for name in PANEL_FILES}
RELEASED_MODELS = {
    species: str(ROOT / f"resources/models_0.1.0/{species}.model")
    for species in ("human", "mouse", "fly")
}


rule score_panel:
    """Call real libraries and mixtures of them, beside the length rule and the 0.1.0 models."""
    input:
        PANEL_FILES.values(),
        PANEL_RECORDS.values(),
        RELEASED_MODELS.values(),
        SHIPPED_MODELS.values(),
        PACKAGE / "library/known_rnas.npz",
        captions=PACKAGE / "papers/benchmark/panel_captions.yaml",
    output:
        **{
            name: report(file, category="Benchmark")
            for name, file in study_outputs("panel").items()
        },
    log:
        "results/logs/score_panel.log",
    benchmark:
        "results/benchmarks/score_panel.tsv"
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=2000, minutes=10),
    params:
        code=code_of("benchmark/score_panel"),
        panel=config["panel"],
        files=PANEL_FILES,
        records=PANEL_RECORDS,
        released=RELEASED_MODELS,
        seed=config["seed"],
    script:
        "../../workflow_scripts/steps/benchmark/score_panel.py"
