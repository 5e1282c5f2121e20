import shutil
from types import SimpleNamespace

import pytest

from helpers import snakemake
from pirnascope.workflow.configuration import load_config
from pirnascope.workflow.forecast import forecast
from pirnascope.workflow.plan import Plan
from pirnascope.workflow.sources import Catalog


class Wildcards(dict):
    __getattr__ = dict.__getitem__


def forecast_of_the_index(**user):
    config = load_config({"species": ["human"]} | user)
    plan = Plan(config, Catalog(config))
    [file] = plan.catalog.file_names("human", "genome")
    jobs = [("download", {"file": file}), ("index_genome", {"species": "human"})]
    return forecast(
        [SimpleNamespace(name=n, wildcards=Wildcards(w), output=["new"]) for n, w in jobs], plan
    )


def test_downloads_and_needs_are_told_and_a_small_disk_can_be_overruled(monkeypatch):
    monkeypatch.delenv("PIRNASCOPE_MIRROR", raising=False)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2e9))
    with pytest.raises(SystemExit, match=r"needs about 4\.\d GB of disk, but 2.0 GB is free"):
        forecast_of_the_index()
    text = forecast_of_the_index(check_disk=False)
    assert "hg38.fa.gz (about 9" in text
    assert "min of CPU time, 8." in text


def test_a_run_that_would_not_fit_starts_no_job(tmp_path):
    huge = {"url": "http://127.0.0.1:1/genome.fa.gz", "size_mb": 1e9}
    config = {"species": ["mine"], "catalog": {"mine": {"genome": huge, "model": "fly"}}}
    output = snakemake(tmp_path, config, "results/reference/mine/bowtie", expect=1)
    assert "Error: this run needs about" in output
    assert "Traceback" not in output
    assert "local_mem_mb=" in output
    assert not list(tmp_path.glob("results/logs/**/*.log"))
    assert not list(tmp_path.glob(".snakemake/locks/*"))
