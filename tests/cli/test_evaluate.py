import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from helpers import two_classes
from pirnascope.cli.main import main
from pirnascope.errors import InputError
from pirnascope.io.fasta import write_fasta
from pirnascope.io.tables import read_table
from pirnascope.papers.benchmark.audit import audit
from pirnascope.papers.benchmark.other_scores import read_other_scores
from pirnascope.papers.benchmark.protocols import apply_protocol
from pirnascope.sequence.alphabet import reverse_complement
from pirnascope.simulate.species import random_dna

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def evaluate(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["evaluate", *map(str, arguments), "--threads", "1"])
    return stop.value.code, *capsys.readouterr()


def files_of(data, folder, prefix=""):
    options = []
    for label, name in ((1, f"{prefix}positive"), (0, f"{prefix}negative")):
        write_fasta(enumerate(data["sequence"][data["label"] == label]), folder / f"{name}.fa")
        options += [f"--{name}", folder / f"{name}.fa"]
    return options


def test_another_predictor_is_compared_on_the_written_folds(tmp_path, capsys):
    options = *files_of(two_classes(120), tmp_path), "--folds", 2, "--min-pairs", 50
    _, out, err = evaluate(capsys, *options, "--write-folds", tmp_path / "folds.tsv")
    aucs = pd.read_csv(io.StringIO(out), sep="\t").query("metric == 'auc'").set_index("method")
    assert (
        aucs["value"]["pirnascope"] > aucs["value"]["first_u_only"] > aucs["value"]["length_only"]
    )
    assert "with_both_labels" in err

    folds = read_table(tmp_path / "folds.tsv")
    folds["margin"] = folds["label"] + np.random.default_rng(0).normal(0, 1, len(folds))
    folds[::-1].to_csv(tmp_path / "theirs.csv")
    _, out, _ = evaluate(
        capsys, *options, "--scores", tmp_path / "theirs.csv", "-o", tmp_path / "o"
    )
    theirs = read_table(tmp_path / "o").query("method == 'margin'").set_index("metric")
    expected = np.mean([roc_auc_score(f["label"], f["margin"]) for _, f in folds.groupby("fold")])
    assert (out, list(theirs.index)) == ("", ["auc", "auprc"])
    assert theirs["value"]["auc"] == pytest.approx(expected, abs=1e-4)
    assert theirs["gap"]["auc"] == pytest.approx(expected - aucs["value"]["pirnascope"], abs=2e-4)
    assert theirs["gap_low"]["auc"] < theirs["gap"]["auc"] < theirs["gap_high"]["auc"]

    code, *_ = evaluate(capsys, *options, "--scores", tmp_path / "theirs.csv", "--seed", 2)
    assert "on the folds of --write-folds" in code


def test_a_set_that_length_explains_is_called_that_and_refused_when_strict(tmp_path, capsys):
    data = two_classes(200)
    is_cut = (data["label"] == 0) & (data.index % 8 > 0)
    data.loc[is_cut, "sequence"] = data["sequence"].str[:21]
    options = *files_of(data, tmp_path), "--folds", 2
    _, out, err = evaluate(capsys, *options, "--protocol", "paper")
    ours = (
        pd.read_csv(io.StringIO(out), sep="\t").iloc[:, 1:].query("method == 'pirnascope'").iloc[0]
    )
    assert err.startswith("A plain rule explains this data set: length alone has AUC 0.9")
    assert ours["baseline"] == "length_only" and ours["lead"] < 0.1
    assert (
        "leaves 25 pairs of equal length, fewer than --min-pairs" in evaluate(capsys, *options)[0]
    )


def test_a_test_set_is_never_trained_on_and_loses_what_resembles_training(tmp_path, capsys):
    train, test = two_classes(200), two_classes(100, seed=1)
    copies = train[::4].assign(sequence=train["sequence"][::4].map(reverse_complement))
    test = pd.concat([test.assign(label=1 - test["label"]), copies])
    options = *files_of(train, tmp_path), *files_of(test, tmp_path, "test-"), "--min-pairs", 50
    _, out, _ = evaluate(capsys, *options, "--write-folds", tmp_path / "folds.tsv")
    written = read_table(tmp_path / "folds.tsv").groupby("fold")["sequence"].agg(set)
    assert written[-1] <= set(train["sequence"]) and written[0] <= set(test["sequence"])
    assert not written[0] & set(map(reverse_complement, written[-1]))
    scores = pd.read_csv(io.StringIO(out), sep="\t").set_index(["method", "metric"])
    assert scores["value"]["pirnascope", "auc"] < 0.3


@pytest.mark.parametrize("family_size", [1, 8])
def test_length_is_at_chance_once_it_is_matched(family_size):
    rng = np.random.default_rng(0)
    parents = [(random_dna(rng, 45), rng.integers(22, 32)) for _ in range(400 // family_size)]
    reads = [text[at : at + size] for text, size in parents for at in range(family_size)]
    data = pd.DataFrame({"id": "x", "sequence": reads, "label": np.arange(400) // 200})
    assert audit(apply_protocol("strict", data, None, 5, 1))["auc_length_only"] == 0.5


@pytest.mark.parametrize(
    "text",
    [
        "id\ttheirs\n'=a\t0.9\nb\t0.2\n",
        "\ufeffMy scores\r\nSequence;Fold;Theirs\r\nggcc;1,0;0,2\r\n\r\nACGU;0;0,9\r\n",
        '"","sequence","theirs"\n"1","ACGT",0.9\n"2","GGCC",0.2\n"3","TTTT",NA\n',
    ],
)
def test_scores_are_read_as_users_save_them(tmp_path, text):
    tested = pd.DataFrame({"id": ["=a", "b"], "sequence": ["ACGT", "GGCC"], "fold": [0, 1]})
    (path := tmp_path / "scores").write_text(text)
    assert read_other_scores(path, tested).to_dict("list") == {"theirs": [0.9, 0.2]}
    for bad in ("", "sequence\nACGT\n", "id,s\nb,1\n", "id,s\n=a,1\n=a,0\nb,1\n"):
        path.write_text(bad)
        with pytest.raises(InputError):
            read_other_scores(path, tested)
