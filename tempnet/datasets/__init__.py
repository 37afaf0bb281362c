"""The real networks of the book, downloaded on first use and verified on every use."""

from tempnet.datasets.cache import cache_folder, fetch, is_local
from tempnet.datasets.loading import load
from tempnet.datasets.registry import REGISTRY, Dataset, DatasetUnavailableError
