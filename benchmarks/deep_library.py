"""Simulated deep libraries, cut from real genomes, with the truth about each read."""

import numpy as np

from harness import MIRROR
from pirnascope.io.annotations import read_annotations
from pirnascope.io.fasta import read_fasta
from pirnascope.sequence.alphabet import Encoded, encode, to_codes

# Genome, chromosome, piRNA clusters, exons, the piRNAs' mean length and their ping-pong share.
SPECIES = {
    "fly": (
        "fly/dm6_chr2L_chr2R_chr4.fa.gz",
        "chr2R",
        "fly/dm6.piRNA_clusters.bed.gz",
        "fly/dm6.refseq_exons.bed.gz",
        25.8,
        0.25,
    ),
    "mouse": (
        "mouse/mm9.chr17.fa.gz",
        "chr17",
        "mouse/mm9.piRNA_genes.bed12.gz",
        "mouse/mm9.refseq_genes.bed12.gz",
        29.5,
        0.03,
    ),
}
ERROR_RATE, WIDTH = 0.001, 40
PIRNA, SIRNA, OTHER = range(3)


def simulate(species, n_reads, share, seed=0):
    """The distinct reads, and how many reads of each of the three kinds each one has.

    The other reads are mRNA debris (50%), footprints of a piRNA's length (20%), siRNAs from the
    clusters themselves (5%) and miRNAs (25%).
    """
    genome_file, chromosome, cluster_file, exon_file, length, ping_pong = SPECIES[species]
    rng = np.random.default_rng(seed)
    forward = to_codes(dict(read_fasta(MIRROR / genome_file, f"^{chromosome}$"))[chromosome])
    backward = np.where(forward < 4, 3 - forward, 4).astype(np.uint8)[::-1]
    mirnas = encode(s for _, s in read_fasta(MIRROR / "all_species/mature_miRBase21.fa.gz", "^mmu"))
    bases = np.concatenate([forward, backward, mirnas.codes, np.full(WIDTH, 4, np.uint8)])
    last = 2 * len(forward) - 1

    def sites(file, spread, both_strands):
        """Every position in the file's rows, with its row's expression."""
        table = read_annotations(MIRROR / file)
        table = table[table["chrom"] == chromosome].drop_duplicates(["start", "end"])
        levels = rng.lognormal(0, spread, table["name"].cat.codes.max() + 1)
        sizes = (table["end"] - table["start"]).to_numpy()
        at = np.concatenate([np.arange(*row) for row in table[["start", "end"]].to_numpy()])
        weights = np.repeat(levels[table["name"].cat.codes], sizes)
        if both_strands:
            return np.append(at, last - at), np.tile(weights, 2)
        return np.where(np.repeat(table["reverse"], sizes), last - at, at), weights

    def draw(at, weights, n, spread):
        weights = weights * rng.lognormal(0, spread, len(at))
        return np.repeat(at, rng.multinomial(int(n), weights / weights.sum()))

    def normal_lengths(at, mean, spread):
        return at, rng.normal(mean, spread, len(at)).round().clip(18, WIDTH).astype(int)

    clusters, levels = sites(cluster_file, 1, both_strands=species == "fly")
    pirnas = draw(clusters, levels * np.where(bases[clusters] == 3, 9, 1), n_reads * share, 1.5)
    is_partner = rng.random(len(pirnas)) < ping_pong
    pirnas[is_partner] = last - (pirnas[is_partner] + 9)
    exons, n_others = sites(exon_file, 2, both_strands=False), n_reads * (1 - share)
    debris = draw(*exons, 0.5 * n_others, 1)
    mirna_rows = draw(np.arange(len(mirnas.lengths)), 1, 0.25 * n_others, 3)
    parts = [
        (PIRNA, *normal_lengths(pirnas, length, 1.3)),
        (SIRNA, *normal_lengths(draw(clusters, levels, 0.05 * n_others, 1), 21, 0.4)),
        (OTHER, debris, np.minimum(17 + rng.geometric(0.12, len(debris)), WIDTH)),
        (OTHER, *normal_lengths(draw(*exons, 0.2 * n_others, 1), 28.5, 1.2)),
        (OTHER, last + 1 + mirnas.offsets[mirna_rows], mirnas.lengths[mirna_rows]),
    ]
    return _collapse(bases, parts, rng)


def _collapse(bases, parts, rng):
    reads, kinds, counts = [], [], []
    for kind, at, lengths in parts:
        is_misread = rng.random(len(at)) < ERROR_RATE * lengths
        errors = np.where(is_misread, 1 + rng.integers(3 * lengths), 0)
        keys, n = np.unique((at * 64 + lengths) * 128 + errors, return_counts=True)
        at, lengths, errors = keys >> 13, keys >> 7 & 63, keys & 127
        rows = np.lib.stride_tricks.sliding_window_view(bases, WIDTH)[at]
        misread = np.flatnonzero(errors)
        position, change = np.divmod(errors[misread] - 1, 3)
        rows[misread, position] = (rows[misread, position] + 1 + change) % 4
        reads.append(((rows + 1) * (np.arange(WIDTH) < lengths[:, None])).view(f"S{WIDTH}").ravel())
        kinds.append(np.full(len(n), kind))
        counts.append(n)
    distinct, rows = np.unique(np.concatenate(reads), return_inverse=True)
    by_kind = np.zeros((len(distinct), 3), np.int64)
    np.add.at(by_kind, (rows, np.concatenate(kinds)), np.concatenate(counts))
    padded = distinct.view(np.uint8).reshape(-1, WIDTH)
    offsets = np.append(0, np.count_nonzero(padded, axis=1).cumsum())
    return Encoded(padded[padded > 0] - 1, offsets), by_kind
