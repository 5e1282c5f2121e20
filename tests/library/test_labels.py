import numpy as np
import pytest

from pirnascope.cli.main import main
from pirnascope.errors import InputError
from pirnascope.io.fasta import write_fasta
from pirnascope.library.labels import label_library, pirna_rows
from pirnascope.library.reading import read_library
from pirnascope.read_model.decoys import random_reads


def test_a_gonads_labels_are_its_planted_pirnas(species, simulated):
    library = read_library(simulated / "gonad_lane1.fastq.gz")
    is_planted = np.isin(list(library.sequences), species.pirnas)
    labels = label_library(library, "gonad")
    assert is_planted.mean() < 0.8
    assert is_planted[labels.pirnas].mean() > 0.95 and is_planted[labels.others].mean() < 0.05
    assert len(labels.pirnas) > is_planted.sum() / 2
    assert pirna_rows(library, "gonad", "auto").tolist() == labels.pirnas.tolist()


def test_a_library_without_pirnas_is_refused_unless_it_is_declared_a_list(simulated):
    library = read_library(simulated / "soma.fastq.gz")
    with pytest.raises(InputError, match=r"soma: no model .* 'no piRNAs'.* --positive-as list"):
        pirna_rows(library, "soma", "auto")
    assert len(pirna_rows(library, "soma", "list")) == len(library.counts)


@pytest.mark.parametrize("as_fasta", [False, True])
def test_train_refuses_fly_sperm(mirror, tmp_path, as_fasta):
    sperm, negatives, model = mirror / "fly/sperm.fastq.gz", tmp_path / "other.fa", tmp_path / "m"
    if as_fasta:
        write_fasta(enumerate(read_library(sperm).sequences), sperm := tmp_path / "sperm.fa")
    write_fasta(enumerate(random_reads(np.full(500, 26), np.random.default_rng(0))), negatives)
    with pytest.raises(SystemExit, match="verdict is 'no piRNAs'"):
        main(["train", f"--positive={sperm}", f"--negative={negatives}", f"--output={model}"])
    assert not model.exists()
