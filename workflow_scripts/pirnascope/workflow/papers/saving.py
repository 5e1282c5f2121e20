"""The last step of either paper: its tables and figures, beside the published ones."""

from collections.abc import Callable, Mapping
from typing import Any

from pirnascope.io.tables import read_tables
from pirnascope.papers.shared.published import Published
from pirnascope.papers.shared.stand_ins import with_stand_ins
from pirnascope.report.outputs import Outputs, save_outputs


def save_paper(
    job: Any, tabulate: Callable[..., Outputs], results: Mapping[str, Any], features: Any
) -> None:
    """`results` are by species, and `features` are the settings of the features or kernels."""
    scores = read_tables(files["scores"][0] for files in job.params.files.values())
    published = Published(job.input.published, job.params.published_as)
    outputs = tabulate(results, scores, features, published)
    save_outputs(with_stand_ins(outputs, job.params.records), job.output, job.input.captions)
