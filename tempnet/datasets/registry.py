"""What is known about each dataset, from registry.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources

from tempnet._internal.names import look_up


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


def dataset_called(name: str) -> Dataset:
    """The registry's entry, or an error that lists the names."""
    return look_up(name, REGISTRY, "dataset")
