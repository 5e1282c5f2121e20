from collections import Counter

import numpy as np
import pytest

from pirnascope import InputError
from pirnascope.library.layout import kits
from pirnascope.sequence.alphabet import reverse_complement
from raw_reads import KITS, MIRNAS, NEBNEXT, TRUSEQ, Design, bases, fasta, sequence
from trial_runs import read

UNLISTED = "CACTCGGGCACCAAGGAGTCA"
SECOND_MATES_ADAPTER = "GATCGTCGGACTGTAGAACTCTGAAC"


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture(scope="module")
def inserts():
    """A small gonad library. No insert ends in A, which a tail would hide."""
    rng = np.random.default_rng(0)
    cluster = bases(rng, 3000)
    starts = [at for at in rng.integers(2900, size=1200) if cluster[at] == "T" or at % 12 == 0]
    pirnas = [cluster[at : at + rng.integers(24, 31)] for at in starts]
    return [insert.rstrip("A") for insert in [*pirnas, *MIRNAS * 5]]


def test_every_listed_kit_is_simulated():
    assert KITS.keys() == kits.KITS.keys()


@pytest.mark.parametrize("name", KITS)
def test_a_kit_is_recognised_and_can_be_stated(tmp_path, rng, inserts, name):
    reads, _ = sequence(rng, inserts, KITS[name])
    inferred, stated = read(tmp_path, reads), read(tmp_path, reads, kit=name.upper())
    assert inferred.insert_counts() == stated.insert_counts() == Counter(inserts)
    assert inferred.layouts == stated.layouts
    assert inferred.layouts[0].startswith(kits.KITS[name].title)
    assert inferred.cannot_judge is None


@pytest.mark.parametrize(
    ("design", "cycles"),
    [
        (Design("ACGT"), 50),
        (Design("N" * 8), 75),
        (Design("", "N" * 6), 75),
        (Design("", "GACT"), 75),
        (Design("NN", "NN", NEBNEXT), 75),
        (Design(adapter=UNLISTED), 50),
        (Design(adapter=UNLISTED), 100),
        (Design("NNNN", "NNNN", UNLISTED), 75),
        (Design("NNNN", "NNNN", ""), 0),
        (KITS["fu2018"]._replace(adapter=""), 0),
        (Design(adapter=""), 0),
        (KITS["illumina-v1"], 32),
    ],
)
def test_other_layouts_are_found(tmp_path, rng, inserts, design, cycles):
    reads, _ = sequence(rng, inserts, design, cycles)
    assert read(tmp_path, reads).insert_counts() == Counter(inserts)


@pytest.mark.parametrize("name", ["truseq", "nextflex", "realseq"])
def test_duplicates_and_a_dominant_rna_do_not_mislead(tmp_path, rng, inserts, name):
    molecules = inserts + [bases(rng, 25)] * 4000
    reads, _ = sequence(rng, molecules, KITS[name])
    assert read(tmp_path, reads * 3).insert_counts() == Counter(molecules * 3)


def test_bases_that_the_cell_added_are_kept(tmp_path, rng, inserts):
    tailed = [insert + rng.choice(["A", "T", "C", "AA", "TT"]) for insert in inserts * 5]
    assert read(tmp_path, [each + TRUSEQ for each in tailed]).insert_counts() == Counter(tailed)


def test_one_length_and_a_stub_is_a_run_too_short_to_judge(tmp_path, inserts):
    short = [insert[:23] for insert in inserts if len(insert) >= 23]
    library = read(tmp_path, [insert + "CTG" for insert in short])
    assert library.insert_counts() == Counter(short)
    assert "too short for piRNAs" in library.cannot_judge


@pytest.mark.parametrize(("name", "cycles"), [("nextflex", 36), ("fu2018", 50)])
def test_a_run_that_cuts_pirnas_off_cannot_be_judged(tmp_path, rng, inserts, name, cycles):
    reads, _ = sequence(rng, inserts, KITS[name], cycles)
    assert "too short for piRNAs" in read(tmp_path, reads).cannot_judge


def test_padding_is_cut_and_a_few_tails_are_not(tmp_path, inserts):
    padded = [insert.ljust(35, "N") for insert in inserts]
    assert read(tmp_path, padded).insert_counts() == Counter(inserts)
    for tailed in (inserts + [each + "A" * 14 for each in inserts[:70]], [*inserts[:9], "A" * 26]):
        assert read(tmp_path, tailed).insert_counts() == Counter(tailed)


def test_an_insert_without_its_adapter_or_with_a_stray_one_is_marked(tmp_path, inserts):
    with_error = TRUSEQ[:6] + "C" + TRUSEQ[7:]
    library = read(tmp_path, [inserts[0] + TRUSEQ, inserts[0] + with_error, inserts[1]])
    assert (library.sequences, library.counts.tolist()) == (inserts[:2], [2, 1])
    assert library.untrimmed.tolist() == [False, True]
    library = read(tmp_path, [*inserts, inserts[0][:18] + TRUSEQ[:14]])
    assert library.untrimmed.sum() == 1
    assert library.insert_counts() == Counter(inserts)


def test_lists_are_left_as_they_are(tmp_path, rng, inserts):
    lists = {
        "random": [bases(rng, 26) for _ in range(500)],
        "a motif first": ["TGACGT" + bases(rng, rng.integers(18, 26)) for _ in range(500)],
        "a motif inside": [bases(rng, 9) + "ATTGCAGT" + bases(rng, 11) for _ in range(500)],
        "a motif last": [bases(rng, rng.integers(20, 28)) + "CCA" for _ in range(500)],
        "a long motif last": [bases(rng, 18) + "GATTACAGGCAT" for _ in range(500)],
        "a few with a stub": [bases(rng, 23) + end for end in ["TGG", "TGG", "CCC"] * 3],
        "GGG as in D-Plex": [bases(rng, 13) + "GGG" + bases(rng, 12) for _ in range(500)],
        "U second": [bases(rng, 1) + "T" + bases(rng, 24) for _ in range(500)],
        "antisense": sorted(set(map(reverse_complement, inserts))),
    }
    for name, sequences in lists.items():
        assert read(tmp_path, fasta(sequences)).sequences == sequences, name


def test_second_mates_are_refused(tmp_path, inserts):
    mates = list(map(reverse_complement, inserts))
    raw = [(mate + SECOND_MATES_ADAPTER)[:50] for mate in mates]
    for reads, options in ((mates, {}), (raw, {}), (raw, {"adapter": SECOND_MATES_ADAPTER})):
        with pytest.raises(InputError, match="second mates"):
            read(tmp_path, reads, **options)
    assert read(tmp_path, mates, trimmed=True).insert_counts() == Counter(mates)


def test_doubt_is_refused_until_an_option_settles_it(tmp_path, rng):
    featureless = [bases(rng, rng.integers(22, 30)) for _ in range(300)]
    reads, _ = sequence(rng, featureless, KITS["nextflex"])
    with pytest.raises(InputError, match="--kit, or --cut-5 and --cut-3"):
        read(tmp_path, reads)
    for options in ({"kit": "nextflex"}, {"cut_5": 4, "cut_3": 4}):
        assert read(tmp_path, reads, **options).insert_counts() == Counter(featureless)
    long = [bases(rng, 50) for _ in range(100)]
    with pytest.raises(InputError, match="--adapter"):
        read(tmp_path, long)
    assert "only 0 of the 100 reads" in read(tmp_path, long, trimmed=True).cannot_judge


def test_what_is_stated_holds_against_the_evidence(tmp_path, rng, inserts):
    reads, _ = sequence(rng, inserts, KITS["nextflex"])
    pieces = [each[: each.rindex(TRUSEQ)] for each in reads]
    expected = {
        (("kit", "truseq"),): pieces,
        (("trimmed", True),): reads,
        (("trimmed", True), ("cut_3", 2)): [each[:-2] for each in reads],
        (("cut_5", 1),): [piece[1:-4] for piece in pieces],
        (("kit", "nextflex"), ("cut_3", 0)): [piece[4:] for piece in pieces],
    }
    for options, sequences in expected.items():
        assert read(tmp_path, reads, **dict(options)).insert_counts() == Counter(sequences), options
    assert read(tmp_path, pieces, kit="nextflex").insert_counts() == Counter(inserts)
    assert read(tmp_path, inserts, adapter=TRUSEQ).insert_counts() == Counter(inserts)


def test_a_barcode_is_no_umi(tmp_path, rng, inserts):
    with pytest.raises(InputError, match="has no UMIs"):
        read(tmp_path, sequence(rng, inserts, Design("ACGTTGCA"))[0], umi=True)


def test_a_later_adapter_can_be_stated(tmp_path, rng, inserts):
    reads, _ = sequence(rng, inserts, KITS["qiaseq"], 100)
    assert read(tmp_path, reads, adapter=NEBNEXT.lower()).insert_counts() == Counter(inserts)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kit": "other"}, "choose from truseq"),
        ({"adapter": "ACGX"}, "at least six"),
        ({"adapter": TRUSEQ, "trimmed": True}, "state only one"),
        ({"adapter": UNLISTED}, "hardly any has"),
        ({"cut_5": -1}, "from 0 to 200"),
        ({"umi": True}, "has no UMIs"),
    ],
)
def test_options_that_cannot_be_meant_are_refused(tmp_path, rng, inserts, options, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, sequence(rng, inserts, Design())[0], **options)


@pytest.mark.parametrize("name", ["qiaseq", "d-plex", "fu2018"])
def test_umis_count_molecules(tmp_path, rng, inserts, name):
    reads, _ = sequence(rng, inserts, KITS[name], 100)
    at = reads[0].index("CATCAAT") + 8 if name == "qiaseq" else 1
    misread = reads[0][:at] + "ACGT".replace(reads[0][at], "")[0] + reads[0][at + 1 :]
    library = read(tmp_path, [*reads * 3, misread], umi=True)
    assert library.insert_counts() == Counter(inserts)
