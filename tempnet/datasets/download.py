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
        if _verified_text(supplied, dataset) is None:
            raise DatasetUnavailableError(
                f"{supplied} fails the checksum of {dataset.name!r}: replace it, or remove it "
                "from the TEMPNET_DATA folder to have it downloaded"
            )
        return supplied
    cached = cache_folder() / dataset.file
    if _verified_text(cached, dataset) is not None:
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
        # Nothing takes its place in the cache before its checksum is right.
        with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
            received = Path(scratch, url.rsplit("/", 1)[-1])
            failure = _transfer(url, received)
            if not failure and (text := _verified_text(received, dataset)) is not None:
                # A server may have unpacked the file, and a mirror may pack it another way.
                if destination.suffix not in (".gz", ".zip"):
                    received.write_bytes(text)
                elif destination.suffix == ".gz" and not received.read_bytes().startswith(_GZIP):
                    received.write_bytes(gzip.compress(text))
                return received.replace(destination)
        failures.append(f"{urlsplit(url).netloc}: {failure or 'the file fails its checksum'}")
    raise _unavailable(dataset, failures)


def _transfer(url: str, path: Path) -> str | None:
    """Save `url` at `path`, or say in a few words why that failed."""
    import requests

    # In a notebook without widgets, importing pooch warns about a progress bar that we do not use.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "IProgress not found")
        import pooch

    try:
        pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)(url, str(path), None)
    except requests.HTTPError as error:
        return f"HTTP {str(error).partition(' for url')[0]}"
    except requests.Timeout:
        return f"no answer in {TIMEOUT_SECONDS} s"
    except requests.RequestException as error:
        return f"the connection failed ({type(error).__name__})"
    return None


def _unavailable(dataset: Dataset, failures: list[str]) -> DatasetUnavailableError:
    return DatasetUnavailableError(
        f"could not download the dataset {dataset.name!r}. Run `tempnet fetch` when online, or "
        f"put {dataset.file} in a folder and name that folder in TEMPNET_DATA."
        + "".join(f"\n  {failure}" for failure in failures)
    )


def _verified_text(path: Path, dataset: Dataset) -> bytes | None:
    """The unpacked text that has the dataset's checksum, if the file holds it."""
    try:
        data = path.read_bytes()
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                texts = [archive.read(member) for member in archive.namelist()]
        else:
            texts = [gzip.decompress(data) if data.startswith(_GZIP) else data]
    except _DAMAGE:
        return None
    return next((t for t in texts if hashlib.sha256(t).hexdigest() == dataset.sha256), None)
