"""The tutorial, followed as it is written. Its downloads are copied from the mirror."""

import html
import re
import shlex
import shutil
from pathlib import Path

import pytest

from helpers import PROJECT, blocks, shell
from pirnascope.io.tables import read_table

PAGE = PROJECT / "docs/tutorial.md"
NUMBER = re.compile(r"(?<!\w)\d[\d,]*(?:\.\d+)?")


def assert_says(text, lines):
    """The same words, and numbers within a fifth. A p-value may move further."""
    text, lines = (re.sub(r"p = [\d.e-]+", "p", each) for each in (text, lines))
    for line in lines.splitlines():
        found = re.search(f"({NUMBER.pattern})".join(map(re.escape, NUMBER.split(line))), text)
        assert found, line
        shown, stated = (
            [float(number.replace(",", "")) for number in numbers]
            for numbers in (found.groups(), NUMBER.findall(line))
        )
        assert shown == pytest.approx(stated, rel=0.2), line


def test_following_the_tutorial(mirror, tmp_path):
    downloads, analyse, rescale = blocks(PAGE, "sh")
    printed, findings = blocks(PAGE, "text")
    for command in downloads.splitlines()[1:]:
        name = Path(shlex.split(command)[2]).name
        shutil.copy(next(mirror.rglob(name)), tmp_path)
    (tmp_path / "embryos.csv").write_text(blocks(PAGE, "csv")[0])
    results = tmp_path / "embryos/results"

    assert_says(shell(analyse, tmp_path), printed)
    text = html.unescape(re.sub(r"<[^>]*>", "", (results / "report.html").read_text()))
    assert_says(text.split("stage5 against stage1")[1], findings)
    assert "Trimming, the same for all" in text
    families = read_table(results / "tables/samples_families.tsv")["family"]
    assert set(families[:6]) == {"Doc", "F-element", "roo"}
    changes = read_table(results / "tables/samples_differences.tsv")
    assert not (changes.query("condition == 'stage3'")["adjusted_p"] < 0.05).any()

    shell(rescale, tmp_path)
    assert "call_sample" not in (results / "logs/analyse.log").read_text()
    changes = read_table(results / "tables/samples_differences.tsv")
    later = changes.query("condition == 'stage5' and baseline == 'stage1' and level == 'family'")
    assert abs(later["log2_fold_change"].median()) < 1
