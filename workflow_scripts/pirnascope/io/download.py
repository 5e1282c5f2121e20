"""Fetching a source so that only a whole, correct file ever has the target's name."""

import errno
import ftplib
import os
import re
import shutil
import socket
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

import pooch
import requests
from urllib3.exceptions import MaxRetryError, NameResolutionError

from pirnascope.errors import InputError
from pirnascope.io.source import Source, is_url
from pirnascope.io.text import open_text

SECONDS_BEFORE_ATTEMPTS = (0, 2, 8)
SECONDS_TO_CONNECT = 10
SECONDS_OF_SILENCE = 60
FAULTS = (OSError, EOFError, ValueError, ftplib.Error, tarfile.TarError, zipfile.BadZipFile)
ARCHIVES = {".zip": pooch.Unzip, ".tar.gz": pooch.Untar, ".tgz": pooch.Untar}
pooch.get_logger().setLevel("WARNING")


class Unavailable(InputError):
    """No address gave a good file. `may_pass` tells whether the network was to blame."""

    def __init__(self, message: str, may_pass: bool) -> None:
        super().__init__(message)
        self.may_pass = may_pass


def fetch_with_record(
    source: Source, target: Path, mirror: str | None, offline: bool
) -> dict[str, object]:
    """An optional source that cannot be had leaves an empty target, and its reason on record."""
    try:
        address = fetch(source, target, mirror, offline)
    except Unavailable as error:
        if not source.optional:
            raise
        target.write_bytes(b"")
        return {"failure": str(error), "may_pass": error.may_pass, "offline": offline}
    return {
        "address": address,
        "sha256": pooch.file_hash(str(target)),
        "stand_in": address not in source.data_sets(mirror)[0],
    }


def fetch(source: Source, target: Path, mirror: str | None = None, offline: bool = False) -> str:
    """Put the first good copy at `target`, and return the address that it came from.

    Every address of one data set gets all its attempts before the next data set is tried.
    """
    errors: dict[str, Exception] = {}
    for addresses in source.data_sets(mirror):
        for seconds in SECONDS_BEFORE_ATTEMPTS:
            if addresses:
                time.sleep(seconds)
            for address in addresses:
                try:
                    _copy_and_check(address, source.checksum, target, offline)
                    return address
                except FAULTS as error:
                    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                        raise
                    errors[address] = error
            addresses = [each for each in addresses if _is_worth_waiting_for(errors[each])]
    reasons = [f"{address}: {_reason(error)}" for address, error in errors.items()]
    if mirror and source.mirror_path and not source.mirror_copies(mirror):
        reasons.insert(0, f"{source.mirror_path} is not in the mirror")
    message = "; ".join(reasons) or f"{source.mirror_path} can only come from a mirror"
    raise Unavailable(message, any(map(_may_pass, errors.values())))


def _copy_and_check(address: str, checksum: str | None, target: Path, offline: bool) -> None:
    """pooch checks and unpacks. Providers pack one data file, at most with a note beside it."""
    if offline and is_url(address):
        raise InputError("not requested, as offline is set")
    unpack = next((each() for end, each in ARCHIVES.items() if address.lower().endswith(end)), None)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial") as scratch:
        files = pooch.retrieve(address, checksum, "copy", scratch, unpack, _transfer)
        copy = Path(max(files, key=os.path.getsize) if unpack else files)
        _check_contents(copy, to_the_end=not checksum)
        copy.chmod(target.parent.stat().st_mode & 0o666)  # pooch leaves it private
        copy.replace(target)


def _transfer(address: str, path: str, _: object) -> None:
    if not is_url(address):
        shutil.copyfile(address, path)
        return
    is_ftp = address.lower().startswith("ftp")
    downloader = (pooch.FTPDownloader if is_ftp else pooch.HTTPDownloader)(
        progressbar=True,
        chunk_size=1 << 16,
        timeout=SECONDS_OF_SILENCE if is_ftp else (SECONDS_TO_CONNECT, SECONDS_OF_SILENCE),
    )
    downloader(address, path, None)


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


def _may_pass(error: Exception) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code in (408, 429)
    network = requests.RequestException, ConnectionError, TimeoutError, socket.gaierror
    return isinstance(error, (*network, ftplib.error_temp))


def _is_worth_waiting_for(error: Exception) -> bool:
    """Without a network no name resolves, and a run should not wait for each of its sources."""
    return _may_pass(error) and not _is_unknown_host(error)


def _is_unknown_host(error: Exception) -> bool:
    return isinstance(_connection_fault(error) or error, NameResolutionError | socket.gaierror)


def _connection_fault(error: Exception) -> Exception | None:
    """Why requests could not connect, if that was the error."""
    return error.args[0].reason if error.args and isinstance(error.args[0], MaxRetryError) else None


def _reason(error: Exception) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP {error.response.status_code}"
    if isinstance(error, requests.exceptions.SSLError):
        return f"TLS failure: {_connection_fault(error) or error}"
    if _is_unknown_host(error):
        return "no connection: the host was not found"
    if isinstance(error, requests.RequestException):
        return "no connection" if _connection_fault(error) else "the connection broke off"
    if mismatch := re.search(r"known hash: expected \S+ but got (\w+)", str(error)):
        return f"wrong checksum ({mismatch[1]})"
    return getattr(error, "strerror", None) or str(error)
