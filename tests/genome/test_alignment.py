import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from helpers import make_genome
from pirnascope.errors import InputError
from pirnascope.genome import bowtie_index, programs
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


def test_past_the_cap_the_sample_is_seeded_whatever_the_threads(indexed):
    genome, index, _, reads = indexed
    loci, totals = find_loci(reads, genome, index, 3, 1, 1)
    assert totals.max() > 3
    assert (np.bincount(loci["row"], minlength=len(reads)) == totals.clip(max=3)).all()
    assert loci.equals(find_loci(reads, genome, index, 3, 1, 2)[0])
    assert not loci.equals(find_loci(reads, genome, index, 3, 2, 1)[0])


def test_missing_and_failing_programs_are_named():
    with pytest.raises(InputError, match="no-such-program is not on PATH"):
        programs.run("no-such-program")
    with pytest.raises(InputError, match="sh failed with exit code 3: out of memory"):
        programs.run("sh", "-c", "echo out of memory >&2; exit 3")
