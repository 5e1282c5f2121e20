"""Annotation files as one kind of table, whatever their format.

The columns are `chrom`, `start` and `end` (0-based, half-open), `reverse`, `name`, `kind` (the
repeat class, gap type, band stain or feature type) and `identity` (of a repeat, or NaN).
Unless the format is stated, the first data line decides it, so file names do not matter.
"""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pirnascope.errors import InputError
from pirnascope.io.text import PathLike, open_text

COLUMNS = ["chrom", "start", "end", "reverse", "name", "kind", "identity"]
ROWS_PER_CHUNK = 500_000
MOST_HEADER_LINES = 1000
_NOT_DATA = ("#", "track", "browser")


@dataclass(frozen=True)
class _Format:
    """`pattern` matches a line whose fields are joined by tabs."""

    pattern: str
    fields: dict[str, int]
    first_base: int = 0
    error_scale: int = 1
    finish: Callable[[pd.DataFrame], pd.DataFrame] = field(default=lambda table: table)


def _describe_from_attributes(table: pd.DataFrame) -> pd.DataFrame:
    """A repeat is named after its family and not its copy, and its kind is its class."""

    def attribute(pattern: str) -> pd.Series:
        return table["name"].str.extract(rf'(?:^|;)\s*(?:{pattern})([^;"]+)', expand=False)

    name = attribute('Name=|transcript_id "|Parent=')
    is_repeat = table["source"].str.contains("rmsk|repeatmasker", case=False, na=False)
    if not (is_repeat.any() or table["name"].str.contains("Motif:|class_id|lassification=").any()):
        return table.assign(name=name)
    repeat_class = attribute('class_id "|[Cc]lassification=|[Cc]lass=')
    is_repeat |= repeat_class.notna() | table["name"].str.contains("Motif:", na=False)
    target = attribute('Target[= ]"?(?:Motif:)?').astype(object).str.extract(r"(\S+)", expand=False)
    family = target.fillna(attribute('gene_id "')).fillna(name)
    return table.assign(
        name=name.mask(is_repeat, family), kind=table["kind"].mask(is_repeat, repeat_class)
    )


def _split_into_blocks(table: pd.DataFrame) -> pd.DataFrame:
    """The blocks of a BED12 row are its exons."""
    lists = {key: table[key].str.rstrip(",").str.split(",") for key in ("sizes", "offsets")}
    table = table.assign(**lists).explode(list(lists))
    start = table["start"] + table["offsets"].astype(int)
    return table.assign(start=start, end=start + table["sizes"].astype(int))


_N, _TEXT = r"\d+(?:\.\d+)?(?:e\+\d+)?\t", r"[^\t]*\t"
_UCSC = {"chrom": 1, "start": 2, "end": 3}
_BED = {"chrom": 0, "start": 1, "end": 2}
_BED6 = _BED | {"name": 3, "strand": 5}
_ERRORS = ("substituted", "deleted", "inserted")
_FORMATS = {
    "RepeatMasker": _Format(
        rf"({_N}){{4}}{_TEXT}{_N}{_N}\(-?\d+\)\t[+C]\t",
        dict(zip(_ERRORS, (1, 2, 3), strict=True))
        | {"chrom": 4, "start": 5, "end": 6, "strand": 8, "name": 9, "kind": 10},
        first_base=1,
        error_scale=100,
    ),
    "UCSC rmsk": _Format(
        rf"({_N}){{5}}{_TEXT}{_N}{_N}-?\d+\t[+-]\t",
        dict(zip(_ERRORS, (2, 3, 4), strict=True))
        | {"chrom": 5, "start": 6, "end": 7, "strand": 9, "name": 10, "kind": 11},
        error_scale=1000,
    ),
    "GFF3 or GTF": _Format(
        rf"{_TEXT}[^\t\d]{_TEXT}{_TEXT}{_N}{_N}{_TEXT}[-+.?]\t[.012]\t",
        {"chrom": 0, "source": 1, "kind": 2, "start": 3, "end": 4, "strand": 6, "name": 8},
        first_base=1,
        finish=_describe_from_attributes,
    ),
    "UCSC gap": _Format(rf"{_N}{_TEXT}({_N}){{3}}[NU]\t{_N}", _UCSC | {"kind": 7}),
    "UCSC table": _Format(rf"{_N}[^\t\d]{_TEXT}{_N}{_N}", _UCSC),
    "cytoBand": _Format(
        rf"{_TEXT}{_N}{_N}{_TEXT}(gneg|gpos|acen|gvar)", _BED | {"name": 3, "kind": 4}
    ),
    "BED12": _Format(
        rf"{_TEXT}{_N}{_N}({_TEXT}){{6}}{_N}[\d,]+\t[\d,]+\t",
        _BED6 | {"sizes": 10, "offsets": 11},
        finish=_split_into_blocks,
    ),
    "BED with classes": _Format(rf"{_TEXT}{_N}{_N}({_TEXT}){{3}}[A-Za-z]", _BED6 | {"kind": 6}),
    "BED6": _Format(rf"{_TEXT}{_N}{_N}({_TEXT}){{3}}", _BED6),
    "BED4": _Format(rf"{_TEXT}{_N}{_N}{_TEXT}", _BED | {"name": 3}),
    "BED": _Format(rf"{_TEXT}{_N}{_N}", _BED),
    # This also passes for BED, so it has to be stated.
    "UCSC table with numbered chromosomes": _Format(rf"({_N}){{4}}", _UCSC),
}
# The formats that users can state, and which of the above each allows.
STATED_FORMATS = {
    "bed": [name for name in _FORMATS if name.startswith("BED")],
    "bed_spans": [name for name in _FORMATS if name.startswith("BED") and name != "BED12"],
    "gff": ["GFF3 or GTF"],
    "gff3": ["GFF3 or GTF"],
    "gtf": ["GFF3 or GTF"],
    "repeatmasker": ["RepeatMasker"],
    "rmsk": ["UCSC rmsk"],
    "gap": ["UCSC gap"],
    "ucsc": ["UCSC table", "UCSC table with numbered chromosomes"],
    "cytoband": ["cytoBand"],
}


def read_annotations(
    path: PathLike, select: str | None = None, format: str | None = None
) -> pd.DataFrame:
    """Every row, or those whose name or kind matches the pattern `select`.

    `format` is one of `STATED_FORMATS`.
    """
    chunks = [
        chunk if select is None else chunk[_matches(chunk, select)]
        for chunk in _chunks(path, format)
    ]
    table = pd.concat(chunks, ignore_index=True)
    return table.astype(dict.fromkeys(("chrom", "name", "kind"), "category"))


def _matches(table: pd.DataFrame, pattern: str) -> np.ndarray:
    matching = [
        table[column].isin(list(filter(re.compile(pattern).search, table[column].unique())))
        for column in ("name", "kind")
    ]
    return np.logical_or(*matching)


def _chunks(path: PathLike, stated: str | None) -> Iterator[pd.DataFrame]:
    name, separator, lines_above, n_fields = _recognise(path, stated)
    form = _FORMATS[name]
    with open_text(path) as text:
        try:
            for chunk in pd.read_csv(
                text,
                sep=separator,
                names=range(n_fields),
                usecols=form.fields.values(),
                index_col=False,
                skiprows=lines_above,
                dtype={form.fields[key]: object for key in form.fields if key in _TEXT_FIELDS},
                keep_default_na=False,
                na_values=[""],
                quoting=csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL,
                chunksize=ROWS_PER_CHUNK,
                low_memory=False,
            ):
                yield _tidy(chunk.rename(columns={v: k for k, v in form.fields.items()}), form)
        except ValueError as error:
            raise InputError(f"{path}: starts as {name}, but then: {error}") from error


_TEXT_FIELDS = ("chrom", "source", "name", "kind", "strand", "sizes", "offsets")


def _recognise(path: PathLike, stated: str | None) -> tuple[str, str, int, int]:
    """The format, its separator, the number of lines above the data, and the number of fields."""
    if stated and stated.lower() not in STATED_FORMATS:
        raise InputError(f"{path}: the format must be one of {', '.join(STATED_FORMATS)}")
    allowed = STATED_FORMATS[stated.lower()] if stated else list(_FORMATS)
    with open_text(path) as lines:
        for number, line in zip(range(MOST_HEADER_LINES), lines, strict=False):
            if line.startswith(_NOT_DATA):
                continue
            for separator in ("\t", r"\s+", ",", ";"):
                fields = [text.strip(' "') for text in re.split(separator, line.strip())]
                for name in allowed:
                    if re.match(_FORMATS[name].pattern, "\t".join(fields) + "\t"):
                        return name, separator, number, len(fields)
    expected = f"the format {stated}" if stated else "BED, GFF3, GTF, RepeatMasker or a UCSC table"
    raise InputError(f"{path}: has no rows of {expected}")


def _tidy(table: pd.DataFrame, form: _Format) -> pd.DataFrame:
    table = table[table["chrom"].notna()]
    comments = [text for text in table["chrom"].unique() if text.strip().startswith(_NOT_DATA)]
    table = table[~table["chrom"].isin(comments) & (table["chrom"].str.strip() != "")]
    start, end = (pd.to_numeric(table[key], errors="coerce") for key in ("start", "end"))
    is_bad = ~((start >= form.first_base) & (end >= start - form.first_base))
    if is_bad.any():
        row = table[is_bad].iloc[0]
        raise ValueError(f"{row['chrom']} {row['start']} {row['end']} is not an interval")
    table = form.finish(
        table.assign(start=start.astype(int) - form.first_base, end=end.astype(int))
    )
    table = table.reindex(columns=[*{*table, *COLUMNS, *_ERRORS, "strand"}])
    return table.assign(
        chrom=table["chrom"].str.strip(),
        reverse=table["strand"].isin(["-", "C"]),
        name=table["name"].astype(object).fillna(""),
        kind=table["kind"].astype(object).fillna(""),
        identity=1
        - table[list(_ERRORS)].astype("float32").sum(axis=1, min_count=1) / form.error_scale,
    )[COLUMNS]
