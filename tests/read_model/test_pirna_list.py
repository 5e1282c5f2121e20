import numpy as np
import pandas as pd

from helpers import make_genome
from pirnascope.read_model.list_held_out import held_out_rates
from pirnascope.read_model.list_training import train_list_model
from pirnascope.read_model.model import load_model
from pirnascope.read_model.motif import UPSTREAM, motif_probability, upstream_windows
from pirnascope.sequence.alphabet import encode, from_codes, reverse_complement
from pirnascope.simulate.species import random_dna


def test_a_listed_pirna_may_be_trimmed_or_tailed_at_its_3_end_only():
    rng = np.random.default_rng(0)
    pirnas = ["T" + random_dna(rng, 19) + "G" for _ in range(300)]
    model = train_list_model(pirnas, None, None, 1)
    same = [lambda p: p, lambda p: p[:18], lambda p: p + "TT", lambda p: p[:20] + "A"]
    other = [
        lambda p: "A" + p,
        lambda p: p[1:],
        lambda p: p[:17] + reverse_complement(p[17]) + p[18:],
        lambda p: "T" + random_dna(rng, 20),
        reverse_complement,
    ]
    assert all((model.score(map(change, pirnas)) > 0.99).all() for change in same)
    assert all((model.score(map(change, pirnas)) < 0.01).all() for change in other)
    assert np.isnan(model.score([pirnas[0][:17], pirnas[0] + "TTT"])).all()


def test_upstream_windows_follow_the_strand_and_stop_at_chromosome_ends(tmp_path):
    rng = np.random.default_rng(0)
    first, second = random_dna(rng, 300), random_dna(rng, 300)
    genome = make_genome(tmp_path, {"a": first, "b": second})
    starts = np.array([100, 10, 100, 270]) + genome.starts[[1, 0, 0, 1]]
    loci = pd.DataFrame(
        {"start": starts, "end": starts + 21, "reverse": [False, False, True, True]}
    )
    assert list(map(from_codes, upstream_windows(loci, genome))) == [
        second[100 - UPSTREAM : 100],
        first[:10].rjust(UPSTREAM, "N"),
        reverse_complement(first[121 : 121 + UPSTREAM]),
        reverse_complement(second[291:]).rjust(UPSTREAM, "N"),
    ]


def test_a_planted_motif_is_learned_and_finds_pirnas_that_are_not_listed(tmp_path):
    rng = np.random.default_rng(0)
    chromosome, pirnas, loci = "", [], []
    for row in range(500):
        pirnas.append("T" + random_dna(rng, 20))
        gene = "GACCGTAG" + random_dna(rng, rng.integers(36, 41)) + pirnas[-1]
        chromosome += random_dna(rng, 1000)
        is_reverse = row % 2 == 1
        start = len(chromosome) if is_reverse else len(chromosome) + len(gene) - 21
        chromosome += reverse_complement(gene) if is_reverse else gene
        loci.append((row, start, start + 21, is_reverse))
    genome = make_genome(tmp_path, {"I": chromosome})
    loci = pd.DataFrame(loci, columns=["row", "start", "end", "reverse"])

    tables = held_out_rates(pirnas, loci, genome, 1)
    assert tables["Held out, by sequence"][0]["called"] == 0
    new, control = (row["called"] for row in tables["Held out, by upstream motif"])
    assert new > 0.95 and control < 0.02

    train_list_model(pirnas[:400], loci[:400], genome, 1).save(tmp_path / "model")
    model, locus = load_model(tmp_path / "model"), loci[-1:]
    reads = encode([pirnas[-1], "G" + pirnas[-1][1:], pirnas[-1] + "ACGTAC", pirnas[-2]])
    found = motif_probability(
        model, reads, pd.concat(locus.assign(row=n) for n in range(3)), genome
    )
    assert found[0] > 0.5 and not found[1:].any()
    assert not motif_probability(model, reads, loci[:0], genome).any()
