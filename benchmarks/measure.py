"""Run a command, and write its time and memory as JSON: measure.py OUT.json COMMAND...

This is a small process of its own, as a child inherits the peak memory of whatever starts it.
"""

import json
import resource
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

SECONDS_BETWEEN_SAMPLES = 0.2
tree_bytes = [0]


def sample_the_tree():
    while True:
        with suppress(psutil.Error):
            tree = psutil.Process().children(recursive=True)
            tree_bytes.append(sum(process.memory_info().rss for process in tree))
        time.sleep(SECONDS_BETWEEN_SAMPLES)


threading.Thread(target=sample_the_tree, daemon=True).start()
start = time.perf_counter()
status = subprocess.run(sys.argv[2:]).returncode
seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
largest_mb = usage.ru_maxrss // 1024
figures = {
    "wall_s": seconds,
    "cpu_s": usage.ru_utime + usage.ru_stime,
    "largest_mb": largest_mb,
    # Sampling can miss a short peak of one process.
    "peak_mb": max(max(tree_bytes) >> 20, largest_mb),
}
Path(sys.argv[1]).write_text(json.dumps(figures))
sys.exit(status)
