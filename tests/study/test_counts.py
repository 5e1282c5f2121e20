import io
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from helpers import weighted_loci
from pirnascope.errors import InputError
from pirnascope.genome.assembly import Chromosomes
from pirnascope.library.reading import Library
from pirnascope.sequence.alphabet import encode
from pirnascope.simulate.species import random_dna
from pirnascope.study import pirna_counts
from pirnascope.study.clusters import number_clusters, shared_chromosomes
from pirnascope.study.sample import Alignment, SavedSample
from pirnascope.study.tables import save_table
from pirnascope.study.transposons import count_families, families_of, in_annotated_copies


def saved(folder, counts, called=()):
    folder.mkdir()
    reads, sample = list(counts), SavedSample(folder)
    library = Library(
        encode(reads), reads, np.array([*counts.values()], int), np.zeros(len(reads), bool)
    )
    calls = np.array(["piRNA" if read in called else "other" for read in reads], object)
    sample.save_reads(library, SimpleNamespace(call=calls))
    return sample


@pytest.mark.parametrize("piece", [40, 10**6])
def test_a_pirna_of_any_sample_is_counted_in_all(tmp_path, monkeypatch, piece):
    monkeypatch.setattr(pirna_counts, "READS_PER_PIECE", piece)
    rng = np.random.default_rng(0)
    stems = [random_dna(rng, 32) for _ in range(100)]
    reads = [stem[:length] for stem in stems for length in (24, 25, 32)]
    counts = {
        name: Counter(rng.choice(reads[:n], 400).tolist()) for name, n in (("a", 300), ("b", 2))
    }
    counts |= {"c": Counter(reads[::3] * 2), "empty": Counter()}
    called = {name: set(list(own)[::3]) for name, own in counts.items()}
    samples = {name: saved(tmp_path / name, counts[name], called[name]) for name in counts}
    raw, scaled = io.BytesIO(), io.BytesIO()
    counted = pirna_counts.count_pirnas(samples, {"a": 2, "b": 1, "c": 4}, raw, scaled, 5)

    pirnas = sorted(set().union(*called.values()))
    expected = pd.DataFrame(
        {name: [own[read] for read in pirnas] for name, own in counts.items()}, pirnas
    )
    raw, scaled = (
        pd.read_csv(io.BytesIO(t.getvalue()), sep="\t", index_col=0) for t in (raw, scaled)
    )
    assert raw.rename_axis(None).equals(expected)
    assert scaled["c"].equals(raw["c"] / 4)
    assert scaled["empty"].isna().all()
    assert counted.commonest.sum(axis=1).tolist() == expected.sum(axis=1).nlargest(5).tolist()
    assert counted.is_pirna["a"].tolist() == [read in pirnas for read in counts["a"]]


def test_bam_headers_in_another_order_share_an_axis_and_another_assembly_is_refused(tmp_path):
    headers = {"a": {"chr1": 500, "chr2": 900}, "b": {"2": 900, "3": 50}, "c": {"chr1": 501}}
    samples = {name: saved(tmp_path / name, {"A" * 26: 1}) for name in headers}
    for name, sizes in headers.items():
        own = Chromosomes(list(sizes), list(sizes.values()))
        samples[name].save_alignment(
            "genome", Alignment(own, weighted_loci([(7, 33, False, 1)]), np.ones(1))
        )
    axis = shared_chromosomes({name: samples[name] for name in "ab"})
    loci = SavedSample(tmp_path / "b", axis).alignment("genome").loci
    assert axis.to_chromosomes(loci)[["chrom", "start"]].to_numpy().tolist() == [["chr2", 7]]
    with pytest.raises(InputError, match="a and c were aligned to different assemblies"):
        shared_chromosomes(samples)


@pytest.mark.parametrize(
    "names, family",
    [
        (["ROO_I", "ROO_LTR"], "ROO"),
        (["ROVER-I_DM", "ROVER-LTR_DM"], "ROVER_DM"),
        (["Copia2_I", "Copia2_LTR_DM"], "Copia2"),
        (["CER15-1-I_CE#LTR/Pao", "CER15-1-LTR_CE#LTR/Pao"], "CER15-1_CE"),
        (["MLT1A-int", "MLT1A"], "MLT1A"),
        (["Gypsy-1_DM-I", "Gypsy-1_DM-LTR"], "Gypsy-1_DM"),
    ],
)
def test_the_parts_of_an_element_are_one_family(names, family):
    others = ["I_DM", "I-element", "LTR12", "ROOA", "DMLTR5"]
    assert families_of(names + others) == [family, family, *others]


def test_sense_follows_each_copys_own_direction():
    copies = pd.DataFrame(
        {"start": [0, 100, 200], "end": [100, 200, 300], "reverse": [False, True, False]}
    )
    loci = weighted_loci(
        [(10, 36, True, 5), (110, 136, True, 3), (210, 236, False, 2), (400, 426, False, 9)]
    )
    found = in_annotated_copies(loci, copies.assign(name=["ROO_I", "ROO_LTR", "Doc"]))
    assert dict(zip(found.families, count_families(found).tolist(), strict=True)) == {
        "ROO": [3, 5],
        "Doc": [2, 0],
    }


def test_users_names_stay_apart_and_stay_text(tmp_path):
    table = number_clusters(
        {"x": pd.DataFrame({"cluster": ["=a", "=a", "=a.2", ""], "strand": "-"})}
    )
    assert table["cluster"].is_unique
    save_table(table.head(1).assign(**{"@b": -1.5}), tmp_path / "t.tsv")
    assert (tmp_path / "t.tsv").read_text() == "cluster\tstrand\tspecies\t'@b\n'=a\t-\tx\t-1.5\n"
