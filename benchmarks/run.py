"""Time everything, or the named parts: python benchmarks/run.py [PART ...].

Real data comes from PIRNASCOPE_MIRROR. Tables go to results/speed/, and runs of the workflow
to results/speed/work/, where later runs reuse them.
"""

import os
import subprocess
import sys

PARTS = (
    "features",
    "forest",
    "kernels",
    "mkl",
    "ipirid",
    "models",
    "reads",
    "interfaces",
    "caller",
    "samples",
    "alignment",
    "genome_scale",
    "workflow",
    "ablation",
    "departures",
    "cluster",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"Error: no part {', '.join(unknown)}: choose from {', '.join(PARTS)}")
    if not os.environ.get("PIRNASCOPE_MIRROR"):
        sys.exit("Error: set PIRNASCOPE_MIRROR to the folder with the real data")
    # A process each, so that peak memory is the part's own, and one thread unless it asks for more.
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    for part in sys.argv[1:] or PARTS:
        script = __file__.replace("run.py", f"time_{part}.py")
        subprocess.run([sys.executable, script], env=environment, check=True)
