import numpy as np
import pandas as pd

from helpers import sequences_of
from pirnascope.genome import repeats
from pirnascope.genome.assembly import Genome
from pirnascope.genome.preparing import prepare_genome
from pirnascope.genome.tiles import Shard, join_tracks
from pirnascope.io.annotations import read_annotations
from pirnascope.io.fasta import read_fasta


def mask(track, size):
    covered = np.zeros(size, bool)
    for start, end in zip(track["start"], track["end"], strict=True):
        covered[start:end] = True
    return covered


def test_only_transposons_are_kept_and_classed():
    table = pd.DataFrame(
        [
            ("L1/a", "LINE/L1"),
            ("roo#LTR/Pao", ""),
            ("x", "DNA?"),
            ("(CA)n", ""),
            ("AT_rich", ""),
            ("U1", "snRNA"),
        ],
        columns=["name", "kind"],
    )
    assert repeats.transposons_of(table).to_numpy().tolist() == [
        ["L1/a", "LINE"],
        ["roo", "LTR"],
        ["x", "DNA"],
    ]


def test_transposons_are_extracted_as_planted(reference, species, tmp_path):
    repeats.write_transposons(reference.track("repeats"), reference.genome, tmp_path / "out.fa")
    planted = [species.chromosomes[e.chrom][e.start : e.end] for e in species.of_kind("transposon")]
    assert sequences_of(tmp_path / "out.fa") == planted


def test_blast_finds_planted_copies_however_the_genome_is_sharded(
    reference, simulated, monkeypatch
):
    monkeypatch.setattr(repeats, "TILE_SIZE", 50_000)
    genome, library = reference.genome, simulated / "transposons.fa"
    whole = repeats.search_library(genome, library, Shard())
    assert whole.equals(
        join_tracks(repeats.search_library(genome, library, Shard(n, 3)) for n in range(3))
    )
    found, planted = mask(whole, genome.ends[-1]), mask(reference.transposons, genome.ends[-1])
    assert found[planted].mean() > 0.9
    assert planted[found].mean() > 0.97


def test_blast_against_real_repeatmasker_output(mirror, tmp_path):
    prepare_genome([(mirror / "fly/chrY-1-500k.fa", None)], tmp_path / "y.fa")
    library = mirror / "fly/D_mel_transposon_sequence_set.fa"
    found = mask(repeats.search_library(Genome(tmp_path / "y.fa"), library, Shard()), 500_000)
    real = mask(
        repeats.transposons_of(read_annotations(mirror / "fly/chrY-1-500k.fa.out")), 500_000
    )
    assert found[real].mean() > 0.85
    assert (found & ~real).sum() < 0.02 * real.sum()


def test_masked_tiles_return_to_the_genomes_coordinates(mirror, tmp_path, monkeypatch):
    """Real output for the whole sequence, cut up as it would be for each tile."""
    monkeypatch.setattr(repeats, "TILE_SIZE", 200_000)
    prepare_genome([(mirror / "fly/chrY-1-500k.fa", None)], tmp_path / "y.fa")
    repeats.write_tiles(Genome(tmp_path / "y.fa"), Shard(), tmp_path / "tiles.fa")
    rows, lines = [line.split() for line in (mirror / "fly/chrY-1-500k.fa.out").open()], []
    for name, sequence in read_fasta(tmp_path / "tiles.fa"):
        origin = int(name.split("_")[1])
        for row in rows:
            if 0 < (start := int(row[5]) - origin) <= len(sequence):
                lines.append(
                    " ".join([*row[:4], name, str(start), str(int(row[6]) - origin), *row[7:]])
                )
    (tmp_path / "out").write_text("\n".join(lines))
    assert len(lines) > len(rows)
    assert repeats.read_masked_tiles(tmp_path / "out")["start"].tolist() == sorted(
        int(r[5]) - 1 for r in rows
    )
