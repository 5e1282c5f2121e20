import os
from pathlib import Path

import pytest
from hypothesis import settings

from helpers import build_reference
from pirnascope.simulate.files import write_simulated_files
from pirnascope.simulate.species import simulate_species

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def mirror():
    if not os.environ.get("PIRNASCOPE_MIRROR"):
        pytest.skip("needs real data: set PIRNASCOPE_MIRROR")
    return Path(os.environ["PIRNASCOPE_MIRROR"]).resolve()


@pytest.fixture(scope="session")
def species():
    return simulate_species(1)


@pytest.fixture(scope="session")
def simulated(tmp_path_factory):
    """The folder with the files of `species`."""
    folder = tmp_path_factory.mktemp("simulated")
    write_simulated_files(folder, 1)
    return folder


@pytest.fixture(scope="session")
def reference(simulated, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    return build_reference(simulated / "genome.fa.gz", simulated / "rmsk.txt.gz", folder)
