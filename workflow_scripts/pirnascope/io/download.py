"""Fetching a source so that only a whole, correct file ever has the target's name."""

import errno
import ftplib
import os
import re
import shutil
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

import pooch
import requests
from urllib3.exceptions import MaxRetryError

from pirnascope.errors import InputError
from pirnascope.io.source import Source, is_url
from pirnascope.io.text import open_text

ATTEMPTS = 3
SECONDS_TO_CONNECT = 5
SECONDS_OF_SILENCE = 30
FAULTS = (OSError, EOFError, ValueError, ftplib.Error, tarfile.TarError, zipfile.BadZipFile)
ARCHIVES = {".zip": pooch.Unzip, ".tar.gz": pooch.Untar, ".tgz": pooch.Untar}
pooch.get_logger().setLevel("WARNING")


def fetch_with_record(
    source: Source, target: Path, mirror: str | None, offline: bool
) -> dict[str, object]:
    """An optional source that cannot be had leaves an empty target, and its reason on record."""
    try:
        address = fetch(source, target, mirror, offline)
    except InputError as error:
        if not source.optional:
            raise
        target.write_bytes(b"")
        return {"failure": str(error), "offline": offline}
    return {"address": address, "sha256": pooch.file_hash(str(target))}


def fetch(source: Source, target: Path, mirror: str | None = None, offline: bool = False) -> str:
    """Put the first good copy at `target`, and return the address that it came from."""
    copies = source.mirror_copies(mirror)
    failures = [f"{source.mirror_path} is not in the mirror"] if mirror and not copies else []
    for address in [*copies, *source.addresses]:
        if offline and is_url(address):
            failures.append(f"{address}: not requested, as offline is set")
            continue
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial") as scratch:
            try:
                _checked_copy(address, source.checksum, Path(scratch)).replace(target)
                return address
            except FAULTS as error:
                if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                    raise
                failures.append(f"{address}: {_reason(error)}")
    raise InputError("; ".join(failures) or f"{source.mirror_path} can only come from a mirror")


def _checked_copy(address: str, checksum: str | None, scratch: Path) -> Path:
    """pooch checks and unpacks. Providers pack one data file, at most with a note beside it."""
    unpack = next((each() for end, each in ARCHIVES.items() if address.lower().endswith(end)), None)
    files = pooch.retrieve(address, checksum, "copy", scratch, unpack, _transfer)
    copy = Path(max(files, key=os.path.getsize) if unpack else files)
    _check_contents(copy, to_the_end=not checksum)
    return copy


def _transfer(url: str, path: str, _: object) -> None:
    """Retry only what another attempt can mend, so that a dead address fails at once."""
    if not is_url(url):
        shutil.copyfile(url, path)
        return
    is_ftp = url.lower().startswith("ftp")
    downloader = (pooch.FTPDownloader if is_ftp else pooch.HTTPDownloader)(
        progressbar=True,
        chunk_size=1 << 16,
        timeout=SECONDS_TO_CONNECT if is_ftp else (SECONDS_TO_CONNECT, SECONDS_OF_SILENCE),
    )
    for attempt in range(1, ATTEMPTS + 1):
        try:
            downloader(url, path, None)
            return
        except requests.RequestException as error:
            if attempt == ATTEMPTS or not _may_pass(error):
                raise
            time.sleep(attempt / 2)


def _may_pass(error: requests.RequestException) -> bool:
    if error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code == 429
    return not _never_connected(error) and not isinstance(error, requests.ReadTimeout)


def _never_connected(error: Exception) -> bool:
    return bool(error.args) and isinstance(error.args[0], MaxRetryError)


def _check_contents(path: Path, to_the_end: bool) -> None:
    try:
        with open_text(path) as text:
            start = text.read(4096).lstrip()
            while to_the_end and text.buffer.read(1 << 20):  # type: ignore[attr-defined]
                pass
    except InputError as error:
        raise InputError("the compressed file is cut short or damaged") from error
    if not start:
        raise InputError("the file is empty")
    if start.startswith("<") or "<br>" in start:
        raise InputError("it is a web page, not data")


def _reason(error: Exception) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP {error.response.status_code}"
    if isinstance(error, requests.RequestException):
        return "no connection" if _never_connected(error) else "the connection broke off"
    if mismatch := re.search(r"known hash: expected \S+ but got (\w+)", str(error)):
        return f"wrong checksum ({mismatch[1]})"
    return getattr(error, "strerror", None) or str(error)
