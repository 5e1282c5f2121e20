"""Queries on tracks against the paper's literal way: cut the window, and run on it."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest

from helpers import KERNELS, make_genome, sequences_of
from pirnascope.genome import programs, tools
from pirnascope.genome.reference import Reference
from pirnascope.genome.tiles import Shard, join_tracks
from pirnascope.io.frames import save_frame
from pirnascope.papers.ipirid import scans
from pirnascope.papers.ipirid.kernels.context import MappedSequences
from pirnascope.papers.ipirid.kernels.registry import KERNEL_CLASSES, build_kernel
from pirnascope.sequence.alphabet import reverse_complement

LENGTH = 26


@pytest.fixture(scope="module", params=["simulated", "fly", "human"])
def case(request, species, tmp_path_factory):
    """Two chromosomes, and loci on both strands at their ends and at random."""
    if request.param == "simulated":
        texts = [species.chromosomes[name][300:60_000] for name in ("chr1", "chr2")]
    else:
        name, start = {
            "fly": ("fly/dm6_chr2L_chr2R_chr4.fa.gz", 22_000_000),
            "human": ("human/hg19.chr21.fa.gz", 45_000_000),
        }[request.param]
        whole = sequences_of(request.getfixturevalue("mirror") / name)[0]
        texts = [whole[start : start + 330_000], whole[start + 400_000 : start + 450_000]]
    folder, rng = tmp_path_factory.mktemp("windows"), np.random.default_rng(0)
    genome = make_genome(folder, dict(zip("ab", texts, strict=True)))
    (folder / "scans").mkdir()
    places = [
        (text, origin, int(at), reverse)
        for text, origin in zip(texts, genome.starts, strict=True)
        for at in (0, len(text) - LENGTH, *rng.integers(len(text) - LENGTH, size=3))
        for reverse in (False, True)
    ]
    return Reference(folder), places


def query(case, name, monkeypatch):
    (reference, places), settings = case, KERNELS[name]
    monkeypatch.setattr(scans, "TILE_SIZE", 70_000)
    kernel_class = KERNEL_CLASSES[settings["class"]]
    scanner = getattr(scans, kernel_class.scanner.split(":")[1])
    chosen = {key: settings[key] for key in kernel_class.scan_settings}
    track = join_tracks(scanner(reference.genome, Shard(n, 2), **chosen) for n in range(2))
    save_frame(track, reference.folder / f"scans/{name}.npz")
    rows = [
        (n, origin + at, origin + at + LENGTH, reverse)
        for n, (_, origin, at, reverse) in enumerate(places)
    ]
    loci = pd.DataFrame(rows, columns=["row", "start", "end", "reverse"])
    values = build_kernel(name, settings).transform(
        MappedSequences([""] * (len(rows) + 1), loci, reference)
    )
    return values[:-1], values[-1].tolist()


def windows(case, size):
    """What is before, in and after each locus, on its own strand."""
    for text, _, at, reverse in case[1]:
        parts = text[max(at - size, 0) : at], text[at : at + LENGTH], text[at + LENGTH :][:size]
        yield [reverse_complement(part) for part in parts[::-1]] if reverse else parts


def test_promoters(case, monkeypatch):
    found, unmapped = query(case, "a_myb", monkeypatch)
    motifs = [form for m in KERNELS["a_myb"]["motifs"] for form in (m, reverse_complement(m))]
    expected = []
    for before, _, _ in windows(case, 40_000):
        sites = [(at, at + len(m)) for m in motifs if (at := before.rfind(m)) >= 0]
        nearest = max(sites, default=None)
        around = [site for site in sites if site[0] <= nearest[0] and site[1] >= nearest[1]]
        start, end = min(around, default=(0, 0))
        distance = len(before) - end if sites else 40_000
        expected.append(
            [end - start, distance, 4 ** (end - start) / max(distance, 1) if sites else 0]
        )
    assert found == pytest.approx(np.array(expected))
    assert unmapped == [0, 40_000, 0]


def test_quadruplexes(case, monkeypatch):
    found, unmapped = query(case, "g_quadruplex", monkeypatch)
    expected = []
    for before, locus, after in windows(case, 40_000):
        strands = [
            [
                m.span()
                for m in re.finditer(
                    rf"({base}{{3,}}\w{{1,7}}){{3,}}{base}{{3,}}", before + locus + after
                )
            ]
            for base in "GC"
        ]
        gaps = [
            [max(len(before) - end, start - len(before) - LENGTH, 0) for start, end in s]
            for s in strands
        ]
        total = sum(end - start for spans in strands for start, end in spans)
        expected.append([*(min(each, default=40_000) for each in gaps), *map(len, strands), total])
    # quadparser matches the other strand left to right, which can shift a long match's ends.
    assert found[:, 2:4].tolist() == [row[2:4] for row in expected]
    assert found == pytest.approx(np.array(expected), rel=0.03, abs=10)
    assert found[:, 2:4].any()
    assert unmapped == [40_000, 40_000, 0, 0, 0]


def test_cpg_islands(case, monkeypatch):
    found, unmapped = query(case, "cpg_islands", monkeypatch)
    expected = []
    for before, _, _ in windows(case, 20_000):
        report = tools.newcpgreport([before], 100) if len(before) > 100 else ""
        ends = [int(end) for end in re.findall(r"CpG island +\d+\.\.(\d+)", report)]
        fields = [
            list(map(float, re.findall(f"/{key}=(.+)", report))) or [0]
            for key in ("ObsExp", "size", r"Sum C\+G")
        ]
        expected.append(
            [len(before) - max(ends) if ends else 20_000, len(ends), *map(np.mean, fields)]
        )
    # They differ only where a window's edge cuts an island, which the program then sees in part.
    assert np.isclose(found, expected, rtol=1e-4).all(axis=1).mean() >= 0.75
    assert np.abs(found[:, 1] - np.array(expected)[:, 1]).max() <= 1
    assert found[:, 1].any()
    assert unmapped == [20_000, 0, 0, 0, 0]


@pytest.mark.parametrize("min_length", [20, 100, 300])
def test_leaving_out_cpg_poor_stretches_changes_no_island(monkeypatch, min_length):
    rng = np.random.default_rng(min_length)

    def patch():
        gc = rng.uniform(0.25, 0.6)
        shares = [(1 - gc) / 2 - 0.002, gc / 2, gc / 2, (1 - gc) / 2, 0.002]
        return "".join(rng.choice(list("ACGTN"), rng.integers(50, 900), p=shares))

    texts = ["".join(patch() for _ in range(n)) for n in (1, 60, *[1] * 60, *[3] * 20)]
    found = scans.find_cpg_islands(min_length, texts)
    assert sum(b - a for a, b in scans.cpg_rich_stretches(texts[1], min_length)) < len(texts[1])
    monkeypatch.setattr(scans, "cpg_rich_stretches", lambda text, _: [(0, len(text))])
    assert len(found) > 10
    assert found.equals(scans.find_cpg_islands(min_length, texts))


def test_inverted_repeats(case, monkeypatch):
    found, unmapped = query(case, "inverted_repeats", monkeypatch)
    expected = []
    for parts in windows(case, 40_000):
        with programs.numbered_fasta(["".join(parts)]) as fasta:
            options = shlex.split("-task blastn -reward 1 -penalty -3 -ungapped -strand minus")
            table = "6 qstart qend sstart send length nident"
            output = programs.run(
                "blastn", *options, "-query", fasta, "-subject", fasta, "-outfmt", table
            )
        hits = [list(map(int, line.split())) for line in output.splitlines()]
        pairs = {
            (min(h[:4]), max(h[:4]), h[4], h[5]) for h in hits if h[4] > 20 and h[5] > 0.9 * h[4]
        }
        expected.append([np.mean([p[2] for p in pairs]) if pairs else 0, sum(p[3] for p in pairs)])
    # BLAST's masking and its extension of an arm can differ near a window's edge.
    assert np.isclose(found, expected, rtol=0.01).all(axis=1).mean() >= 0.7
    assert found == pytest.approx(np.array(expected), rel=0.1)
    assert found.any()
    assert unmapped == [0, 0]
