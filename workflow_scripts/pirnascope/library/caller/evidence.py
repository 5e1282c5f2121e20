"""The evidence about each candidate, apart from its own first and tenth base.

Each term has a prior on its weight, in log odds. Its sign is what biology expects.
"""

import numpy as np

from pirnascope.library.caller.candidates import LENGTH_LIMIT, Candidates, Rows
from pirnascope.library.caller.mixture import Term
from pirnascope.library.caller.overlaps import ping_pong_surprise
from pirnascope.library.caller.places import Places

# The middle and the spread of piRNA lengths over all animals.
USUAL_LENGTH, USUAL_SPREAD = 27.5, 3
# Models are overconfident about reads from tissues and kits that they have not seen.
LEAST_SCORE = 0.003
LARGE_SHARE, FEW_READS = 0.01, 20
# The chance that a read is a piRNA if its neighbour is one, and if it is not.
LIKE_A_PIRNA, LIKE_ANOTHER = 0.85, 0.03
# Neighbours that are this many or more tell no more about a read by being more.
MANY_NEIGHBOURS = 30


class Evidence:
    """Terms with a value for each length or for each start, and how to look candidates up."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.by_length = _length_terms(candidates)
        self.by_start: dict[str, Term] = {}

    def add(self, name: str, values: np.ndarray, mean: float, spread: float) -> None:
        # Half precision is ample for evidence, and a deep library has millions of starts.
        self.by_start[name] = Term(values.astype(np.float16), mean, spread)

    def names(self) -> list[str]:
        return [*self.by_length, *self.by_start]

    def of(self, rows: Rows) -> dict[str, Term]:
        length = self.candidates.length[rows].astype(np.intp)
        start = self.candidates.start[rows].astype(np.intp)
        return {
            name: term._replace(values=term.values.take(index).astype(np.float32, copy=False))
            for terms, index in ((self.by_length, length), (self.by_start, start))
            for name, term in terms.items()
        }

    def add_own(self, scores: np.ndarray | None) -> None:
        """What the reads with this 5' end say. `scores` are a model's, for each start."""
        starts, shares = self.candidates.starts, self.candidates.shares
        # Abundant RNAs of any kind have many reads, so this must not count for much.
        self.add("reads", np.log(starts.counts), 0, 0.1)
        # piRNAs are diverse, so one RNA that makes up much of a library is rarely among them.
        dominance = starts.counts / (LARGE_SHARE * starts.counts.sum() + FEW_READS)
        self.add("dominance", np.log1p(dominance), -1.5, 0.3)
        self.add("known variants", shares.known, -4, 1)
        self.add("short variants", shares.short, -2, 1)
        self.add("long variants", shares.long, -1, 1)
        # A tall stack of 21-23 nt reads is a miRNA, even in an animal whose miRNAs are not known.
        stack = np.maximum(2 * shares.mirna_sized - 1, 0) * np.log(starts.counts)
        self.add("miRNA-like stack", stack, -1.5, 0.05)
        surprise = ping_pong_surprise(starts, self.candidates.candidate_votes > 0)
        self.add("ping-pong partner", surprise, 0.4, 0.2)
        if scores is not None:
            scores = np.nan_to_num(scores, nan=0.05).clip(LEAST_SCORE, 1 - LEAST_SCORE)
            self.add("model", np.log(scores / (1 - scores)), 0.7, 0.2)

    def add_neighbourhood(self, places: Places | None) -> None:
        """How many neighbours there are, and of what kind. Debris comes at every length."""
        overlaps, votes = self.candidates.overlaps, self.candidates.start_votes
        neighbours, shares = overlaps.sum_over_neighbours(votes), self.candidates.shares

        def share_of_neighbours(values: np.ndarray) -> np.ndarray:
            return overlaps.sum_over_neighbours(votes * values) / (neighbours + 0.5)

        self.add("neighbours", np.log1p(neighbours), 0, 0.4)
        self.add("other strand", np.log1p(overlaps.other_strand.sum_over_partners(votes)), 0.3, 0.4)
        self.add("known neighbours", share_of_neighbours(shares.known), -4, 1)
        self.add("short neighbours", share_of_neighbours(shares.short), -1, 1)
        self.add("long neighbours", share_of_neighbours(shares.long), -1, 1)
        if places is not None:
            has_partner = places.has_ping_pong_partner(self.candidates.candidate_votes > 0)
            self.add("aligned", places.n_loci > 0, 0, 1)
            self.add("loci", np.log(np.maximum(places.n_loci, 1)), 0, 0.3)
            self.add("partner at a locus", has_partner, 0.5, 0.5)

    def add_testimony(self, places: Places | None, own_odds: np.ndarray) -> None:
        """What its neighbours say of a read. `own_odds` are each candidate's, without theirs."""
        candidates, ratios = self.candidates, np.exp(own_odds)
        if_pirna = LIKE_A_PIRNA * ratios + 1 - LIKE_A_PIRNA
        testimony = np.log(if_pirna / (LIKE_ANOTHER * ratios + 1 - LIKE_ANOTHER))
        testimony = candidates.sum_by_start(testimony * candidates.votes)
        votes, overlaps = candidates.candidate_votes, candidates.overlaps

        def of_many(total: np.ndarray, witnesses: np.ndarray) -> np.ndarray:
            return _damped(total / np.sqrt(np.maximum(witnesses / MANY_NEIGHBOURS, 1)))

        direct = overlaps.sum_over_neighbours(testimony)
        contigs = candidates.contigs
        further = np.bincount(contigs, testimony)[contigs] - testimony - direct
        witnesses = np.bincount(contigs, votes)[contigs] - votes
        # These weights are all but fixed. Reads that overlap come from one RNA, so a split of the
        # library that parts them is one among its piRNAs, and not between piRNAs and debris.
        self.add("overlapping reads", _damped(direct), 0.8, 0.01)
        self.add("contig", of_many(further, witnesses), 0.6, 0.01)
        if places is not None:
            nearby = places.sum_over_neighbours(testimony), places.sum_over_neighbours(votes)
            self.add("nearby reads", of_many(*nearby), 0.6, 0.3)


def _length_terms(candidates: Candidates) -> dict[str, Term]:
    lengths = np.arange(LENGTH_LIMIT, dtype=np.float32)
    from_usual = (lengths - min(USUAL_LENGTH, float(np.mean(candidates.lengths)))) / USUAL_SPREAD
    votes = np.bincount(candidates.length, candidates.votes, LENGTH_LIMIT)
    # piRNA lengths form a smooth peak, so a spike at one length is mostly something else.
    rarity = np.log(np.average(votes + 1, weights=votes) / (votes + 1)).astype(np.float32)
    return {
        "constant": Term(np.ones_like(lengths), -1, 3),
        "length": Term(from_usual, 0, 1),
        "unusual length": Term(from_usual**2, -0.5, 0.5),
        "rare length": Term(rarity, 0.5, 0.5),
        **{f"{size} nt": Term(lengths == size, 0, 0.7) for size in candidates.lengths},
    }


def _damped(odds: np.ndarray) -> np.ndarray:
    """Neighbours are not independent, so their summed evidence grows ever more slowly."""
    return 2 * np.arcsinh(odds / 2)
