FETCH = [sys.executable, str(SCRIPTS / "download.py")]
# Where a file comes from is no reason to fetch it again, so these stay out of `params`.
FETCH_OPTIONS = json.dumps({"mirror": config["mirror"], "offline": config["offline"]})


rule download:
    """Fetch one source from the mirror, a local path or its addresses, and check it."""
    input:
        lambda wildcards: catalog.local_files(wildcards.file),
    output:
        data=DOWNLOADS + "/{file}",
        record=DOWNLOADS + "/records/{file}.json",
    log:
        "results/logs/download/{file}.log",
    wildcard_constraints:
        file="[^/]+",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=300, minutes=240),
    params:
        source=lambda wildcards: catalog.as_json(wildcards.file),
    shell:
        "{FETCH:q} {params.source:q} {output.data:q} {output.record:q} {log:q} {FETCH_OPTIONS:q}"


rule simulate_example:
    """Write the files of the simulated species."""
    output:
        expand(SIMULATED + "/{name}", name=SIMULATED_FILES),
    log:
        "results/logs/simulate_example.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=300, minutes=5),
    params:
        code=code_of("simulate_example"),
        seed=config["seed"],
    script:
        "../workflow_scripts/simulate_example.py"
