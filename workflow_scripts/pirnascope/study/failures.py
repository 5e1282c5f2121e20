"""A sample that cannot be read has a profile that says why, and stops no other sample."""

import json
from collections.abc import Mapping
from pathlib import Path


def read_failures(profiles: Mapping[str, str]) -> dict[str, str]:
    """From each sample's file, the reasons of those that failed."""
    records = {name: json.loads(Path(path).read_text()) for name, path in profiles.items()}
    return {name: record["failure"] for name, record in records.items() if "failure" in record}


def describe_failures(failures: Mapping[str, str]) -> str:
    return "; ".join(f"sample {name} cannot be read: {why}" for name, why in failures.items())
