"""What each part of our model earns, on the inner folds of the first training fold."""

from harness import MIRROR, luo_set, record, timed
from pirnascope.genome.sequences import read_sequences
from pirnascope.learning.folds import grouped_folds
from pirnascope.learning.metrics import score_predictions
from pirnascope.papers.benchmark.experiments import cross_validate
from pirnascope.papers.benchmark.model import PARTS
from pirnascope.papers.benchmark.protocols import apply_protocol

more = read_sequences(MIRROR / "li2016/Human_nega_samples.txt")
for protocol in ("paper", "strict"):
    samples = apply_protocol(protocol, luo_set("human"), more, 10, 1).query("fold > 0")
    groups = samples.get("group", samples.index).to_numpy()
    samples = samples.assign(fold=grouped_folds(samples["label"].to_numpy(), groups, 2, 1))
    for without in [(), *((part,) for part in PARTS), ("evidence", "kmers")]:
        seconds, predictions = timed(cross_validate, samples, 1, 1, without)
        scores = score_predictions(predictions, 1).set_index(["method", "metric"])["value"]
        record(
            f"without {' and '.join(without) or 'nothing'}",
            protocol=protocol,
            auc=scores["pirnascope", "auc"],
            cpu_s=seconds,
        )
