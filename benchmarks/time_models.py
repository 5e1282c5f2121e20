"""Training through the commands, and our SVM against scikit-learn's."""

from sklearn.svm import SVC

from harness import BIN, luo_files, luo_set, record, timed, timed_command
from pirnascope.features.profiles import SpectrumProfile
from pirnascope.models.svm import GaussianSVM

for species in ("fly", "mouse"):
    positive, negative = luo_files(species)
    for flags in ([], ["--no-decoys"]):
        files = "--positive", positive, "--negative", negative, "-o", "trained.model"
        record(
            " ".join(["train", *flags]),
            species=species,
            **timed_command(BIN / "pirnascope", "train", *files, *flags, "--threads", 2),
        )

data = luo_set("human")[::3]
X, y = SpectrumProfile().transform(data["sequence"]), data["label"]
ours, theirs = (timed(model(gamma=1 / X.shape[1]).fit, X, y)[0] for model in (GaussianSVM, SVC))
record("SVM on a third of the set", species="human", cpu_s=ours, baseline_cpu_s=theirs)
