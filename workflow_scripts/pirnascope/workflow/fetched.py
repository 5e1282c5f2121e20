"""What the download rule has noted about each source, and what follows from it."""

import json
from dataclasses import asdict
from pathlib import Path

from pirnascope.io.source import Source, is_url
from pirnascope.workflow.configuration import Config
from pirnascope.workflow.jobs import stamps_of
from pirnascope.workflow.sources import DOWNLOADS, Catalog


class Fetched:
    def __init__(self, catalog: Catalog, mirror: str | None, offline: bool) -> None:
        self.catalog, self.mirror, self.offline = catalog, mirror, offline
        # Read before any job runs, as Snakemake deletes the record of a file that it fetches anew.
        self.earlier = self._records()
        self._requests = {name: self._request(name) for name in catalog.sources}

    def request(self, file_name: str) -> str:
        """The download's parameter. Its `revision` rises when the file must be fetched anew."""
        return self._requests[file_name]

    def provenance(self) -> list[dict[str, str]]:
        """Where each source came from, or why it could not be had."""
        return [
            {"source": self.catalog.name(file_name)}
            | {key: record[key] for key in ("address", "sha256", "failure") if key in record}
            for file_name, record in self._records().items()
        ]

    def notices(self) -> list[str]:
        """A line for each source that is missing, is another data set, or has just changed."""
        lines = []
        for file_name, record in self._records().items():
            name, earlier = self.catalog.name(file_name), self.earlier.get(file_name, {})
            if record.get("may_pass"):
                lines.append(f"Left out: {name} ({record['failure']}). The next run tries again")
            elif "failure" in record:
                way_back = f"To try again, delete {DOWNLOADS}/{file_name}"
                lines.append(f"Left out: {name} ({record['failure']}). {way_back}")
            elif earlier.get("sha256") not in (None, record["sha256"]):
                was = f"it was {earlier['address']}"
                lines.append(f"Changed: {name} has new data, from {record['address']}; {was}")
            elif record.get("stand_in"):
                lines.append(f"Another data set: {name} is {record['address']}, a fallback")
        return lines

    def _request(self, file_name: str) -> str:
        source, record = self.catalog.sources[file_name], self.earlier.get(file_name, {})
        revision = record.get("revision", 0)
        is_given_up = "failure" in record and not Path(DOWNLOADS, file_name).exists()
        if record and (is_given_up or self._is_outdated(source, record)):
            revision += 1
        return json.dumps({"source": asdict(source), "revision": revision})

    def _is_outdated(self, source: Source, record: Config) -> bool:
        earlier, has_failed = record.get("stamps", {}), "failure" in record
        can_ask = not self.offline and any(map(is_url, source.addresses))
        if has_failed and can_ask and (record["offline"] or record.get("may_pass", True)):
            return True
        # A new copy of a file that has already passed its checksum has nothing new in it.
        is_pinned = source.checksum and not has_failed
        return any(
            stamp not in earlier.values() and (path in earlier or not is_pinned)
            for path, stamp in stamps_of(source.local_copies(self.mirror)).items()
        )

    def _records(self) -> dict[str, Config]:
        names = sorted(self.catalog.sources, key=self.catalog.name)
        paths = {name: Path(self.catalog.record_of(name)) for name in names}
        texts = {name: path.read_text() for name, path in paths.items() if path.is_file()}
        return {name: json.loads(text) for name, text in texts.items() if text}
