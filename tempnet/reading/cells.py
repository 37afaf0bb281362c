"""What a column's cells look like: blank, numbers, dates or other text."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tempnet._internal.types import Bools

NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_NUMBER_WITH_ANY_MARK = rf"(?:{NUMBER}|-?\d+,\d+)$"

_YEAR = r"(?:\d{4}|\d\d)"
_WORD = r"[A-Za-z]{3,9}"
DAY = "|".join(
    [
        r"\d{4}[-/.]\d\d?[-/.]\d\d?",  # 2024-03-14
        r"\d{4}-\d\d$",  # 2024-03
        rf"\d\d?[-/.]\d\d?[-/.]{_YEAR}",  # 14/03/2024
        r"\d{8}(?=T)",  # 20240314T1530
        rf"(?:{_WORD},? )?(?:\d\d?[ -]{_WORD}|{_WORD} \d\d?),?[ -]{_YEAR}",  # Thu, 14 Mar 2024
    ]
)
#: A day, with or without an hour after it.
DATE = rf"(?:{DAY})(?:$|[T,\s])"
#: The pieces that a space may split from a date.
HOUR_PIECE = "|".join(
    [
        r"\d\d?:\d\d[\d:.]* ?(?:[AaPp][Mm])?(?:Z|[-+]\d\d:?\d\d)?",  # 3:30, 15:30:00+01:00
        r"[AP]M",
        r"[-+]\d\d:?[034][05]",  # +0100
    ]
)

#: A column's kind is judged from this many cells.
_SAMPLE = 30


def as_text(values: pd.Series) -> pd.Series:
    """Any cells as strings without outer spaces; a missing one is empty."""
    return values.astype("string[pyarrow]").fillna("").str.strip()


def first_text(values: pd.Series) -> str:
    """The first cell, as a string without outer spaces."""
    return str(values.iloc[0]).strip()


def is_blank(values: pd.Series) -> Bools:
    """Which cells are missing, empty or only spaces."""
    if pd.api.types.infer_dtype(values) != "string":
        return values.isna().to_numpy()
    trimmed = pc.utf8_trim_whitespace(pa.array(values, from_pandas=True))
    return np.asarray(pc.equal(trimmed, "").fill_null(True))


def kind_of(values: pd.Series) -> str:
    """What most of a column's first cells hold: "number", "date" or "text"."""
    if values.dtype.kind in "iuf":
        return "number"
    sample = values.array[:_SAMPLE].to_numpy(object, na_value="")
    texts = [str(cell).strip() for cell in sample]
    texts = [text for text in texts if text]
    if _most_match(DATE, texts):
        return "date"
    if _most_match(_NUMBER_WITH_ANY_MARK, texts):
        return "number"
    return "text"


def _most_match(pattern: str, texts: list[str]) -> bool:
    matches = sum(1 for text in texts if re.match(pattern, text))
    return matches > 0 and 2 * matches >= len(texts)


def cast(cells: pa.Array, to: pa.DataType) -> pa.Array:
    """The cells as another of Arrow's types, or Arrow's error."""
    # Arrow is slow to fail when every row is wrong, so a few go first.
    cells[:100].cast(to)
    return cells.cast(to)
