"""IpiRId and one sample through the built-in `human` config, on a simulated genome.

The providers are served on loopback. Start it again to resume. It ends with each rule's measured
peak beside what the rule declares, which also goes to FOLDER/rules.tsv.
Other options go to Snakemake.
"""

import argparse
import math
import os
import re
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
import yaml

from human_sized_genome import FILES, FULL_MB, write_files

PROJECT = Path(__file__).resolve().parent.parent
USAGE = r"(\w+) used (\d+) MB and ([\d.]+) CPU s, and declared (\d+) MB and (\d+) min"


def serve(folder, port):
    class Provider(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return str(folder / next((name for name in FILES if path.endswith(name)), "missing"))

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", port), Provider)
    threading.Thread(target=server.serve_forever, daemon=True).start()


def human_config(served, port, megabases):
    """The built-in entry on loopback, without the real files' checksums."""
    text = (PROJECT / "config/catalog/human.yaml").read_text()
    text = re.sub(r" +checksum: .*\n", "", re.sub(r"https?://", f"http://127.0.0.1:{port}/", text))
    human, scale = yaml.safe_load(text)["human"], min(megabases / FULL_MB, 1)
    human |= {"simulated": True, "published_as": None, "shards": math.ceil(human["shards"] * scale)}
    for role, name in (("genome", "hg38.fa.gz"), ("repeats", "rmsk.txt.gz")):
        human[role]["size_mb"] = (served / name).stat().st_size / 1e6
    return {"species": ["human"], "catalog": {"human": human}, "samples": "samples.csv"}


def usage_by_rule(folder):
    logs = folder.glob("results/logs/**/*.log")
    rows = [row for log in logs for row in re.findall(USAGE, log.read_text(errors="replace"))]
    jobs = pd.DataFrame(rows, columns=["rule", "peak_mb", "cpu_s", "declared_mb", "declared_min"])
    jobs = jobs.set_index("rule").astype(float)
    jobs["share_of_memory"] = jobs["peak_mb"] / jobs["declared_mb"]
    jobs["share_of_time"] = jobs["cpu_s"] / 60 / jobs["declared_min"]
    rules = jobs.groupby("rule")
    return rules.max().assign(jobs=rules.size(), cpu_s=rules["cpu_s"].sum()).round(2)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--megabases", type=int, default=FULL_MB, help="at least 10")
parser.add_argument("--cores", type=int, default=2)
parser.add_argument("--port", type=int, default=8931, help="keep it the same when resuming")
parser.add_argument("--folder", type=Path, help="default: results/speed/work/human_MEGABASES")
options, snakemake_arguments = parser.parse_known_args()
folder = (options.folder or PROJECT / f"results/speed/work/human_{options.megabases}").resolve()

if not (served := folder / f"served_{options.megabases}").is_dir():
    (unfinished := folder / "unfinished").mkdir(parents=True, exist_ok=True)
    write_files(unfinished, options.megabases)
    unfinished.rename(served)
serve(served, options.port)
config = human_config(served, options.port, options.megabases)
(folder / "config.yaml").write_text(yaml.safe_dump(config))
(folder / "samples.csv").write_text(f"sample,reads\ntestis,{served.name}/reads.fastq.gz\n")

command = [sys.executable, "-m", "snakemake", "ipirid", "samples", "--cores", str(options.cores)]
# The port already keeps a second run out, and a killed run would leave Snakemake's lock.
command += ["--snakefile", PROJECT / "Snakefile", "--nolock", "--configfile", "config.yaml"]
command += snakemake_arguments
environment = {name: value for name, value in os.environ.items() if name != "PIRNASCOPE_MIRROR"}
status = subprocess.run(command, cwd=folder, env=environment).returncode

usage = usage_by_rule(folder)
usage.to_csv(folder / "rules.tsv", sep="\t")
disk_mb = sum(path.stat().st_size for path in folder.glob("re*/**/*")) / 1e6
print(usage.to_string(), f"{usage['cpu_s'].sum():.0f} CPU s, {disk_mb:.0f} MB of disk", sep="\n")
sys.exit(status)
