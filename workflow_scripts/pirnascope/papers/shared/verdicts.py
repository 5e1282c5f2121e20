"""The answer that the report leads with: was each paper reproduced, and by how much."""

from typing import Any

import pandas as pd

from pirnascope.papers.shared.rule_names import PLAIN_RULES

# A figure at most this far below the published one counts as reproduced.
TOLERANCE = 0.01
VERDICTS_CAPTION = (
    f"A figure counts as reproduced or matched when it is at most {TOLERANCE} below the published "
    "one. Published figures are in brown italics; all others were measured. A plain rule uses one "
    "trait, such as length: where it does nearly as well, the data set is an easy one."
)
HEADLINES = {
    "luo2016": ("Luo et al. 2016", "ensemble", "auc"),
    "ipirid": ("IpiRId", "ipirid", "acc"),
}


def verdicts(metrics: pd.DataFrame) -> pd.DataFrame:
    """The column `authors_data` tells which figures were measured on the authors' own data set."""
    rows = []
    for study, (paper, method, metric) in HEADLINES.items():
        chosen = (metrics[["study", "method", "metric"]] == [study, method, metric]).all(axis=1)
        for row in metrics[chosen].itertuples():
            gap = row.value - row.published
            if pd.isna(gap):
                verdict = "nothing published to compare with"
            elif row.authors_data:
                verdict = "reproduced" if gap >= -TOLERANCE else "not reproduced"
            else:
                verdict = (
                    f"{'matched' if gap >= -TOLERANCE else 'not matched'}, on another data set"
                )
            figures = gap, row.value, row.published, f"{method} {metric}"
            rows.append(
                (
                    paper,
                    row.species,
                    verdict,
                    *figures,
                    _best_plain_rule(metrics, row),
                    row.stand_ins,
                )
            )
    columns = ["paper", "species", "verdict", "difference", "measured", "published", "figure"]
    return pd.DataFrame(rows, columns=[*columns, "best_plain_rule", "stand_ins"])


def _best_plain_rule(metrics: pd.DataFrame, row: Any) -> str:
    """Its name and figure on the same folds as `row`, or nothing if none was measured."""
    same = [row.study, row.species, row.protocol, row.metric]
    rules = metrics[(metrics[["study", "species", "protocol", "metric"]] == same).all(axis=1)]
    rules = rules[rules["method"].isin(PLAIN_RULES)]
    if rules.empty:
        return ""
    best = rules.loc[rules["value"].idxmax()]
    return f"{best['method']} {best['value']:.3f}"
