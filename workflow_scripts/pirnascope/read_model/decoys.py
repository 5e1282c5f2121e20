"""Reads that are not piRNAs, cut from RNAs that a real library is full of."""

from collections.abc import Sequence

import numpy as np

from pirnascope.sequence.alphabet import from_codes, to_codes


def cut_fragments(
    parents: Sequence[str], lengths: np.ndarray, rng: np.random.Generator, by_size: bool = True
) -> tuple[list[str], np.ndarray]:
    """A random piece for each length that some parent is long enough for, and each one's parent.

    With `by_size`, every position is equally likely, and otherwise every parent.
    """
    sizes, fragments, owners = np.array(list(map(len, parents)), int), [], [np.empty(0, int)]
    for length, count in zip(*np.unique(lengths, return_counts=True), strict=True):
        windows = np.maximum(sizes - length + 1, 0)
        if windows.any():
            odds = windows if by_size else windows > 0
            owners.append(chosen := rng.choice(len(parents), count, p=odds / odds.sum()))
            starts = rng.integers(windows[chosen])
            fragments += [
                parents[n][at : at + length] for n, at in zip(chosen, starts, strict=True)
            ]
    return fragments, np.concatenate(owners)


def random_reads(lengths: np.ndarray, rng: np.random.Generator) -> list[str]:
    """Random sequences whose base composition varies, to cover that of any genome."""
    limits = rng.dirichlet([12] * 4, len(lengths)).cumsum(axis=1)
    codes = (rng.random((len(lengths), lengths.max(), 1)) > limits[:, None, :3]).sum(axis=2)
    text, width = from_codes(codes.ravel()), lengths.max()
    return [text[row * width : row * width + length] for row, length in enumerate(lengths)]


def shuffled_copies(rnas: Sequence[str], count: int, rng: np.random.Generator) -> list[str]:
    """Copies of `rnas` in which all bases but the first are shuffled.

    A species has few miRNAs, and a model would sooner learn them by heart than learn their shape.
    """
    chosen = (to_codes(rnas[row]) for row in rng.integers(len(rnas), size=count))
    return [from_codes(np.append(codes[:1], rng.permutation(codes[1:]))) for codes in chosen]
