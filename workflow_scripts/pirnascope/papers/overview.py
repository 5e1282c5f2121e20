"""What stands across the papers' studies: every metric, the verdicts and the audit."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from pirnascope.io.tables import read_tables, write_table
from pirnascope.papers.shared.published import METRIC_COLUMNS
from pirnascope.papers.shared.verdicts import VERDICTS_CAPTION, verdicts
from pirnascope.report.page import render_table

AUDIT_CAPTION = (
    "What could flatter a predictor. Similar sequences share 16 nt. "
    "A set that is mostly 20-22 nt has the length of siRNAs."
)


def join_reviews(
    metric_parts: Sequence[str], audit_parts: Sequence[str], metrics_file: str, audit_file: str
) -> tuple[str, str]:
    """Write both tables. Returns the verdicts and the audit as HTML, empty if there are none."""
    Path(metrics_file).parent.mkdir(parents=True, exist_ok=True)
    if not metric_parts:
        write_table(pd.DataFrame(columns=METRIC_COLUMNS), metrics_file)
        Path(audit_file).unlink(missing_ok=True)
        return "", ""
    metrics, audit = read_tables(metric_parts), read_tables(audit_parts)
    write_table(metrics[METRIC_COLUMNS], metrics_file, decimals=4)
    # The benchmark's other protocols use a paper's data set and folds again.
    audit = audit[
        (audit["study"] != "benchmark") | audit["protocol"].isin(["imbalanced", "strict"])
    ]
    write_table(audit, audit_file, decimals=4)
    return (
        render_table(verdicts(metrics), VERDICTS_CAPTION),
        render_table(audit, AUDIT_CAPTION, Path(audit_file).name),
    )
