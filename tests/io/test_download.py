import gzip
import hashlib
import io
import socket
import zipfile
from types import SimpleNamespace

import pytest

from helpers import loopback_server
from pirnascope.errors import InputError
from pirnascope.io import download
from pirnascope.io.download import fetch, fetch_with_record
from pirnascope.io.source import Source

DATA = b">a\nACGT\n" * 5000
CHECKSUM = "sha256:" + hashlib.sha256(DATA).hexdigest()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=(waits := []).append))
    return waits


@pytest.mark.parametrize(
    ("reply", "checksum", "cause", "requests"),
    [
        (404, None, "HTTP 404", 1),
        (503, None, "HTTP 503", 3),
        ((DATA,), None, "broke off", 3),
        (b"\n<!DOCTYPE html><html>Moved</html>", None, "web page", 1),
        (b"&gt;a<br>ACGT<br>", None, "web page", 1),
        (b"", None, "empty", 1),
        (gzip.compress(DATA)[:-10], None, "cut short", 1),
        (DATA + b"A", CHECKSUM, "wrong checksum", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_never_counts_as_done(tmp_path, reply, checksum, cause, requests):
    with loopback_server({"/a": reply}) as (url, requested), pytest.raises(InputError, match=cause):
        fetch(Source((f"{url}/a",), checksum=checksum), tmp_path / "out")
    assert len(requested) == requests
    assert not list(tmp_path.iterdir())


def test_a_data_set_gets_its_second_host_and_its_retries_before_a_stand_in(tmp_path, waits):
    first, second = "/hgdownload.soe.ucsc.edu/a", "/hgdownload2.soe.ucsc.edu/a"
    with loopback_server({first: 503, second: [(DATA,), DATA], "/b": DATA}) as (url, requested):
        record = fetch_with_record(Source((url + first, f"{url}/b")), tmp_path / "out", None, False)
    assert requested == [first, second] * 2
    assert waits == [0, 2]
    assert (record["address"], record["stand_in"]) == (url + second, False)
    assert (tmp_path / "out").read_bytes() == DATA
    assert (tmp_path / "out").stat().st_mode & 0o777 == tmp_path.stat().st_mode & 0o666


@pytest.mark.parametrize(("checksum", "is_stand_in"), [(None, True), (CHECKSUM, False)])
def test_a_fallback_of_another_name_is_a_stand_in(tmp_path, checksum, is_stand_in):
    with loopback_server({"/b": DATA}) as (url, _):
        source = Source((f"{url}/a", f"{url}/b"), checksum=checksum)
        assert fetch_with_record(source, tmp_path / "out", None, False)["stand_in"] == is_stand_in


@pytest.mark.parametrize(
    ("reply", "may_pass"), [(404, False), (503, True), ((b"cut short",), True)]
)
def test_a_dropped_track_is_noted_with_whether_the_fault_may_pass(tmp_path, reply, may_pass):
    with loopback_server({"/a": reply}) as (url, _):
        source = Source((f"{url}/a",), optional=True)
        assert fetch_with_record(source, tmp_path / "out", None, False)["may_pass"] == may_pass


def test_a_tls_failure_is_called_that(tmp_path):
    with loopback_server({}) as (url, _), pytest.raises(InputError, match="TLS failure"):
        fetch(Source((url.replace("http:", "https:") + "/a",)), tmp_path / "out")


def test_a_closed_port_is_retried_ever_later_and_named(tmp_path, waits):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/a"
        with pytest.raises(InputError, match=f"{url}: no connection"):
            fetch(Source((url,)), tmp_path / "out")
    assert waits == [0, 2, 8]


def test_the_mirror_comes_first_and_offline_forbids_requests(tmp_path):
    (tmp_path / "fly").mkdir()
    with loopback_server({"/a": DATA}) as (url, requested):
        source = Source((f"{url}/a",), "fly/a", CHECKSUM)
        with pytest.raises(InputError, match="offline"):
            fetch(source, tmp_path / "out", str(tmp_path), offline=True)
        (tmp_path / "fly/a").write_bytes(DATA)
        assert fetch(source, tmp_path / "out", str(tmp_path)) == str(tmp_path / "fly/a")
        assert not requested
        (tmp_path / "fly/a").write_bytes(b"stale")
        assert fetch(source, tmp_path / "out", str(tmp_path)) == f"{url}/a"


def test_a_bare_name_in_the_mirror_is_trusted_only_with_a_checksum(tmp_path):
    (tmp_path / "rmsk.txt").write_bytes(DATA)
    assert not Source((), "fly/rmsk.txt").mirror_copies(str(tmp_path))
    assert Source((), "fly/rmsk.txt", CHECKSUM).mirror_copies(str(tmp_path))


def test_an_archive_gives_its_data_file(tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("README", "notes")
        archive.writestr("all/human_pir.txt", DATA)
    (tmp_path / "all.zip").write_bytes(packed.getvalue())
    fetch(Source((str(tmp_path / "all.zip"),)), tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == DATA
