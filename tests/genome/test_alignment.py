import numpy as np
import pandas as pd
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from helpers import make_genome
from pirnascope.errors import InputError
from pirnascope.genome import bowtie_index, programs, repetitive_reads
from pirnascope.genome.alignment import closest_transposon_hits, find_loci
from pirnascope.sequence.alphabet import reverse_complement, to_codes
from pirnascope.simulate.species import mutate, random_dna


def mismatches_everywhere(read, text):
    """Shape (strand, position), by brute force."""
    windows = sliding_window_view(to_codes(text), len(read))
    return np.array(
        [(windows != to_codes(r)).sum(axis=1) for r in (read, reverse_complement(read))]
    )


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("indexed")
    unit = random_dna(rng, 200)
    text = "".join(mutate(unit, 0.02, rng) + random_dna(rng, 100) for _ in range(30))
    genome = make_genome(folder, {"first": random_dna(rng, 50), "second": text})
    bowtie_index.bowtie_build(genome.path, folder / "index", 1)
    pieces = (text[at : at + rng.integers(20, 32)] for at in rng.integers(len(text) - 32, size=150))
    reads = [mutate(reverse_complement(p) if n % 2 else p, 0.07, rng) for n, p in enumerate(pieces)]
    return genome, folder / "index", text, reads


def test_the_closest_hits_are_those_of_brute_force(indexed):
    _, index, text, reads = indexed
    hits = closest_transposon_hits(reads, index, 3, 2)
    fewest = {read: mismatches_everywhere(read, text).min() for read in reads}
    assert {hit[4]: hit[5] for hit in hits} == {read: n for read, n in fewest.items() if n <= 3}
    assert 0 < len(hits) < len(reads)
    for _, start, target, _, read, _, strand in hits:
        found = text[start - 1 : start - 1 + len(read)]
        assert target == (found if strand == "+" else reverse_complement(found))


def test_loci_are_all_exact_ones_or_else_all_with_one_mismatch(indexed):
    genome, index, text, reads = indexed
    loci, totals = find_loci(reads, genome, index, 1000, 1, 2)
    for row, read in enumerate(reads):
        counts, own = mismatches_everywhere(read, text), loci[loci["row"] == row]
        expected = set(zip(*np.nonzero(counts == min(counts.min(), 1)), strict=True))
        assert set(zip(own["reverse"], own["start"] - genome.starts[1], strict=True)) == expected
        assert totals[row] == len(expected)


@pytest.mark.parametrize(("mismatches", "seed", "threads"), [(1, 1, 1), (1, 2, 2), (3, 1, 1)])
def test_past_the_cap_the_sample_is_that_of_ranking_every_locus(
    indexed, monkeypatch, mismatches, seed, threads
):
    monkeypatch.setattr(repetitive_reads, "BASES_PER_TILE", 1000)
    genome, index, text, reads = indexed
    odd_reads = [text[:70], text[:9] + "N" + text[10:30], "NN" + text[2:30]]
    reads = (
        reads + odd_reads + [mutate(text[20:50], 0.1, np.random.default_rng(n)) for n in range(20)]
    )
    every, expected_totals = find_loci(reads, genome, index, 1000, seed, 1, mismatches)
    ranks = pd.util.hash_pandas_object(every[["start", "reverse"]].assign(seed=seed), index=False)
    expected = every.iloc[np.argsort(ranks.to_numpy())].groupby("row").head(3).sort_index()
    loci, totals = find_loci(reads, genome, index, 3, seed, threads, mismatches)
    assert set(loci["mismatches"][totals[loci["row"]] > 3]) == set(range(mismatches + 1))
    assert totals.tolist() == expected_totals.tolist()
    assert loci.equals(expected.reset_index(drop=True))


def test_the_sample_favours_no_strand_no_place_and_no_chromosome(tmp_path):
    rng = np.random.default_rng(0)
    read = random_dna(rng, 26)
    copies = [read] * 150 + [reverse_complement(read)] * 50
    spaced = [copy + random_dna(rng, 14) for copy in copies]
    genome = make_genome(tmp_path, {"a": "".join(spaced[:80]), "b": "".join(spaced[80:])})
    samples = [repetitive_reads.sample_loci([read], genome, 0, 20, seed) for seed in range(50)]
    assert {totals[0] for _, totals in samples} == {200}
    loci = pd.concat(loci for loci, _ in samples)
    assert loci["reverse"].mean() == pytest.approx(0.25, abs=0.04)
    assert (loci["start"] < genome.ends[0]).mean() == pytest.approx(0.4, abs=0.04)
    assert loci["start"].nunique() > 190


def test_missing_and_failing_programs_are_named():
    with pytest.raises(InputError, match="no-such-program is not on PATH"):
        programs.run("no-such-program")
    with pytest.raises(InputError, match="sh failed with exit code 3: out of memory"):
        programs.run("sh", "-c", "echo out of memory >&2; exit 3")


def test_blast_is_told_not_to_report_its_use(monkeypatch):
    monkeypatch.delenv("BLAST_USAGE_REPORT", raising=False)
    assert programs.run("sh", "-c", "echo $BLAST_USAGE_REPORT") == "false\n"
