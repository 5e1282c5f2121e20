"""Started by `shell:`, because a reinstalled `script:` would download everything again."""

import argparse
import json
from pathlib import Path

from pirnascope.io.download import fetch_with_record
from pirnascope.io.source import Source
from pirnascope.workflow.job import logging_to
from pirnascope.workflow.jobs import stamps_of

parser = argparse.ArgumentParser()
for name in ("mirror", "offline", "request", "target", "record", "log"):
    parser.add_argument(name)
arguments = parser.parse_args()

with logging_to(arguments.log):
    request, mirror = json.loads(arguments.request), arguments.mirror or None
    source = Source(**request["source"])
    record = {"revision": request["revision"], "stamps": stamps_of(source.local_copies(mirror))}
    outcome = fetch_with_record(source, Path(arguments.target), mirror, arguments.offline == "True")
    Path(arguments.record).write_text(json.dumps(record | outcome))
