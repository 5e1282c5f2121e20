rule reserve_report:
    """Let the joined files be asked for by name, and be missed. The handlers below fill them."""
    input:
        ALL_STUDIES,
    output:
        touch(REPORT),
        report(touch([METRICS, AUDIT] if plan.experiments() else METRICS), category="All studies"),
    localrule: True


rule report:
    """Build nothing, and so let the handlers below join the studies that have finished."""
    input:
        [],


onstart:
    this_run.start(workflow.dag.needrun_jobs())


onsuccess:
    this_run.finish(succeeded=True)


onerror:
    this_run.finish(succeeded=False)
