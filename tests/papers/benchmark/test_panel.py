import numpy as np
import pytest

from helpers import PROJECT
from pirnascope.io.fasta import write_fasta
from pirnascope.papers.benchmark import panel
from pirnascope.papers.benchmark.panel_tables import tabulate
from populations import footprints, pirnas

FACTS = {
    "gonad": {"use": "tune", "truth": "piRNA", "pirna_lengths": [24, 32], "species": "mouse"},
    "soma": {"use": "test", "truth": "none", "nearest": "mouse"},
    "broken": {},
}


@pytest.fixture(scope="module")
def members(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("panel"), np.random.default_rng(0)
    files = {name: str(folder / f"{name}.fa") for name in FACTS}
    for name, reads in (("gonad", pirnas(rng, 3000)), ("soma", footprints(rng, 3000))):
        write_fasta(((f"read{n}", read) for n, read in enumerate(reads)), files[name])
    (folder / "broken.fa").write_text("@a\nACGT\n+\nI")
    released = {"mouse": str(PROJECT / "resources/models_0.1.0/mouse.model")}
    return panel.read_members(FACTS, files, released)


def test_a_mixture_has_the_share_that_it_says(members):
    found, _ = members
    library, pirna_counts = panel.mix(found["gonad"], found["soma"].library, 0.1, seed=1)
    assert pirna_counts.sum() / library.counts.sum() == pytest.approx(0.1, abs=0.001)
    from_gonad = np.isin(library.sequences, found["gonad"].library.sequences)
    assert ((pirna_counts > 0) == from_gonad).all()


def test_the_tables_set_the_calls_beside_the_length_rule(members):
    found, refused = members
    pairs = [{"pirnas": "gonad", "others": others, "model": False} for others in ("soma", "broken")]
    outputs = tabulate(panel.score_libraries(found), panel.score_mixtures(found, pairs, 1), refused)
    libraries = outputs["panel_libraries"].set_index("library")
    assert libraries.loc["gonad", "without_model"] > 0.95
    assert libraries.loc["soma", ["without_model", "backwards"]].tolist() == [0, 0]
    assert libraries.loc["soma", "length_rule"] > 0.95
    assert "broken" in libraries.loc["broken", "note"]
    half = outputs["panel_mixtures"].set_index("share").loc[0.5]
    assert half["use"] == "test"
    assert half["f1_length_rule"] == pytest.approx(2 / 3, abs=0.01)
    assert half["f1"] > 0.85


def test_a_panel_without_any_library_still_gives_its_tables():
    outputs = tabulate(panel.score_libraries({}), panel.score_mixtures({}, [], 1), {"a": "gone"})
    assert outputs["panel_libraries"]["note"].tolist() == ["gone"]
    assert outputs["panel_summary"].empty
