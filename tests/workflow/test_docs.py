"""The manual's examples, run as they are written."""

import os
import re
import shlex
import shutil
import sys

import pytest
import yaml

from helpers import PROJECT, TINY_LUO, blocks, shell, write_two_classes
from pirnascope.io.tables import read_table

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


@pytest.fixture(scope="module")
def desk(simulated, tmp_path_factory):
    """A checkout with the files that the examples name."""
    folder = tmp_path_factory.mktemp("desk")
    for name in (
        "Snakefile",
        "Makefile",
        ".python-version",
        "config",
        "profiles",
        "rules",
        "envs",
        "workflow_scripts",
        "pyproject.toml",
        "requirements.txt",
        "benchmarks",
    ):
        (folder / name).symlink_to(PROJECT / name)
    for name in ("resources/published", "resources/models_0.1.0"):
        shutil.copytree(PROJECT / name, folder / name)
    shutil.copytree(simulated, folder / "data")
    write_two_classes(folder / "data", 250)
    for name in ("reads", "ovary_1", "ovary_2", "head"):
        shutil.copy(simulated / "soma.fastq.gz", folder / f"{name}.fastq.gz")
    for page in PAGES:
        for block in blocks(page, "yaml") + blocks(page, "csv"):
            if name := re.match(r"# (\S+\.(?:yaml|csv))\n", block):
                (folder / name[1]).write_text(block)
    return folder


def test_adding_a_species_as_the_page_says(desk):
    page = PROJECT / "docs/new_species.md"
    (desk / "small.yaml").write_text(
        yaml.safe_dump(
            {"luo2016": TINY_LUO, "ipirid": {"folds": 2, "targets": {"count": 20}}, "offline": True}
        )
    )
    for command in "".join(blocks(page, "sh")).splitlines():
        # Fewer folds and trees are all that differs from the page.
        shell(command.replace("--configfile", "--configfile small.yaml"), desk)
    metrics = read_table(desk / "results/tables/metrics.tsv")
    assert set(metrics["study"] + " " + metrics["species"]) == {
        "luo2016 bee",
        "luo2016 wasp",
        "ipirid wasp",
    }
    assert {"kernel_enhancers", "kernel_tata_box", "kernel_te_binding"} <= set(metrics["method"])
    assert "pirnascope labelled itself" in (desk / "results/models/ant/reads.md").read_text()
    assert set(read_table(desk / "ant_calls.tsv")["call"]) >= {"piRNA", "other"}


def other_commands():
    pages = (page for page in PAGES if page.name not in ("new_species.md", "tutorial.md"))
    lines = "".join(block for page in pages for block in blocks(page, "sh")).splitlines()
    return list(dict.fromkeys(shlex.join(shlex.split(line, comments=True)) for line in lines))


@pytest.mark.parametrize("command", other_commands())
def test_every_other_command(desk, command):
    """Commands that run for minutes are planned here, and run by other tests or the benchmarks."""
    program, *arguments = shlex.split(command)
    if program in ("source", "pip") or program.endswith(".sh"):
        assert {"source": ".venv/bin/activate", "pip": "install ."}.get(program, "") == " ".join(
            arguments
        )
        assert not program.endswith(".sh") or os.access(PROJECT / program, os.X_OK)
    elif program in ("make", "snakemake") or arguments[0] == "run":
        assert shell(f"{command} --dry-run", desk)
    else:
        shell(command, desk)


def test_python_examples(desk):
    examples = [block for page in PAGES for block in blocks(page, "python")]
    assert examples
    for example in examples:
        assert shell(shlex.join([sys.executable, "-c", example]), desk)


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_wheel_works_outside_the_checkout(simulated, tmp_path):
    shell(
        "python -m pip install --no-index --no-build-isolation --no-deps --target site "
        + shlex.quote(str(PROJECT)),
        tmp_path,
    )
    site = {"PYTHONPATH": str(tmp_path / "site")}
    assert str(tmp_path) in shell(
        "python -c 'import pirnascope; print(pirnascope.__file__)'", tmp_path, **site
    )
    assert "piRNA" in shell(
        f"site/bin/pirnascope predict {simulated}/gonad_lane1.fastq.gz --species fly",
        tmp_path,
        **site,
    )
    analyse = f"site/bin/pirnascope analyse {simulated}/mutant_1.fastq.gz -o study"
    assert "mutant_1: piRNAs" in shell(analyse, tmp_path, **site)
    shell(
        "site/bin/pirnascope run results/reference/simulated/genome.fa --cores 1 "
        "--configfile config/demo.yaml",
        tmp_path,
        **site,
    )
    assert (tmp_path / "results/reference/simulated/genome.fa.fai").is_file()
    bundled = tmp_path / "site/pirnascope/bundled"
    assert (bundled / "profiles/default/config.yaml").is_file()
    assert os.access(bundled / "config/profiles/generic/status.sh", os.X_OK)
