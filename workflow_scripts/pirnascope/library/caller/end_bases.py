"""What first and tenth bases to expect of a piRNA, and of any other read."""

from typing import NamedTuple

import numpy as np

from pirnascope.library.caller.candidates import LENGTH_LIMIT, Candidates, Rows
from pirnascope.library.caller.composition import TENTH, BaseChances
from pirnascope.library.caller.mixture import EndBases, Observations, Regression, Term

A, U = 0, 3
# In log odds over chance. Four in five piRNAs have the mark, and three in four of the least biased.
USUAL_MARK, WEAKEST_MARK = 1.7, 1.3
# More observations than this say little more, as the model is never exactly right.
ENOUGH_VOTES = 3000
# Another first base is taken to be favoured once it is this much commoner than expected.
FAVOURED = 1.2


class Ends(NamedTuple):
    """Some candidates' end bases, and their chances from the rest of each read."""

    first: np.ndarray
    has_10a: np.ndarray
    first_by_chance: np.ndarray
    a_by_chance: np.ndarray

    @property
    def has_mark(self) -> np.ndarray:
        return (self.first == U) | self.has_10a


class EndBaseModel:
    def __init__(self, candidates: Candidates, sample: np.ndarray, votes: np.ndarray) -> None:
        self.candidates, reads = candidates, candidates.starts.reads
        self.first, self.has_10a = reads.bases_at(0), reads.bases_at(TENTH) == A
        self.chances = BaseChances(reads, candidates.start[sample], votes)
        # siRNAs of some lengths favour another base, as plants' do A and nematodes' G.
        self.favour = _favoured_bases(self.ends(sample), candidates.length[sample], votes)
        # Ping-pong makes its 10A piRNAs on one strand of a locus, and 1U piRNAs on the other.
        lean = np.where(self.first == U, -0.25, 0.75 * self.has_10a) * candidates.candidate_votes
        strands = candidates.overlaps.same_strand, candidates.overlaps.other_strand
        self.lean_of_strands = [np.arcsinh(pairs.sum_over_partners(lean)) for pairs in strands]
        self.caution = float(np.sqrt(1 + votes.sum() / ENOUGH_VOTES))

    def ends(self, rows: Rows) -> Ends:
        start = self.candidates.start[rows]
        return Ends(self.first[start], self.has_10a[start], *self.chances.of(start))

    def observe(self, rows: Rows, terms: dict[str, Term], purity: float) -> Observations:
        """`purity` is the share of piRNAs among the candidates, as far as it is known."""
        ends, evidence = self.ends(rows), Regression(np.zeros_like(terms["constant"].values), terms)
        pirnas, others = self._of_pirnas(rows, ends, terms, purity), self._of_others(rows, ends)
        return Observations(ends.has_mark, ends.first == U, evidence, pirnas, others)

    def _of_pirnas(self, rows: Rows, ends: Ends, terms: dict[str, Term], purity: float) -> EndBases:
        # In a pure library, a weakly biased family of piRNAs would pass for other reads. So the
        # purer it is, the more firmly the piRNAs' bias is held at the low end.
        bias = USUAL_MARK - (USUAL_MARK - WEAKEST_MARK) * purity**2
        firmness = self.caution / (1 - 0.85 * purity**2)
        ones, start = terms["constant"].values, self.candidates.start[rows]
        mark_terms = {
            "constant": Term(ones, bias, 0.3 / firmness),
            "reads": Term(np.minimum(terms["reads"].values, 4), 0.3, 0.2),
            # Where a cluster is read at nearly every position, the rarer starts have little bias.
            "outvoted": Term(np.log(self.candidates.start_votes[start]).clip(-4), 0.3, 0.2),
        }
        # Ago3's piRNAs, which have the 10A, are often shorter than those with the 1U.
        u_terms = {
            "constant": Term(ones, 1.2, 0.7),
            "length": Term(terms["length"].values.clip(-1.5, 1.5), 0, 0.5),
            "same strand": Term(self.lean_of_strands[0][start], 0, 0.5),
            "other strand": Term(self.lean_of_strands[1][start], 0, 0.5),
            "partner": Term(terms["ping-pong partner"].values > 0, 0, 0.5),
        }
        mark, first_u = _odds_by_chance(ends.first_by_chance[:, U], ends.a_by_chance)
        return EndBases(Regression(mark, mark_terms), Regression(first_u, u_terms), 0 * ones)

    def _of_others(self, rows: Rows, ends: Ends) -> EndBases:
        favour = self.favour.take(self.candidates.length[rows], axis=0)
        totals = (ends.first_by_chance * favour) @ np.ones(4, np.float32)
        plain_u, ones = ends.first_by_chance[:, U], np.ones_like(totals)
        ratios = favour[np.arange(len(ones)), ends.first] * (1 - plain_u) / (totals - plain_u)
        mark, first_u = _odds_by_chance(plain_u / totals, ends.a_by_chance)
        # Ligases and nucleases have mild preferences of their own.
        return EndBases(
            Regression(mark, {"constant": Term(ones, 0, 0.1 / self.caution)}),
            Regression(first_u, {"constant": Term(ones, 0, 0.2 / self.caution)}),
            np.where(ends.first == U, 0, np.log(ratios)),
        )


def _odds_by_chance(first_u: np.ndarray, tenth_a: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The log odds of the mark, and of U given the mark."""
    only_10a = (1 - first_u) * tenth_a
    return np.log((first_u + only_10a) / (1 - first_u - only_10a)), np.log(first_u / only_10a)


def _favoured_bases(ends: Ends, length: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """By length and base: how many times commoner A, C or G stands first than the other two."""
    rows = np.flatnonzero(ends.first != U)
    chances = ends.first_by_chance[rows, :U] / (1 - ends.first_by_chance[rows, U:])
    seen, expected = np.full((2, LENGTH_LIMIT, 3), 10.0)
    np.add.at(seen, (length[rows], ends.first[rows]), votes[rows])
    np.add.at(expected, length[rows], votes[rows, None] * chances)
    ratios = seen / expected
    favour = np.maximum(ratios / np.median(ratios, axis=1, keepdims=True) / FAVOURED, 1)
    return np.column_stack([favour, np.ones(len(favour))]).astype(np.float32)
