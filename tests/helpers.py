import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from hypothesis import strategies as st

from pirnascope.genome.alignment import with_weights
from pirnascope.genome.assembly import Genome
from pirnascope.genome.bowtie_index import bowtie_build
from pirnascope.genome.preparing import prepare_genome
from pirnascope.genome.reference import Reference
from pirnascope.genome.tracks import read_track
from pirnascope.io.fasta import read_fasta, write_fasta
from pirnascope.io.frames import save_frame
from pirnascope.simulate.species import random_dna

PROJECT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
KERNELS = yaml.safe_load((PROJECT / "config/config.yaml").read_text())["ipirid"]["kernels"]
# Luo's experiments at their smallest, for tests of the workflow around them.
TINY_LUO = {
    "folds": 2,
    "model": {"features": ["spectrum", "pssm"], "trees": 10, "inner_folds": 2, "inner_trees": 5},
    "sweep": {"trees": 5, "delta": [1], "lambda": [1]},
}


def dna(shortest=0, longest=35, letters="ACGT"):
    return st.text(letters, min_size=shortest, max_size=longest)


def sequences_of(path, select=None):
    return [sequence for _, sequence in read_fasta(path, select)]


def two_classes(n, seed=0):
    """Simulated piRNAs that mostly start with U and are rich in G and C, then n negatives."""
    rng = np.random.default_rng(seed)
    firsts = rng.choice(list("TTTTTTTACG"), n)
    positives = [first + random_dna(rng, rng.integers(24, 29), 0.52) for first in firsts]
    negatives = [random_dna(rng, rng.integers(25, 30)) for _ in range(n)]
    return pd.DataFrame(
        {"id": "x", "sequence": positives + negatives, "label": np.repeat([1, 0], n)}
    )


def write_two_classes(folder, n=200, seed=0):
    table, paths = two_classes(n, seed), (folder / "positives.fa", folder / "negatives.fa")
    for path, label in zip(paths, (1, 0), strict=True):
        write_fasta(table["sequence"][table["label"] == label].items(), path)
    return tuple(map(str, paths))


def make_genome(folder, chromosomes):
    write_fasta(chromosomes.items(), folder / "source.fa")
    prepare_genome([(folder / "source.fa", None)], folder / "genome.fa")
    return Genome(folder / "genome.fa")


def build_reference(genome_file, repeats_file, folder):
    prepare_genome([(genome_file, None)], folder / "genome.fa")
    bowtie_build(folder / "genome.fa", folder / "bowtie", 1)
    (folder / "tracks").mkdir()
    repeats, _ = read_track(repeats_file, Genome(folder / "genome.fa"))
    save_frame(repeats, folder / "tracks/repeats.npz")
    return Reference(folder)


def weighted_loci(places, rows=None):
    """From (start, end, reverse, count). Each is a read of its own, unless `rows` join them."""
    loci = pd.DataFrame(places, columns=["start", "end", "reverse", "count"])
    loci = loci.astype({"start": int, "end": int, "reverse": bool, "count": int})
    loci["row"] = np.arange(len(loci)) if rows is None else rows
    counts = loci.groupby("row")["count"].first().to_numpy()
    return with_weights(loci.drop(columns="count"), counts, np.bincount(loci["row"]))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def shell(command, folder, **variables):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | variables
    done = subprocess.run(
        command, shell=True, cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{command}\n{done.stderr[-3000:]}"
    return done.stdout


def snakemake(folder, config, *arguments, cores=1, expect=0, **options):
    """Run the workflow in `folder`, with no mirror unless `config` names one."""
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    environment = {k: v for k, v in os.environ.items() if k != "PIRNASCOPE_MIRROR"}
    command = [sys.executable, "-m", "snakemake", *arguments, "--cores", str(cores)]
    command += ["--snakefile", str(PROJECT / "Snakefile"), "--configfile", "config.yaml"]
    done = subprocess.run(
        command, cwd=folder, env=environment | options, capture_output=True, text=True
    )
    assert done.returncode == expect, done.stderr[-4000:]
    return done.stdout + done.stderr


@contextmanager
def loopback_server(files):
    """`files` maps a path to bytes, to a status, or to a list of those for successive requests.

    A tuple of bytes is sent only by half. Yields the address, and the paths that were requested.
    """
    requested = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requested.append(self.path)
            reply = files.get(self.path, 404)
            if isinstance(reply, list):
                reply = reply[min(requested.count(self.path), len(reply)) - 1]
            if isinstance(reply, int):
                self.send_error(reply)
                return
            body = reply[0] if isinstance(reply, tuple) else reply
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if isinstance(reply, tuple) else body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requested
        server.shutdown()
