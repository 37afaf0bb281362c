"""Downloading a dataset from the first of its addresses that gives the right file."""

__lazy_modules__ = ["requests"]

import gzip
import io
import os
import tempfile
import warnings
from pathlib import Path
from urllib.parse import urlsplit

import requests

from tempnet.datasets.checksums import text_with_checksum
from tempnet.datasets.registry import Dataset, DatasetUnavailableError
from tempnet.reading.files import GZIP_START

TIMEOUT_SECONDS = 20


def download(dataset: Dataset, destination: Path) -> None:
    """Save the dataset. Nothing is written before its checksum is right."""
    if os.environ.get("TEMPNET_OFFLINE"):
        raise _unavailable(dataset, ["TEMPNET_OFFLINE is set"])
    destination.parent.mkdir(parents=True, exist_ok=True)
    failures = []
    for url in dataset.urls:
        # The transfer touches no file of ours, so its failure is never taken for the cache's.
        try:
            received = _transfer(url)
        except OSError as error:
            failures.append(f"{urlsplit(url).netloc}: {_cause(error)}")
            continue
        text = text_with_checksum(received, dataset)
        if text is not None:
            _store(_packed_as(destination.suffix, received, text), destination)
            return
        failures.append(f"{urlsplit(url).netloc}: the file fails its checksum")
    raise _unavailable(dataset, failures)


def _transfer(url: str) -> bytes:
    # In a notebook without widgets, importing pooch warns about a progress bar that we do not use.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "IProgress not found")
        import pooch

    received = io.BytesIO()
    pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)(url, received, None)
    return received.getvalue()


def _cause(error: OSError) -> str:
    """Why a transfer failed, in a few words."""
    if isinstance(error, requests.HTTPError):
        return f"HTTP {str(error).partition(' for url')[0]}"
    if isinstance(error, requests.Timeout):
        return f"no answer in {TIMEOUT_SECONDS} s"
    if isinstance(error, requests.RequestException):
        return f"the connection failed ({type(error).__name__})"
    settings = [name for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE") if os.environ.get(name)]
    return f"{error} (check {settings[0]})" if settings else str(error)


def _packed_as(suffix: str, received: bytes, text: bytes) -> bytes:
    """The file as its name promises: a server may unpack it, and a mirror pack it another way."""
    if suffix not in (".gz", ".zip"):
        return text
    if suffix == ".gz" and not received.startswith(GZIP_START):
        return gzip.compress(text)
    return received


def _store(data: bytes, destination: Path) -> None:
    """Write the whole file or none of it."""
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        draft = Path(scratch, destination.name)
        draft.write_bytes(data)
        draft.replace(destination)


def _unavailable(dataset: Dataset, failures: list[str]) -> DatasetUnavailableError:
    return DatasetUnavailableError(
        f"could not download the dataset {dataset.name!r}. Run `tempnet fetch` when online, or "
        f"put {dataset.file} in a folder and name that folder in TEMPNET_DATA."
        + "".join(f"\n  {failure}" for failure in failures)
    )
