import json
from pathlib import Path

import numpy as np
import pytest

from helpers import TINY_LUO, two_classes
from pirnascope.errors import InputError
from pirnascope.papers.saved_models import train_benchmark_model, train_luo_model
from pirnascope.read_model.model import load_model
from pirnascope.read_model.shipped import SHIPPED_MODELS

FEATURES = {"spectrum": {"k": 2}, "pssm": {}}
STORED = Path(__file__).with_name("format1")


@pytest.mark.parametrize(
    "method", ["pirnascope", "direct svm", "direct logistic", "ensemble forest"]
)
def test_a_saved_model_scores_the_same(tmp_path, method):
    data, reads = two_classes(100), two_classes(20, seed=1)["sequence"].tolist()
    if method == "pirnascope":
        model = train_benchmark_model(data, 1, 1)
    else:
        name, classifier = method.split()
        model = train_luo_model(
            data, name, FEATURES, TINY_LUO["model"] | {"classifier": classifier}, 1
        )
    model.save(tmp_path / "model")
    assert (load_model(tmp_path / "model").score(reads) == model.score(reads)).all()


@pytest.mark.parametrize("method", ["reads", "pirnascope", "direct", "ensemble", "ipirid"])
def test_files_of_format_1_still_score_as_they_did(method, reference):
    """These were trained on simulated reads. Never rewrite them: migrate them on loading."""
    expected = json.loads((STORED / "scores.json").read_text())
    scores = load_model(STORED / f"{method}.model").score(
        expected["reads_scored"], reference.folder
    )
    assert scores == pytest.approx(expected[method], abs=1e-4)


def write_tree(path, tree, **arrays):
    with path.open("wb") as file:
        np.savez(file, tree=np.frombuffer(json.dumps(tree).encode(), np.uint8), **arrays)


def test_newer_damaged_and_foreign_files_are_refused(tmp_path):
    path, whole = tmp_path / "model", SHIPPED_MODELS["fly"].read_bytes()
    write_tree(path, {"format": 3})
    with pytest.raises(InputError, match="format 3, which needs a newer"):
        load_model(path)
    middle = len(whole) // 2
    for content in (b"", b"text", whole[:middle], whole[:middle] + b"xx" + whole[middle + 2 :]):
        path.write_bytes(content)
        with pytest.raises(InputError, match="is damaged"):
            load_model(path)


@pytest.mark.parametrize("contents", [["os:system", {}], ["array", "pickled"]])
def test_neither_unlisted_classes_nor_pickles_are_loaded(tmp_path, contents):
    tree = {"format": 1, "contents": ["dict", {"scorer": contents, "card": 0}]}
    write_tree(tmp_path / "model", tree, pickled=np.array([{}]))
    with pytest.raises(InputError, match="is damaged"):
        load_model(tmp_path / "model")
