"""What marks a population of reads as piRNAs: ping-pong and phasing.

`loci` are as from `with_weights`. A pile is all the reads that end at one position of one strand.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pirnascope.genome.queries import Ranges, sum_by_position, sum_within

PING_PONG_OVERLAP = 10
OVERLAPS, GAPS = np.arange(1, 31), np.arange(-10, 21)
# The overlaps that the measure by lesser piles compares. piPipes' products use all 30.
LESSER_OVERLAPS = OVERLAPS[:20]
# Without a genome: shorter overlaps are mostly chance, and so are those among more reads.
SEQUENCE_OVERLAPS, MOST_SEQUENCES = np.arange(8, 19), 50_000
# With fewer pairs of piles, most distances are empty and one chance pair gives a large z.
FEWEST_PAIRS = 30
EVERYWHERE = Ranges(np.array([0]), np.array([np.iinfo(np.int64).max]))


class Signature(NamedTuple):
    """Sums over pairs of piles, with a row per range and a column per distance.

    `lesser` takes the smaller pile of a pair, so that one abundant read cannot make a peak.
    `products` multiplies the two, as published scores do. `pairs` counts them.
    """

    lesser: np.ndarray
    products: np.ndarray
    pairs: np.ndarray


class _Piles(NamedTuple):
    position: np.ndarray
    weight: np.ndarray
    share: np.ndarray


def five_prime_ends(loci: pd.DataFrame) -> np.ndarray:
    return np.where(loci["reverse"], loci["end"] - 1, loci["start"])


def ping_pong_signature(loci: pd.DataFrame, ranges: Ranges = EVERYWHERE) -> Signature:
    """By the overlap of 5' ends on opposite strands."""
    ends, reverse = five_prime_ends(loci), loci["reverse"].to_numpy()
    return _pair(_piles(loci, ends, ~reverse), _piles(loci, ends, reverse), OVERLAPS - 1, ranges)


def sequence_signature(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ping-pong without a genome. `codes` has the first bases of reads, the commonest first.

    For each overlap: how many distinct 5' ends pair with another beyond chance, and in all. Chance
    is how many would pair if one base in the middle were changed, which keeps their composition.
    """
    codes = codes[(codes < 4).all(axis=1)][:MOST_SEQUENCES].astype(int)
    excess, pairs = np.zeros((2, len(SEQUENCE_OVERLAPS)))
    for column, overlap in enumerate(SEQUENCE_OVERLAPS):
        places = 4 ** np.arange(overlap)
        ends, first = np.unique(codes[:, :overlap] @ places, return_index=True)
        partners = (3 - codes[first, :overlap]) @ places[::-1]
        pairs[column] = np.isin(partners, ends).sum()
        middle = places[overlap // 2 - 1 : overlap // 2 + 2]
        chance = np.mean([np.isin(partners ^ (3 * place), ends).sum() for place in middle])
        excess[column] = pairs[column] - chance
    return excess, pairs


def phasing_signature(loci: pd.DataFrame) -> Signature:
    """By the gap from a 3' end to the next 5' end on its strand; 0 is head to tail."""
    starts, ends, reverse = (loci[key].to_numpy() for key in ("start", "end", "reverse"))
    strands = [
        _pair(_piles(loci, ends, chosen), _piles(loci, starts, chosen), GAPS, EVERYWHERE)
        for chosen in (~reverse, reverse)
    ]
    return Signature(*np.sum(strands, axis=0))


def ping_pong_z(signature: Signature) -> np.ndarray:
    columns = slice(len(LESSER_OVERLAPS))
    return z_scores(
        signature.lesser[:, columns], signature.pairs[:, columns], PING_PONG_OVERLAP - 1
    )


def ping_pong_product_z(signature: Signature) -> np.ndarray:
    return z_scores(signature.products, signature.pairs, PING_PONG_OVERLAP - 1)


def sequence_z(excess: np.ndarray, pairs: np.ndarray) -> float:
    column = SEQUENCE_OVERLAPS.tolist().index(PING_PONG_OVERLAP)
    # Chance alone fills the shortest overlaps, so they do not show that there are reads enough.
    return float(z_scores(excess[None], pairs[None, column:], column)[0])


def phasing_z(signature: Signature) -> np.ndarray:
    return z_scores(signature.lesser, signature.pairs, GAPS.tolist().index(0))


def z_scores(values: np.ndarray, pairs: np.ndarray, column: int) -> np.ndarray:
    """How far one column lies above each row's others, in their standard deviations, or NaN."""
    others = np.delete(values, column, axis=1)
    spread = others.std(axis=1, ddof=1)
    is_measurable = (pairs.sum(axis=1) >= FEWEST_PAIRS) & (spread > 0)
    return (values[:, column] - others.mean(axis=1)) / np.where(is_measurable, spread, np.nan)


def ping_pong_partners(loci: pd.DataFrame) -> pd.Series:
    """For each `row` that has any, the row of its most abundant partner."""
    rows, weights, reverse = (loci[key].to_numpy() for key in ("row", "weight", "reverse"))
    ends, partner = five_prime_ends(loci), np.full(len(loci), -1)
    for own, shift in ((~reverse, PING_PONG_OVERLAP - 1), (reverse, 1 - PING_PONG_OVERLAP)):
        opposite = np.flatnonzero(~own)
        opposite = opposite[np.argsort(ends[opposite], kind="stable")]
        piles = np.cumsum(np.diff(ends[opposite], prepend=-1) != 0)
        strongest = opposite[heaviest_of_each(piles, weights[opposite])]
        wanted = ends[own] + shift
        found = np.append(strongest, -1)[np.searchsorted(ends[strongest], wanted)]
        partner[own] = np.where(ends[found] == wanted, found, -1)
    rows_with_one, partner = rows[partner >= 0], partner[partner >= 0]
    best = heaviest_of_each(rows_with_one, weights[partner])
    return pd.Series(rows[partner[best]], rows_with_one[best])


def heaviest_of_each(groups: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The index of each group's heaviest member, or the first such, in the groups' order."""
    n_groups = groups.max(initial=-1) + 1
    most, first = np.zeros(n_groups, weights.dtype), np.full(n_groups, len(groups))
    np.maximum.at(most, groups, weights)
    heaviest = np.flatnonzero(weights == most[groups])
    np.minimum.at(first, groups[heaviest], heaviest)
    return first[first < len(groups)]


def row_holding(track: pd.DataFrame, loci: pd.DataFrame) -> np.ndarray:
    """A row of the track that covers each locus's middle, or -1. Inner rows are preferred."""
    if track.empty:
        return np.full(len(loci), -1)
    middles, ends = ((loci["start"] + loci["end"]) // 2).to_numpy(), track["end"].to_numpy()
    latest = np.searchsorted(track["start"], middles, side="right") - 1
    # After a nested row ends, the one around it still covers what follows.
    reach = np.maximum.accumulate(ends)
    outermost = np.maximum.accumulate(np.where(ends == reach, np.arange(len(ends)), 0))
    rows = np.where(ends[latest] > middles, latest, outermost[latest])
    return np.where((latest >= 0) & (ends[rows] > middles), rows, -1)


def _piles(loci: pd.DataFrame, positions: np.ndarray, chosen: np.ndarray) -> _Piles:
    values = (loci[key].to_numpy()[chosen] for key in ("weight", "share"))
    distinct, weight, share = sum_by_position(positions[chosen], *values)
    return _Piles(distinct, weight, np.minimum(share, 1))


def _pair(first: _Piles, second: _Piles, shifts: np.ndarray, ranges: Ranges) -> Signature:
    """`shifts` rise in steps of one, so each pile's next candidate only ever moves on by one."""
    sums = np.zeros((len(Signature._fields), len(ranges.start), len(shifts)))
    positions = np.append(second.position, np.iinfo(np.int64).max)
    candidate = np.searchsorted(positions, first.position + shifts[0])
    for column, shift in enumerate(shifts):
        paired = np.flatnonzero(positions[candidate] == first.position + shift)
        other = candidate[paired]
        candidate[paired] += 1
        weights = first.weight[paired], second.weight[other]
        # Two reads that meet at each of their hundred loci are still one pair.
        pairs = np.minimum(first.share[paired], second.share[other])
        for measure, values in enumerate((np.minimum(*weights), np.multiply(*weights), pairs)):
            sums[measure, :, column] = sum_within(first.position[paired], values, ranges)
    return Signature(*sums)
