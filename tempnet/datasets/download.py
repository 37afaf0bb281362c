"""The registry of datasets, and their files: found on disk, or downloaded into the cache."""

import gzip
import hashlib
import io
import os
import tempfile
import tomllib
import warnings
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_cache_dir
lazy import requests

from tempnet._internal.names import look_up

TIMEOUT_SECONDS = 20
_GZIP = b"\x1f\x8b"
# zipfile raises RuntimeError where damage makes a member look encrypted.
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile)


@dataclass(frozen=True)
class Dataset:
    """One entry of registry.toml."""

    name: str
    title: str
    description: str
    file: str
    format: str
    sha256: str
    publisher: str
    urls: Sequence[str]
    citation: str
    licence: str
    columns: Sequence[str] = ()
    #: The name of the file inside a zip archive.
    member: str = ""


_ENTRIES = tomllib.loads(resources.files(__package__).joinpath("registry.toml").read_text("utf-8"))
REGISTRY = {name: Dataset(name, **entry) for name, entry in _ENTRIES.items()}


class DatasetUnavailableError(ValueError):
    """A dataset is not on disk in a sound state and could not be downloaded."""


def cache_folder() -> Path:
    """Where downloads are kept: TEMPNET_CACHE, or else the user's cache folder."""
    return Path(os.environ.get("TEMPNET_CACHE") or user_cache_dir("tempnet")).expanduser()


def is_local(name: str) -> bool:
    """Whether the dataset's file is on disk, so that loading it needs no network."""
    dataset = look_up(name, REGISTRY, "dataset")
    return _supplied(dataset) is not None or (cache_folder() / dataset.file).is_file()


def fetch(name: str) -> Path:
    """The path of a dataset's verified file: from TEMPNET_DATA, the cache or the network."""
    dataset = look_up(name, REGISTRY, "dataset")
    if supplied := _supplied(dataset):
        if not _is_sound(supplied, dataset):
            raise DatasetUnavailableError(
                f"{supplied} fails the checksum of {dataset.name!r}: replace it, or remove it "
                "from the TEMPNET_DATA folder to have it downloaded"
            )
        return supplied
    cached = cache_folder() / dataset.file
    if _is_sound(cached, dataset):
        return cached
    try:
        cached.unlink(missing_ok=True)
        return _download(dataset, cached)
    except OSError as error:
        raise DatasetUnavailableError(
            f"cannot write to the cache {cached.parent} ({error.strerror}): name another folder "
            "in TEMPNET_CACHE"
        ) from None


def _supplied(dataset: Dataset) -> Path | None:
    folder = os.environ.get("TEMPNET_DATA")
    unpacked = dataset.file.removesuffix(".gz").removesuffix(".zip")
    names = [dataset.file, unpacked, dataset.member] if folder else []
    return next(
        filter(Path.is_file, (Path(folder or "", name).expanduser() for name in names)), None
    )


def _download(dataset: Dataset, destination: Path) -> Path:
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
        text = _text_with_checksum(received, dataset)
        if text is not None:
            _store(_packed_as(destination.suffix, received, text), destination)
            return destination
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
    if suffix == ".gz" and not received.startswith(_GZIP):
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


def _is_sound(path: Path, dataset: Dataset) -> bool:
    try:
        return _text_with_checksum(path.read_bytes(), dataset) is not None
    except OSError:
        return False


def _text_with_checksum(data: bytes, dataset: Dataset) -> bytes | None:
    """The unpacked text that has the dataset's checksum, if these bytes hold it."""
    try:
        texts = _unpacked(data)
    except _DAMAGE:
        return None
    for text in texts:
        if hashlib.sha256(text).hexdigest() == dataset.sha256:
            return text
    return None


def _unpacked(data: bytes) -> list[bytes]:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return [archive.read(member) for member in archive.namelist()]
    if data.startswith(_GZIP):
        return [gzip.decompress(data)]
    return [data]
