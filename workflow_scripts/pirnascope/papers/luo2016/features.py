"""The list of Luo's features, by the names that the config and the tables use."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import parallel_config

from pirnascope.learning.blocks import join_blocks
from pirnascope.learning.fixed_feature import FixedFeature, transform_in_parallel
from pirnascope.papers.luo2016.psednc import PseDNC
from pirnascope.papers.shared.profiles import MismatchProfile, SpectrumProfile, SubsequenceProfile
from pirnascope.papers.shared.pssm import LeadingBases, PositionScores
from pirnascope.papers.shared.triplets import LSSTE

# The part of each feature that is computed once per data set.
FEATURES: dict[str, type[FixedFeature]] = {
    "spectrum": SpectrumProfile,
    "mismatch": MismatchProfile,
    "subsequence": SubsequenceProfile,
    "pssm": LeadingBases,
    "psednc": PseDNC,
    "lsste": LSSTE,
}
# The part that is learned from each training set.
LEARNED_STEPS = {"pssm": PositionScores}


def compute_feature(
    dataset: pd.DataFrame, name: str, parameters: Mapping[str, Any], n_jobs: int = 1
) -> np.ndarray:
    feature = FEATURES[name](**parameters)
    if isinstance(feature, LSSTE):
        return transform_in_parallel(feature, dataset[["sequence", "target"]], n_jobs)
    # The compiled features finish before a worker process could start.
    with parallel_config(prefer="threads"):
        return transform_in_parallel(feature, dataset["sequence"], n_jobs)


def compute_blocks(dataset: pd.DataFrame, features: Mapping[str, Mapping[str, Any]]) -> np.ndarray:
    return join_blocks(
        {name: compute_feature(dataset, name, each) for name, each in features.items()}
    )
