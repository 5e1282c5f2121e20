rule download:
    """Fetch one source from the mirror, a local path or its addresses, and check it."""
    input:
        lambda wildcards: catalog.local_files(wildcards.file),
    output:
        data="resources/downloads/{file}",
        record="resources/downloads/records/{file}.json",
    log:
        "results/logs/download/{file}.log",
    wildcard_constraints:
        file="[^/]+",
    localrule: True
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=300, minutes=240),
        # Not in `params`: a new mirror or interpreter is no reason to fetch a file again.
        fetch=shlex.join(
            [
                sys.executable,
                str(SCRIPTS / "download/download.py"),
                config["mirror"] or "",
                str(config["offline"]),
            ]
        ),
    params:
        request=lambda wildcards: fetched.request(wildcards.file),
    shell:
        "{resources.fetch} {params.request:q} {output.data:q} {output.record:q} {log:q}"


rule simulate_example:
    """Write the files of the simulated species."""
    output:
        SIMULATED_FILES,
    log:
        "results/logs/simulate_example.log",
    conda:
        PYTHON_ENV
    resources:
        **needs(mb=300, minutes=5),
    params:
        code=code_of("download/simulate_example"),
        seed=config["seed"],
    script:
        "../workflow_scripts/steps/download/simulate_example.py"
