"""The commands as a shell runs them: with redirections, limits and signals."""

import gzip
import resource
import shlex
import subprocess
import sys

import pytest

from pirnascope.cli.main import main
from raw_reads import MIRNAS, TRUSEQ, fasta, fastq

MAIN = "from pirnascope.cli.main import main; main()"
COMMAND = shlex.join([sys.executable, "-c", MAIN, "predict", "--threads", "1"])


def shell(arguments, folder, before="", **more):
    line = f"{before} {COMMAND} {arguments}"
    return subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True, **more)


def test_lanes_and_options_reach_the_table_and_a_log_is_kept(tmp_path):
    (tmp_path / "1.fq").write_text(fastq(["GG" + MIRNAS[0] + TRUSEQ]))
    (tmp_path / "2.fa").write_text(fasta(["CC" + MIRNAS[0] + TRUSEQ], ["a_x9"]))
    (tmp_path / "log").write_text("earlier\n")
    done = shell("1.fq 2.fa --cut-5 2 --cut-3 0 --names plain -o /dev/stdout >> log", tmp_path)
    first, _, row = (tmp_path / "log").read_text().splitlines()
    assert (first, row.split("\t")[1:3]) == ("earlier", [MIRNAS[0], "2"])
    assert "2 nt cut before the insert and 0 after (as stated)" in done.stderr


def test_fasta_alone_goes_to_standard_output(simulated, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="0"):
        main(["predict", str(simulated / "gonad_lane1.fastq.gz"), "--fasta", "-"])
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) > 100
    assert all(line.startswith(">insert_") for line in lines[::2])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("before", "after"), [("", "< reads"), ("cat reads |", "")])
def test_reads_on_standard_input_are_not_overwritten(tmp_path, before, after):
    (tmp_path / "reads").write_text(fasta(MIRNAS))
    assert "would be overwritten" in shell(f"- -o reads {after}", tmp_path, before).stderr
    assert (tmp_path / "reads").read_text() == fasta(MIRNAS)


@pytest.mark.parametrize("start", [b">chr1\n", b"@chr1\n", b""])
def test_a_huge_line_is_refused_without_being_loaded(tmp_path, start):
    """2 GB of sequence, under a cap of 1 GB."""
    block = gzip.compress(b"ACGT" * 1_000_000)
    (tmp_path / "line.gz").write_bytes(gzip.compress(start) + block * 500)
    cap = resource.RLIMIT_DATA, (10**9, 10**9)
    done = shell("line.gz", tmp_path, preexec_fn=lambda: resource.setrlimit(*cap))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "limit of 100,000 nt" in done.stderr


def test_sigterm_while_writing_leaves_no_file(tmp_path):
    (tmp_path / "reads").write_text(fasta(MIRNAS))
    program = (
        "import os, time, pirnascope.library.calls_table as table\n"
        "table.write_calls = lambda *_: (os.kill(os.getpid(), 15), time.sleep(30))\n" + MAIN
    )
    command = [sys.executable, "-c", program, "predict", "reads", "-o", "out.tsv", "--fasta", "fa"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 143
    assert [path.name for path in tmp_path.iterdir()] == ["reads"]


def test_repeated_classes_add_files_and_one_file_is_not_both(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, reads in (
        ("a", MIRNAS[:2]),
        ("b", MIRNAS[2:5]),
        ("c", MIRNAS[5:]),
        ("d", MIRNAS[5:]),
    ):
        (tmp_path / name).write_text(fasta(reads))
    faults = {
        "--positive a --positive b --negative c": "5 piRNAs and 3 negatives are too few",
        "--positive a --negative ./a": "is the same file as a",
        "--positive c --negative d": "are the same sequences",
    }
    for command in ("train -o model --positive-as list", "evaluate"):
        for arguments, message in faults.items():
            with pytest.raises(SystemExit, match=message):
                main(f"{command} {arguments}".split())
