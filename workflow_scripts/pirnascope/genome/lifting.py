"""Moving intervals from one assembly to another."""

import pandas as pd
from liftover import ChainFile

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike

MOST_STRETCH = 2


def lift(table: pd.DataFrame, chain_file: PathLike) -> pd.DataFrame:
    """Keep the rows whose two ends land in order on one strand, at half to twice their length."""
    try:
        chain = ChainFile(str(chain_file))
    except ValueError as error:
        raise InputError(f"{chain_file}: is not a chain file: {error}") from error
    rows = []
    for row, chrom, start, end in zip(
        range(len(table)), table["chrom"], table["start"], table["end"], strict=True
    ):
        firsts, lasts = chain.query(chrom, start), chain.query(chrom, max(start, end - 1))
        if len(firsts) != 1 or len(lasts) != 1:
            continue
        (new_chrom, first, strand), (last_chrom, last, last_strand) = firsts[0], lasts[0]
        low, high = (first, last + 1) if strand == "+" else (last, first + 1)
        stretch = (high - low) / max(end - start, 1)
        if (new_chrom, strand) == (last_chrom, last_strand) and (
            1 / MOST_STRETCH <= stretch <= MOST_STRETCH
        ):
            rows.append((row, new_chrom, low, high, strand == "-"))
    moved = pd.DataFrame(rows, columns=["row", "chrom", "start", "end", "flipped"])
    lifted = table.iloc[moved["row"]].reset_index(drop=True)
    lifted[["chrom", "start", "end"]] = moved[["chrom", "start", "end"]]
    return lifted.assign(reverse=lifted["reverse"] != moved["flipped"])
