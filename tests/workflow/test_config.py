import re

import pytest
import yaml

from helpers import PROJECT, snakemake
from pirnascope import code_hash
from pirnascope.io.annotations import STATED_FORMATS
from pirnascope.workflow import jobs
from pirnascope.workflow.configuration import load_config
from pirnascope.workflow.plan import Plan
from pirnascope.workflow.sources import Catalog


def plan(user):
    config = load_config(user)
    return Plan(config, Catalog(config))


@pytest.mark.parametrize(
    ("user", "message"),
    [
        ({"spieces": ["fly"]}, "unknown config key 'spieces': did you mean 'species'"),
        ({"luo2016": {"model": {"tree": 5}}}, "'luo2016.model.tree': did you mean 'trees'"),
        ({"catalog": {"fly": {"genom": "x"}}}, "did you mean 'genome'"),
        ({"species": "flie"}, "did you mean 'fly'"),
        ({"luo2016": {"folds": 1}}, "luo2016.folds"),
        ({"ipirid": {"kernels": {"a_myb": {"windw": 5000}}}}, "did you mean 'window'"),
        ({"ipirid": {"kernels": {"mine": {"class": "positions"}}}}, "needs 'tracks'"),
        (
            {"ipirid": {"kernels": {"mine": {"class": "positions", "tracks": ["H3K9me4"]}}}},
            "did you mean 'H3K9me3'",
        ),
        (
            {"catalog": {"fly": {"genome": "gone.fa"}}},
            "catalog.fly.genome: there is no file gone.fa",
        ),
        ({"species": ["new"], "catalog": {"new": {}}}, "catalog.new needs"),
        (
            {"species": ["new"], "catalog": {"new": {"positives": __file__, "model": "gone"}}},
            "catalog.new.model",
        ),
        ({"catalog": {"fly": {"genome": {"parts": [__file__] * 2}}}}, "lists one file twice"),
        ({"catalog": {"fly": {"genome": {"parts": [__file__], "url": "a"}}}}, "for each of the"),
        ({"catalog": {"fly": {"library": {"parts": [__file__]}}}}, "must be one file"),
        ({"mirror": "gone"}, "is not a folder"),
        ({"samples": "gone.csv"}, "gone.csv: No such file"),
    ],
)
def test_a_bad_config_gets_one_line(user, message):
    with pytest.raises(SystemExit, match=re.escape(message)) as stop:
        plan(user)
    assert "\n" not in stop.value.code


def test_numbers_and_booleans_may_arrive_as_text():
    mkl = {"C": "1e-1", "regularisation": ["1", "10"]}
    kernels = {"a_myb": {"window": "500"}}
    config = load_config(
        {"seed": "7", "offline": "True", "ipirid": {"mkl": mkl, "kernels": kernels}}
    )
    assert (config["seed"], config["offline"]) == (7, True)
    assert config["ipirid"]["mkl"] == {"C": 0.1, "regularisation": [1, 10], "norm": "l2"}
    assert config["ipirid"]["kernels"]["a_myb"]["window"] == 500


def test_a_users_source_inherits_nothing_from_the_one_it_replaces():
    catalog = plan({"catalog": {"human": {"positives": {"path": __file__}}}}).catalog
    source = catalog.sources[catalog.file("human", "positives").split("/")[-1]]
    assert (source.addresses, source.checksum) == ((__file__,), None)
    assert not catalog.has("human", "positive_hits")
    assert catalog.setting("human", "published_as") is None


def test_the_catalog_fits_its_schema_and_the_mirrors_manifest(mirror):
    entries = load_config({})["catalog"]
    everything = {"species": list(entries), "catalog": entries, "models": ["known_rnas"]}
    sources = plan(everything).catalog.sources.values()
    rows = (line.split("\t") for line in (mirror / "MANIFEST.tsv").read_text().splitlines())
    manifest = {
        path: (f"sha256:{checksum}", (url,) if url else ()) for path, checksum, url, _ in rows
    }
    mirrored = [source for source in sources if source.mirror_path in manifest]
    assert len(mirrored) > 30
    assert all((s.checksum, s.addresses) == manifest[s.mirror_path] for s in mirrored)


@pytest.mark.parametrize(
    ("config", "rules"),
    [
        ({}, "tabulate_luo2016 tabulate_ipirid tabulate_benchmark"),
        (
            {
                "species": ["simulated"],
                "catalog": {"simulated": {"repeat_finder": "repeatmasker"}},
                "luo2016": {"aligner": "seqmap"},
            },
            "run_repeatmasker align_with_seqmap",
        ),
    ],
)
def test_dry_runs_work_offline(tmp_path, config, rules):
    output = snakemake(tmp_path, config | {"offline": True}, "--dry-run", "--quiet", "rules")
    assert all(rule in output for rule in rules.split())
    assert "Exception" not in output


@pytest.mark.parametrize(
    ("module", "rerun"),
    [
        ("papers/luo2016/trees.py", ["luo2016/predict_luo_fold"]),
        ("genome/bowtie_index.py", ["reference/build_index"]),
        ("genome/blast.py", []),
        ("genome/bowtie.py", []),
    ],
)
def test_a_jobs_code_is_what_it_imports(monkeypatch, module, rerun):
    steps = ["luo2016/predict_luo_fold", "reference/build_index"]
    before, text = {step: jobs.code_of(step) for step in steps}, code_hash._text
    edited = code_hash.PACKAGE / module
    monkeypatch.setattr(code_hash, "_text", lambda path: text(path) + str(path == edited or ""))
    monkeypatch.setattr(jobs, "code_hash", code_hash.code_hash.__wrapped__)
    assert [step for step in steps if jobs.code_of(step) != before[step]] == rerun


@pytest.mark.parametrize("role", ["positives", "negatives", "imbalanced_negatives"])
def test_a_users_labels_never_count_as_the_authors(role):
    assert plan({}).catalog.has_authors_labels("fly")
    assert (
        plan({"catalog": {"fly": {role: __file__}}}).catalog.setting("fly", "published_as") is None
    )
    claimed = plan({"catalog": {"fly": {role: __file__, "published_as": "fly"}}}).catalog
    assert claimed.has_authors_labels("fly") == (role == "imbalanced_negatives")


def test_the_mirror_has_every_file_of_the_config_named_after_it(mirror, tmp_path):
    config = yaml.safe_load((PROJECT / "config/mirrored.yaml").read_text())
    output = snakemake(tmp_path, config | {"mirror": str(mirror)}, "--dry-run")
    sources, files = plan(config).catalog.sources, re.findall(r"wildcards: file=(\S+)", output)
    assert len(files) > 40
    assert all(sources[file].mirror_copies(str(mirror)) for file in files)


def test_the_schema_lists_the_annotation_formats():
    schema = yaml.safe_load((PROJECT / "config/schema.yaml").read_text())
    assert set(schema["$defs"]["source"]["properties"]["format"]["enum"]) == set(STATED_FORMATS)


def test_conda_environments_are_pinned_like_the_requirements():
    pins = set((PROJECT / "requirements.txt").read_text().splitlines())
    for path in (PROJECT / "envs").glob("*.yaml"):
        for dependency in yaml.safe_load(path.read_text())["dependencies"]:
            assert (
                set(dependency["pip"]) <= pins
                if isinstance(dependency, dict)
                else "=" in dependency
            )
