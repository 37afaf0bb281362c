"""Where a dataset's file is: in the folder TEMPNET_DATA, or else in the cache of downloads."""

import os
from pathlib import Path

from platformdirs import user_cache_dir

from tempnet.datasets.checksums import text_with_checksum
from tempnet.datasets.download import download
from tempnet.datasets.registry import Dataset, DatasetUnavailableError, dataset_called


def cache_folder() -> Path:
    """Where downloads are kept: TEMPNET_CACHE, or else the user's cache folder."""
    return Path(os.environ.get("TEMPNET_CACHE") or user_cache_dir("tempnet")).expanduser()


def is_local(name: str) -> bool:
    """Whether the dataset's file is on disk, so that loading it needs no network.

    :param name: a dataset's name, as ``tempnet fetch --list`` gives it.
    """
    dataset = dataset_called(name)
    return _supplied(dataset) is not None or (cache_folder() / dataset.file).is_file()


def fetch(name: str) -> Path:
    """The path of a dataset's verified file: from TEMPNET_DATA, the cache or the network.

    :param name: a dataset's name, as ``tempnet fetch --list`` gives it.
    """
    dataset = dataset_called(name)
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
        download(dataset, cached)
    except OSError as error:
        raise DatasetUnavailableError(
            f"cannot write to the cache {cached.parent} ({error.strerror}): name another folder "
            "in TEMPNET_CACHE"
        ) from None
    return cached


def _supplied(dataset: Dataset) -> Path | None:
    """The file in the folder TEMPNET_DATA, as it was published or unpacked."""
    folder = os.environ.get("TEMPNET_DATA")
    if not folder:
        return None
    unpacked = dataset.file.removesuffix(".gz").removesuffix(".zip")
    for name in (dataset.file, unpacked, dataset.member):
        path = Path(folder, name).expanduser()
        if path.is_file():
            return path
    return None


def _is_sound(path: Path, dataset: Dataset) -> bool:
    try:
        return text_with_checksum(path.read_bytes(), dataset) is not None
    except OSError:
        return False
