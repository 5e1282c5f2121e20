"""The roles that a source can have in a species' catalog entry."""

from typing import NamedTuple


class Role(NamedTuple):
    """`holds` is "small RNAs" (FASTA), "RNAs" (FASTA), "genes" (FASTA or annotation), "track",
    or "regions" (an annotation that nothing can stand in for).

    `rna_class` names the reads that come from such an RNA, and `decoy` the pieces that are cut
    from it to train a model.
    """

    holds: str
    rna_class: str | None = None
    decoy: str | None = None


ROLES = {
    "positives": Role("small RNAs"),
    "negatives": Role("small RNAs"),
    "imbalanced_negatives": Role("small RNAs"),
    "pirnas": Role("small RNAs"),
    "luo_pirnas": Role("small RNAs"),
    "mirnas": Role("small RNAs", "miRNA", "miRNA"),
    "hairpins": Role("RNAs", "miRNA"),
    "trnas": Role("RNAs", "tRNA", "tRNA"),
    "rrnas": Role("RNAs", "rRNA", "rRNA"),
    "snornas": Role("RNAs", "snRNA or snoRNA", "snoRNA"),
    "repeat_library": Role("RNAs"),
    "ncrnas": Role("genes"),
    "exons": Role("genes"),
    "mrnas": Role("genes", decoy="mRNA"),
    "repeats": Role("track"),
    "gaps": Role("track"),
    "centromeres": Role("track"),
    "mirna_positions": Role("track"),
    "cluster_regions": Role("regions"),
}
# The known RNAs. A read that matches several gets the first.
CLASS_OF_ROLE = {name: role.rna_class for name, role in ROLES.items() if role.rna_class}


def roles_holding(*contents: str) -> list[str]:
    return [name for name, role in ROLES.items() if role.holds in contents]
