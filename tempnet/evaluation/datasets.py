"""The same contest on each of several datasets."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd


def on_each_dataset(
    datasets: Mapping[Any, Any], contest: Callable[[Any], pd.DataFrame]
) -> pd.DataFrame:
    """Each dataset's table under one `dataset` column. An error says which dataset caused it."""
    if not datasets:
        raise ValueError("the dict of datasets is empty")
    tables = {}
    for name, dataset in datasets.items():
        try:
            tables[name] = contest(dataset)
        except ValueError as error:
            raise ValueError(f"dataset {name!r}: {error}") from error
    return pd.concat(tables, names=["dataset"]).reset_index("dataset").reset_index(drop=True)
