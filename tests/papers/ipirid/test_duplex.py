import gzip
import os
import sys

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from helpers import dna, sequences_of
from pirnascope.io.rnaplex import read_duplexes
from pirnascope.papers.ipirid.kernels.binding import TargetBinding
from pirnascope.papers.ipirid.kernels.duplex import summed_triplets
from pirnascope.papers.shared.triplets import count_triplets, paired_bases
from pirnascope.sequence.alphabet import reverse_complement, to_codes
from pirnascope.simulate.species import random_dna


def correlations(first, second):
    return np.array([np.corrcoef(pair)[0, 1] for pair in zip(first, second, strict=True)])


def test_against_real_rnaplex(mirror):
    queries, targets = (
        sequences_of(mirror / f"rnaplex/{name}.fa") for name in ("queries", "targets")
    )
    expected = np.zeros((len(queries), 32))
    with gzip.open(mirror / "rnaplex/default.out.gz", "rt") as lines:
        for _, name, (start, structure) in read_duplexes(lines):
            query = queries[row := int(name[1:])]
            whole = ("." * start + structure).ljust(len(query), ".")
            expected[row] += count_triplets(to_codes(query), paired_bases(whole))
    assert correlations(summed_triplets(queries, targets), expected).min() >= 0.97


def test_against_viennarna():
    rng = np.random.default_rng(0)
    queries = [random_dna(rng, length) for length in (18, 26, 33, 75)]
    targets = [random_dna(rng, rng.integers(35, 100)) for _ in range(70)]
    expected = TargetBinding("viennarna").count(queries, targets)
    assert correlations(summed_triplets(queries, targets), expected).min() >= 0.98


def test_a_perfect_and_an_impossible_duplex():
    query = "GC" + random_dna(np.random.default_rng(0), 196, gc=0.9) + "GC"
    assert summed_triplets([query], [reverse_complement(query)])[0, 28:].sum() == 198
    assert summed_triplets(["A" * 20], ["C" * 40])[0, 0] == 18


@given(
    st.lists(dna(0, 40, "ACGTN"), min_size=1, max_size=3), st.lists(dna(1, 60, "ACGTN"), max_size=4)
)
def test_pairs_do_not_affect_each_other(queries, targets):
    apart = [sum((summed_triplets([q], [t])[0] for t in targets), np.zeros(32)) for q in queries]
    assert (summed_triplets(queries, targets) == apart).all()


def test_the_rnaplex_engine_pairs_each_answer_with_its_query(tmp_path, monkeypatch):
    """A stand-in that writes RNAplex's format, since the program cannot be installed everywhere."""
    (tmp_path / "RNAplex").write_text(f"""#!{sys.executable}
import sys, RNA
words = sys.stdin.read().split()
for t_name, target, q_name, query in zip(*[iter(words)] * 4):
    fold = RNA.duplexfold(target, query)
    print(t_name, q_name, sep="\\n")
    if fold.energy < 1e4:
        print(f"{{fold.structure}}   1,{{fold.i}}  : {{fold.j:3}},99  ( -5.30) i:4,j:1 <-5.30>")
""")
    (tmp_path / "RNAplex").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    queries, targets = ["A" * 20, "TGAGGTAGTAGGTTGTATAGTT"], ["C" * 40, "ACTATACAACCTTTACTACCTGGGA"]
    counts = [TargetBinding(engine).count(queries, targets) for engine in ("rnaplex", "viennarna")]
    assert (counts[0] == counts[1]).all()
