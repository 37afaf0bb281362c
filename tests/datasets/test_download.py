"""Downloads, against a server on loopback and registry entries made here."""

import gzip
import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
import pytest

from tempnet import datasets
from tempnet.datasets import Dataset, DatasetUnavailableError, download

TEXT = b"1 2 0\n2 3 5\n1 3 9\n"
PACKED = gzip.compress(TEXT, mtime=0)


def zipped(members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in members.items():
            writer.writestr(name, content)
    return archive.getvalue()


FILES = {
    "/good/toy.txt": TEXT,
    "/good/toy.txt.gz": PACKED,
    "/good/toy.zip": zipped({"readme.html": b"about", "inner/toy.txt": TEXT}),
    "/repacked/toy.txt.gz": gzip.compress(TEXT, compresslevel=0, mtime=99),
    "/partial/toy.txt.gz": PACKED,
    "/encoded/toy.txt.gz": PACKED,
    "/short/toy.txt.gz": PACKED[:-9],
    "/altered/toy.txt.gz": gzip.compress(TEXT + b"4 5 6\n"),
    "/page/toy.txt.gz": b"<html>Please sign in</html>",
    "/empty/toy.txt.gz": b"",
    "/other/toy.zip": zipped({"toy.txt": b"something else"}),
    "/short/toy.zip": zipped({"toy.txt": TEXT})[:-30],
}
FAILURES = {
    "/missing/toy.txt.gz": "HTTP 404",
    "/dropped/toy.txt.gz": "connection failed",
    "/partial/toy.txt.gz": "connection failed",
    "/short/toy.txt.gz": "checksum",
    "/altered/toy.txt.gz": "checksum",
    "/page/toy.txt.gz": "checksum",
    "/empty/toy.txt.gz": "checksum",
    "/other/toy.zip": "checksum",
    "/short/toy.zip": "checksum",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        if self.path.startswith("/silent"):
            self.rfile.read()  # returns when the client gives up
        elif self.path in FILES:
            body = FILES[self.path]
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            if self.path.startswith("/encoded"):
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(body[:10] if self.path.startswith("/partial") else body)
        elif not self.path.startswith("/dropped"):
            self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def register(server, cache, monkeypatch):
    """Replace the registry with one dataset, "toy", that is served at the given paths."""
    server.requested = []
    monkeypatch.setattr("tempnet.datasets.registry.REGISTRY", registry := {})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("TEMPNET_CACHE", str(cache))
    monkeypatch.delenv("TEMPNET_DATA", raising=False)
    monkeypatch.delenv("TEMPNET_OFFLINE")

    def register(*paths, file="toy.txt.gz", scheme="http"):
        registry["toy"] = Dataset(
            name="toy",
            title="Toy",
            description="",
            file=file,
            format="events",
            sha256=hashlib.sha256(TEXT).hexdigest(),
            publisher="",
            urls=[f"{scheme}://127.0.0.1:{server.server_port}{path}" for path in paths],
            citation="",
            licence="",
            member="inner.dat",
            columns=["source", "target", "time"],
        )

    return register


def contents(folder):
    return sorted(path.name for path in folder.rglob("*"))


def test_a_dataset_is_downloaded_once(register, server, cache):
    register("/good/toy.txt.gz")
    assert not datasets.is_local("toy")
    for _ in range(2):
        assert datasets.load("toy").time.tolist() == [0, 5, 9]
    assert datasets.is_local("toy")
    assert server.requested == ["/good/toy.txt.gz"]
    assert contents(cache) == ["toy.txt.gz"]


@pytest.mark.parametrize(("path", "cause"), FAILURES.items())
def test_a_bad_download_gives_a_short_error_and_leaves_nothing(register, cache, path, cause):
    register(path)
    with pytest.raises(DatasetUnavailableError, match=f"(?s)'toy'.*TEMPNET_DATA.*{cause}") as error:
        datasets.load("toy")
    assert len(str(error.value)) < 250
    assert contents(cache) == []
    assert not datasets.is_local("toy")


def test_a_silent_server_is_given_up_on(register, cache, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.05)
    register("/silent/toy.txt.gz")
    with pytest.raises(DatasetUnavailableError, match="no answer"):
        datasets.fetch("toy")
    assert contents(cache) == []


def test_mirrors_are_tried_in_order_until_one_works(register, server, cache):
    register(*FAILURES, "/good/toy.txt.gz", "/unneeded/toy.txt.gz")
    assert datasets.fetch("toy").read_bytes() == PACKED
    assert server.requested == [*FAILURES, "/good/toy.txt.gz"]
    assert contents(cache) == ["toy.txt.gz"]


@pytest.mark.parametrize(
    ("path", "file"),
    [
        ("/repacked/toy.txt.gz", "toy.txt.gz"),
        ("/encoded/toy.txt.gz", "toy.txt.gz"),
        ("/good/toy.zip", "toy.txt"),
        ("/good/toy.txt.gz", "toy.txt"),
        ("/good/toy.txt", "toy.txt"),
    ],
)
def test_the_same_text_is_accepted_in_any_wrapper(register, server, cache, path, file):
    register(path, file=file)
    assert datasets.load("toy").nodes == [1, 2, 3]
    assert datasets.fetch("toy") == cache / file
    assert len(server.requested) == 1
    assert pd.read_csv(cache / file, sep=" ", header=None).shape == (3, 3)


def test_a_damaged_cache_is_replaced_or_else_cleared(register, cache, monkeypatch):
    register("/good/toy.txt.gz")
    datasets.fetch("toy").write_bytes(PACKED[:12])
    assert datasets.fetch("toy").read_bytes() == PACKED
    datasets.fetch("toy").write_bytes(PACKED[:12])
    monkeypatch.setenv("TEMPNET_OFFLINE", "1")
    with pytest.raises(DatasetUnavailableError):
        datasets.fetch("toy")
    assert contents(cache) == []


def test_an_interrupted_download_leaves_nothing(register, cache, monkeypatch):
    def interrupted(draft, destination):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    register("/good/toy.txt.gz")
    with pytest.raises(KeyboardInterrupt):
        datasets.fetch("toy")
    assert contents(cache) == []


def test_offline_makes_no_request(register, server, monkeypatch):
    register("/good/toy.txt.gz")
    monkeypatch.setenv("TEMPNET_OFFLINE", "1")
    with pytest.raises(DatasetUnavailableError, match="TEMPNET_OFFLINE is set"):
        datasets.fetch("toy")
    assert server.requested == []


def test_a_missing_certificate_bundle_is_named(register, tmp_path, monkeypatch):
    register("/good/toy.txt.gz", scheme="https")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "absent.pem"))
    with pytest.raises(DatasetUnavailableError, match=r"absent\.pem \(check REQUESTS_CA_BUNDLE"):
        datasets.fetch("toy")


def test_an_unusable_cache_names_the_setting(register, cache):
    register("/good/toy.txt.gz")
    cache.write_text("a file, not a folder")
    with pytest.raises(DatasetUnavailableError, match="TEMPNET_CACHE"):
        datasets.fetch("toy")


@pytest.fixture
def supplied(register, tmp_path, monkeypatch):
    register("/good/toy.txt.gz")
    (folder := tmp_path / "supplied").mkdir()
    monkeypatch.setenv("TEMPNET_DATA", str(folder))
    yield folder
    folder.chmod(0o755)


def test_a_read_only_folder_is_used_in_place(supplied, server, cache):
    (supplied / "toy.txt.gz").write_bytes(PACKED)
    supplied.chmod(0o555)
    before = supplied.stat().st_mtime_ns
    assert len(datasets.load("toy")) == 3
    assert supplied.stat().st_mtime_ns == before
    assert server.requested == []
    assert not cache.exists()


@pytest.mark.parametrize(
    ("file", "found"),
    [("toy.txt.gz", "toy.txt"), ("toy.txt.gz", "toy.txt.gz"), ("toy.txt.zip", "inner.dat")],
)
def test_an_unpacked_file_is_accepted(supplied, register, server, file, found):
    register("/unneeded", file=file)
    (supplied / found).write_bytes(TEXT)
    assert datasets.is_local("toy") and len(datasets.load("toy")) == 3
    assert server.requested == []


def test_what_the_folder_lacks_goes_to_the_cache(supplied, cache):
    supplied.chmod(0o555)
    assert datasets.fetch("toy").parent == cache
    assert contents(supplied) == []


def test_a_damaged_supplied_file_is_reported_and_kept(supplied):
    (supplied / "toy.txt.gz").write_bytes(b"mine")
    with pytest.raises(DatasetUnavailableError, match="fails the checksum"):
        datasets.load("toy")
    assert (supplied / "toy.txt.gz").read_bytes() == b"mine"
