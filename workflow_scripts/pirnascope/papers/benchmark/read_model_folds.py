"""The model for reads, on the benchmark's folds."""

import numpy as np
import pandas as pd

from pirnascope.library.known_rnas import shipped_known_rnas
from pirnascope.library.species_model import guard_of
from pirnascope.read_model.examples import TrainingSet
from pirnascope.read_model.training import train_read_model

PROTOCOLS = ("paper", "strict")


def predict_with_read_model(train: pd.DataFrame, test: pd.DataFrame, seed: int) -> pd.DataFrame:
    """`test` with the scores of the model that `pirnascope train` makes. Skipped reads score 0."""
    pirnas, others = (train["sequence"][train["label"] == label].tolist() for label in (1, 0))
    model = train_read_model(TrainingSet(pirnas, others), seed, guard_of(shipped_known_rnas()))
    return test.assign(pirnascope_reads=np.nan_to_num(model.score(test["sequence"].tolist())))
