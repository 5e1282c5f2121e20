"""Started by `shell:`, because a reinstalled `script:` would download everything again."""

import argparse
import json
from pathlib import Path

from pirnascope.io.download import fetch_with_record
from pirnascope.io.source import Source
from pirnascope.workflow.job import logging_to

parser = argparse.ArgumentParser()
for name in ("mirror", "offline", "source", "target", "record", "log"):
    parser.add_argument(name)
arguments = parser.parse_args()

with logging_to(arguments.log):
    fetch_with_record(
        Source(**json.loads(arguments.source)),
        Path(arguments.target),
        Path(arguments.record),
        arguments.mirror or None,
        arguments.offline == "True",
    )
