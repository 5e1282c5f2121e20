import re
from pathlib import Path

from helpers import PROJECT, snakemake
from pirnascope.workflow.jobs import needs


def sized(path, megabytes):
    with Path(path).open("wb") as file:
        file.truncate(megabytes * 10**6)
    return str(path)


def test_memory_follows_the_files_and_an_index_and_doubles(tmp_path):
    (tmp_path / "index").mkdir()
    sized(tmp_path / "index/part", 300)
    files = [sized(tmp_path / "reads", 10), tmp_path / "index", tmp_path / "not built yet"]
    memory = needs(mb=100, minutes=1, mb_per_input_mb=5)["mem_mb"]
    assert [memory(None, files, attempt) for attempt in (1, 2)] == [450, 900]
    assert needs(mb=100, minutes=1, mb_per_folder_mb=2)["mem_mb"](None, files, 1) == 700


def test_time_follows_the_engine_and_is_shared_by_the_threads(tmp_path):
    rates, files = {"fast": 4, "slow": 400}, {"dataset": sized(tmp_path / "dataset", 2)}
    runtime = needs(1, 20, minutes_per_input_mb=rates.get, timed_by="dataset")["runtime"]
    assert [runtime(engine, files, 8, 1) for engine in rates] == [21, 120]


def test_every_rule_declares_memory_in_the_way_that_the_local_limit_counts():
    assert not [path for path in PROJECT.glob("rules/**/*.smk") if "mem_mb=" in path.read_text()]


def test_a_sample_that_is_held_whole_asks_for_more_memory_than_a_fastq_of_its_size(tmp_path):
    files = {"raw": "a.fastq.gz", "aligned": "b.BAM", "trimmed": "c.fa.gz"}
    rows = [f"{sample},{sized(tmp_path / name, 100)}\n" for sample, name in files.items()]
    (tmp_path / "sheet.csv").write_text("sample,reads\n" + "".join(rows))
    config = {"species": ["mine"], "catalog": {"mine": {"model": "fly"}}, "samples": "sheet.csv"}
    output = snakemake(tmp_path, config, "samples", "--dry-run")
    asked = dict(re.findall(r"rule call_sample:.*?sample=(\w+).*? mem_mb=(\d+)", output, re.DOTALL))
    assert int(asked["aligned"]) == int(asked["trimmed"]) > int(asked["raw"]) + 1000
