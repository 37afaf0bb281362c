"""From a column of cells to numbers, and to counts."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa

from tempnet._internal.types import Array, Floats
from tempnet._internal.words import counted
from tempnet.reading.cells import NUMBER, as_text, cast
from tempnet.reading.table import Table

#: A number whose comma cannot mark thousands: 1,5 or 1,2345 or 0,125, but not 1,234.
_DECIMAL_COMMA = r"-?(?:\d+,(?:\d\d?|\d{4,})|0,\d+)"


def read_numbers(table: Table, values: pd.Series) -> Array:
    """Finite numbers: integers where every one is written as such, and otherwise floats."""
    numbers = _plain_numbers(values)
    if numbers is None:
        texts = _with_decimal_points(table, values)
        table.refuse(values, ~texts.str.fullmatch(NUMBER), "is not a plain number such as 1234.5")
        numbers = np.asarray(_plain_numbers(texts))
    if numbers.dtype.kind == "f":
        table.refuse(values, ~np.isfinite(numbers), "is not a finite number")
    return numbers


def read_counts(table: Table, values: pd.Series | None) -> Floats:
    """Counts or weights, none of them negative; 1 a row where there is no such column."""
    if values is None:
        return np.ones(len(table.cells))
    counts = read_numbers(table, values).astype(float)
    table.refuse(values, counts < 0, "is negative; leave the column out with columns=")
    zeros = int((counts == 0).sum())
    if zeros:
        table.notes.append(f"kept only the nodes of {counted(zeros, 'row')} with a count of 0")
    if table.from_text and counts.min() >= 1 and counts.max() < 1000:
        _check_for_thousands(table, values)
    return counts


def _plain_numbers(values: pd.Series) -> Array | None:
    """The numbers, if Arrow can read every cell as it stands."""
    if values.dtype.kind in "mM":
        return None
    types = [pa.float64()] if values.dtype.kind == "f" else [pa.int64(), pa.float64()]
    for number_type in types:
        with suppress(pa.ArrowException, OverflowError):
            cells = pa.array(values, from_pandas=True)
            if not cells.null_count and cells.type != pa.bool_():
                return np.array(cast(cells, number_type))
    return None


def _with_decimal_points(table: Table, values: pd.Series) -> pd.Series:
    """The cells as text. Commas become points if some number shows that they mark decimals."""
    texts = as_text(values).str.removeprefix("+")
    with_comma = texts[texts.str.fullmatch(_DECIMAL_COMMA)]
    if with_comma.empty:
        return texts
    problem = f"has a point, but {with_comma.iloc[0]!r} has a decimal comma"
    table.refuse(values, texts.str.contains(".", regex=False), problem)
    table.notes.append(f"read the commas in the {values.name}s as decimal marks")
    return texts.str.replace(",", ".")


def _check_for_thousands(table: Table, values: pd.Series) -> None:
    """Among whole numbers, 1.200 may be twelve hundred."""
    has_point = values.str.contains(".", regex=False)
    with_point = values[has_point]
    if has_point.all() or with_point.empty:
        return
    if with_point.str.fullmatch(r" *\d+\.\d{3} *").all():
        # A program that leaves the point out of whole numbers leaves final zeros out too.
        is_padded = with_point.str.endswith("0")
        table.refuse(with_point, is_padded, "may mark thousands: remove the point or the last 0")
        table.doubts.append(f"read the point in {with_point.iloc[0]} as a decimal point")
