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
