import gzip
import io
import json
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers import two_classes
from pirnascope.cli.main import main
from pirnascope.io.fasta import read_fasta, write_fasta
from pirnascope.simulate.species import random_dna

COMMAND = str(Path(sys.executable).with_name("pirnascope"))
PIRNA_LIKE = "TGAGAACTGGACTTGAGAGCTGAGCAGA"


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    out, err = capsys.readouterr()
    return stop.value.code, out, err


def table_of(text):
    return pd.read_csv(io.StringIO(text), sep="\t", keep_default_na=False)


def test_every_record_gets_a_row_in_order_and_names_stay_text(tmp_path, capsys):
    records = [
        ("a_x5", PIRNA_LIKE),
        ("=1+1", "ACGT"),
        ("", "A" * 9 + "C" * 60),
        ('"q', PIRNA_LIKE[:-1] + "N"),
        ("a_x5", ""),
    ]
    (tmp_path / "in.fa").write_text("".join(f">{name}\n{text}\n" for name, text in records))
    code, out, err = run(
        capsys, "predict", tmp_path / "in.fa", "--species", "Human", "--fasta", tmp_path / "p.fa"
    )
    table = table_of(out)
    assert (code, list(table)[:5]) == (0, ["id", "sequence", "count", "score", "call"])
    assert table["id"].tolist() == ["a_x5", "'=1+1", "", "'\"q", "a_x5"]
    assert table["call"].tolist() == ["piRNA", *["skipped"] * 4]
    assert table["reason"].tolist() == ["", "too short", "too long", "has N", "too short"]
    assert "13 reads: 5 piRNA, 0 other, 8 skipped" in err
    assert [text for _, text in read_fasta(tmp_path / "p.fa")] == [PIRNA_LIKE]


def test_raw_reads_from_standard_input_add_up_on_any_number_of_threads(simulated, tmp_path, capsys):
    path = simulated / "gonad_lane1.fastq.gz"
    piped = subprocess.run(
        [COMMAND, "predict", "-", "--species", "fly", "--threads", "1"],
        input=path.read_bytes(),
        capture_output=True,
        check=True,
    )
    run(capsys, "predict", path, "--species", "fly", "--threads", 2, "-o", tmp_path / "out.tsv.gz")
    assert gzip.decompress((tmp_path / "out.tsv.gz").read_bytes()) == piped.stdout
    assert table_of(piped.stdout.decode())["count"].sum() == 6000


def test_an_empty_file_is_not_judged(tmp_path, capsys):
    (tmp_path / "in.fq").write_text("")
    code, out, err = run(capsys, "predict", tmp_path / "in.fq", "--species", "fly")
    assert (code, len(table_of(out))) == (0, 0)
    assert "Verdict: not judged" in err


def test_faults_give_one_line_and_leave_files_alone(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "cut.fq": f"@a\n{PIRNA_LIKE}\n+\nII",
        "good.fa": f">a\n{PIRNA_LIKE}\n",
        "out.tsv": "earlier",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    faults = {
        "cut.fq --species fly -o out.tsv": "cut.fq: record 1 is cut short",
        "gone.fa --species fly": "gone.fa: there is no such file",
        "good.fa --species fly --model good.fa": "and not both",
        "good.fa --model good.fa": "is not a pirnascope model",
        "good.fa --species fly -o good.fa": "would be overwritten",
        "good.fa --species fly -o no/out.tsv": "cannot be written",
        "good.fa --species human -o out.tsv --fasta /dev/full": "No space left",
    }
    for arguments, message in faults.items():
        code, out, _ = run(capsys, "predict", *arguments.split())
        assert message in code
        assert "\n" not in code and not out
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("flags", [[], ["--no-decoys"]])
def test_a_trained_model_predicts(species, tmp_path, capsys, flags):
    rng = np.random.default_rng(0)
    pirnas = rng.permutation(sorted(set(species.pirnas)))[:500].tolist()
    classes = {"positive": pirnas, "negative": [random_dna(rng, len(each)) for each in pirnas]}
    files = []
    for name, sequences in classes.items():
        write_fasta(enumerate(sequences[:400]), tmp_path / f"{name}.fa")
        write_fasta(enumerate(sequences[400:]), tmp_path / f"new_{name}.fa")
        files += [f"--{name}", tmp_path / f"{name}.fa"]
    assert run(capsys, "train", *files, "-o", tmp_path / "m", "--threads", 1, *flags)[0] == 0
    outputs = (
        run(capsys, "predict", tmp_path / f"new_{name}.fa", "--model", tmp_path / "m")[1]
        for name in classes
    )
    medians = [table_of(output)["score"].median() for output in outputs]
    assert medians[0] > 0.6 and medians[1] < 0.4


def test_predict_starts_without_the_heavy_libraries(tmp_path):
    (tmp_path / "in.fa").write_text(f">a\n{two_classes(1)['sequence'][0]}\n")
    command = [
        sys.executable,
        "-X",
        "importtime",
        COMMAND,
        "predict",
        tmp_path / "in.fa",
        "--species",
        "fly",
    ]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " numpy\n" in imports
    assert not any(
        f" {name}\n" in imports for name in ("sklearn", "pandas", "lightgbm", "matplotlib")
    )


def test_a_genome_is_refused_as_reads_without_being_loaded(tmp_path):
    """2 GB of sequence, under a cap of 1 GB."""
    block = gzip.compress(("ACGT" * 15 + "\n").encode() * 330_000)
    (tmp_path / "genome.fa.gz").write_bytes(gzip.compress(b">chr1\n") + block * 100)
    done = subprocess.run(
        [COMMAND, "predict", tmp_path / "genome.fa.gz", "--species", "fly", "--threads", "1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.endswith("record 1 is longer than the limit of 100,000 nt\n")


def test_a_library_is_called_without_a_species(simulated, tmp_path, capsys):
    path = simulated / "gonad_lane1.fastq.gz"
    code, out, err = run(capsys, "predict", path, "--summary", tmp_path / "summary.json")
    table, summary = table_of(out), json.loads((tmp_path / "summary.json").read_text())
    assert (code, list(table)[3:]) == (0, ["score", "call", "reason", "class", "probability"])
    assert set(table["score"]) == {""}
    assert summary["verdict"] == "piRNAs"
    assert summary["pirna_share"] == pytest.approx(0.7, abs=0.05)
    assert f"{summary['pirna_share']:.1%} of all reads" in err
    probability = pd.to_numeric(table["probability"]).fillna(0)
    assert ((probability > 0.5) == (table["call"] == "piRNA")).all()
    assert np.average(probability, weights=table["count"]) == pytest.approx(
        summary["pirna_share"], abs=1e-3
    )


def test_a_reference_adds_the_reads_loci_to_the_evidence(simulated, reference, capsys):
    path = simulated / "gonad_lane1.fastq.gz"
    alone, placed = (
        table_of(run(capsys, "predict", path, *more)[1])["probability"]
        for more in ([], ["--reference", reference.folder])
    )
    assert len(alone) == len(placed)
    assert (alone != placed).mean() > 0.2
