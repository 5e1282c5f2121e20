"""The benchmark across species, which a config with one species never reaches."""

import pytest
from sklearn.metrics import roc_auc_score

from helpers import snakemake, write_two_classes
from pirnascope.io.tables import read_table


def test_each_species_is_scored_by_the_others_model(tmp_path):
    catalog = {}
    for seed, (name, size) in enumerate({"bee": 120, "wasp": 150}.items()):
        (tmp_path / name).mkdir()
        positives, negatives = write_two_classes(tmp_path / name, size, seed)
        catalog[name] = {"positives": positives, "negatives": negatives}
    config = {"species": list(catalog), "catalog": catalog, "min_pairs": 50}
    config["benchmark"] = {"protocols": ["cross"], "trees": 10}
    snakemake(tmp_path, config, "benchmark", cores=2)

    table = read_table(tmp_path / "results/tables/benchmark_cross.tsv").set_index("trained_on")
    assert table["species"].to_dict() == {"bee": "wasp", "wasp": "bee"}
    scores = read_table(tmp_path / "results/predictions/benchmark/wasp/cross_bee.tsv")
    auc = roc_auc_score(scores["label"], scores["pirnascope"])
    assert (len(scores), table["pirnascope"]["bee"]) == (300, pytest.approx(auc, abs=1e-3))
    assert auc > 0.65
