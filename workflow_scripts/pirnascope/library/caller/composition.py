"""What the bases of a read say about it, apart from its first and tenth."""

import numpy as np

from pirnascope.compiling import compiled
from pirnascope.sequence.alphabet import Encoded
from pirnascope.sequence.kmers import rolling_codes, words_of

TENTH = 9
# A read's own bases are too few to trust alone, so this many of the library's are added.
BORROWED_BASES = 40
# Columns of the make-up: the 3-mers, then the second, the third and the last two bases.
N_TRIPLETS, N_COLUMNS = 64, 80
TRIPLETS_PER_READ = 20
FOLDS, RIDGE = 5, 30


class BaseChances:
    """How likely each base is at either end position, if that position is nothing special."""

    def __init__(self, reads: Encoded, sample: np.ndarray, weights: np.ndarray) -> None:
        self.inner, self.second = _inner_bases(*reads), reads.bases_at(1)
        totals = weights @ self.inner[sample] + 1
        self.borrowed = (BORROWED_BASES * totals / totals.sum()).astype(np.float32)
        pairs = words_of(reads.take(sample), 2)
        inner = pairs.start > 0
        seen = np.bincount(pairs.forward[inner], weights[pairs.row[inner]], 16).reshape(4, 4) + 20
        # Genomes avoid some pairs, such as CG and TA, so the second base tells of the first.
        ratios = seen * seen.sum() / np.outer(seen.sum(axis=1), seen.sum(axis=0))
        self.before_second = ratios.T.astype(np.float32)

    def of(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The chance of each first base, and of a tenth A."""
        shares = self.inner.take(rows, axis=0) + self.borrowed
        first = shares * self.before_second.take(self.second[rows], axis=0)
        ones = np.ones(4, np.float32)
        return first / (first @ ones)[:, None], shares[:, 0] / (shares @ ones)


class MakeUp:
    """The log odds of being a piRNA from 3-mers and end bases, as this library's piRNAs have them.

    Each read is scored by a fit without its fold, so that it cannot vouch for itself.
    """

    def __init__(
        self, sample: Encoded, probabilities: np.ndarray, weights: np.ndarray, keys: np.ndarray
    ) -> None:
        matrix = _make_up(sample).astype(float)
        self.slopes, self.means = np.zeros((2, FOLDS, N_COLUMNS))
        for fold in range(FOLDS):
            used = weights * (keys % FOLDS != fold) + 1e-12
            self.means[fold] = used @ matrix / used.sum()
            centred, share = matrix - self.means[fold], np.average(probabilities, weights=used)
            # One Newton step of a logistic regression, from the fit that knows only the share.
            weighted = centred.T * used
            curvature = weighted @ centred * share * (1 - share) + RIDGE * np.eye(N_COLUMNS)
            self.slopes[fold] = np.linalg.solve(curvature, weighted @ (probabilities - share))

    def odds(self, reads: Encoded, keys: np.ndarray) -> np.ndarray:
        slopes, centres = self.slopes.T.astype(np.float32), (self.slopes * self.means).sum(axis=1)
        folds = keys % FOLDS
        return (_make_up(reads) @ slopes)[np.arange(len(folds)), folds] - centres[folds]


def _make_up(reads: Encoded) -> np.ndarray:
    return _count_make_up(rolling_codes(*reads)[0], reads.offsets)


@compiled
def _count_make_up(words: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    matrix = np.zeros((len(offsets) - 1, N_COLUMNS), np.float32)
    for row in range(len(matrix)):
        first, length = offsets[row], offsets[row + 1] - offsets[row]
        each = np.float32(TRIPLETS_PER_READ / (length - 6))
        for last in range(3, length):
            if not TENTH <= last < TENTH + 3:
                matrix[row, words[first + last] & (N_TRIPLETS - 1)] += each
        for number, position in enumerate((1, 2, length - 2, length - 1)):
            matrix[row, N_TRIPLETS + 4 * number + (words[first + position] & 3)] = 1
    return matrix


@compiled
def _inner_bases(codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    counts = np.zeros((len(offsets) - 1, 4), np.uint8)
    for row in range(len(counts)):
        for position in range(1, offsets[row + 1] - offsets[row]):
            counts[row, codes[offsets[row] + position]] += position != TENTH
    return counts
